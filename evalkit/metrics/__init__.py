"""Counts, metrics and intervals. Nothing here draws."""
