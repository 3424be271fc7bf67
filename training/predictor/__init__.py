"""Trains the move predictor on games between people."""
