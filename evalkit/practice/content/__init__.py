"""One file of exercises and quiz questions for each lesson."""
