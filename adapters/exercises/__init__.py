"""Printable exercises and the daily puzzle."""
