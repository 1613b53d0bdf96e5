"""Commands for people who maintain the course. They are not installed."""
