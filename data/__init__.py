"""The data sets. This file makes the folder part of the installed package."""
