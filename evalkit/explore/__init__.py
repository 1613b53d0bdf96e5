"""The live figures. Each function returns one; put it on the last line of a cell to show it."""

from evalkit.explore.tables import cells as cells
from evalkit.explore.tables import ward as ward
