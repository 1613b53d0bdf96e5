"""The course's data sets, ready to fit."""

from importlib.resources import files

import pandas as pd

# For each set: its file, the column to predict, and the columns that are not features.
_SETS = {
    "credit": ("german_credit.csv", "risk", []),
    "spam": ("spambase.csv.gz", "type", []),
    "thyroid": ("hypothyroid.csv", "diagnosis", []),
    "yeast": ("yeast.csv", "site", ["protein"]),
}
_TABLES = {"tuberculosis": "tb_resistance_counts.csv"}


def load(name: str) -> tuple[pd.DataFrame, pd.Series] | pd.DataFrame:
    """Features and labels, `X, y`, for "thyroid", "spam", "yeast" or "credit".

    Categories are one-hot and gaps hold the column's median. "tuberculosis" has no features:
    it is one table of confusion counts, indexed by drug and model.
    """
    if name in _TABLES:
        return _read(_TABLES[name]).set_index(["drug", "model"]).sort_index()
    if name not in _SETS:
        raise ValueError(f"There is no data set {name!r}. Choose from {[*_SETS, *_TABLES]}.")
    file, target, unused = _SETS[name]
    frame = _read(file)
    features = pd.get_dummies(frame.drop(columns=[target, *unused])).astype(float)
    return features.fillna(features.median()), frame[target]


def _read(file: str) -> pd.DataFrame:
    return pd.read_csv(str(files("evalkit.data") / file))
