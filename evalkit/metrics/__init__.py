"""Counts, metrics, intervals and comparison.

Later lessons and the report add groups (grouped_rows.py), intervals for scores (ranking.py) and
intervals for many classes (class_intervals.py). Each is imported where it is first needed.
"""
