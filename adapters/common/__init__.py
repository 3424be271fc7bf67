"""What several adapters need: checking input, refusals, clocks, and files."""
