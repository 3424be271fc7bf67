"""Advice for a player: hints, threats, and the review of a game."""
