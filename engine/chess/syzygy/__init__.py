"""Endgame tablebases in Ronald de Man's Syzygy format."""
