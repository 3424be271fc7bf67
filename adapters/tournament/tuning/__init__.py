"""Tunes an engine's numeric options by its games against itself."""
