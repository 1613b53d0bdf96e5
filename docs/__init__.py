"""The manual, and in web/ the code that builds the web edition."""
