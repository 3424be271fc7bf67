"""Makes the chess network. docs/training.md describes the steps."""
