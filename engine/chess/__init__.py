"""The chess search and its network."""
