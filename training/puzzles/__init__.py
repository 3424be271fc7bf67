"""Mines, labels and checks the chess puzzles that ship."""
