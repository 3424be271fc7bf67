"""Finds moves. Nothing here reads or prints text, or imports python-chess."""
