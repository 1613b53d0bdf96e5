"""Counts, metrics, intervals and comparison.

The first lessons need none of groups.py, ranking.py and class_intervals.py. The methods that do
import them when they are called.
"""
