"""Everything that drives the engine."""
