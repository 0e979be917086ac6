"""Records what PyTorch, pandas and scikit-learn make of the tests' data, in ../recorded/inputs.json."""

import json
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from sklearn.feature_selection import SelectKBest, f_classif, f_regression

ROOT = Path(__file__).parents[2]


def blobs(per_class, centres, std, seed, shuffle):
    settings = dict(locals())
    torch.manual_seed(seed)
    x = torch.cat([torch.randn(per_class, len(centre)) * std + torch.tensor(centre) for centre in centres])
    order = torch.randperm(len(x)) if shuffle else torch.arange(len(x))
    return {
        **settings,
        "points": x[order].flatten().tolist(),
        "classes": (order // per_class).tolist(),
    }


def inputs(file, target, features, k=None, before_split=False):
    """The inputs of every 60th row, when every row but each third one trains."""
    settings = dict(locals())
    table = pd.read_csv(ROOT / "data" / file)
    train = np.arange(len(table)) % 3 != 0
    columns = []
    for name, reading in features:
        column = table[name]
        if reading == "category":
            columns += [column == level for level in np.unique(column[train].dropna())]
            columns += [column.isna()] * bool(column[train].isna().any())
        else:
            fill = 0 if reading == "zero" else column[train].agg(reading)
            filled = column.fillna(fill).to_numpy(float)
            columns.append((filled - filled[train].mean()) / filled[train].std())
    x, y = np.column_stack(columns).astype(np.float32), table[target].to_numpy()
    if k:
        rows = slice(None) if before_split else train
        x = (
            SelectKBest(f_regression if file == "diabetes.csv" else f_classif, k=k)
            .fit(x[rows], y[rows])
            .transform(x)
        )
    return {**settings, "inputs": x[::60].tolist()}


warnings.simplefilter("ignore")
categories = [(name, "category") for name in ("Pclass", "Sex", "SibSp", "Embarked")]
titanic = [
    *categories,
    ("Age", "mean"),
    ("Age", "median"),
    ("Age", "zero"),
    ("Fare", "mean"),
]
diabetes = [(name, "mean") for name in ("age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6")]
recorded = {
    "blobs": [
        blobs(9, [[-2.0, 0.0], [2.0, 0.1]], 0.6, 0, True),
        blobs(3, [[0.0], [1.0], [5.0]], 1.3, 7, False),
    ],
    "tables": [inputs("titanic.csv", "Survived", titanic, k) for k in (None, 1, 4, 8, 99)]
    + [inputs("titanic.csv", "Survived", titanic, 8, before_split=True)]
    + [inputs("diabetes.csv", "progression", diabetes, k) for k in (1, 3, 8)],
}
(ROOT / "tests/recorded/inputs.json").write_text(json.dumps(recorded, separators=(",", ":")) + "\n")
