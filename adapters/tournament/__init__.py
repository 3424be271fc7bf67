"""Tournaments between levels and engines, on one machine or a cluster."""
