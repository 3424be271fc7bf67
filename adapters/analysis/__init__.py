"""What the engine can find out about one position."""
