"""The command line, and what JupyterLab needs to run the course."""
