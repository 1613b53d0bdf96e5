"""Exercises and quizzes: the machinery here, the questions in content/."""
