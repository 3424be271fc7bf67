"""Tuning the chess search's margins with `pawnstorm tune`."""
