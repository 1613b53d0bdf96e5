"""Labels, scores and files, checked once."""
