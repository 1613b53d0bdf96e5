"""The lessons. This file makes the folder part of the installed package."""
