"""What the saved lessons and the homework notebooks tell Jupyter."""

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


# JupyterLab's Run All goes on past an error in a cell with this tag.
MAY_FAIL = "raises-exception"
