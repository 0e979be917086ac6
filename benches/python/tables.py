"""Generated tables, and what pandas and scikit-learn take to read and split them."""

import time
from functools import cache

import numpy as np
import pandas as pd
from sklearn import model_selection


def write_table(path: str, rows: int, numbers: int, levels: int) -> None:
    """Columns of `numbers`, a "place" with so many `levels` unless that is 0, and a "label" that they predict."""
    random = np.random.default_rng(0)
    values = random.normal(size=(rows, numbers)).round(4)
    table = pd.DataFrame(values, columns=[f"x{column}" for column in range(numbers)])
    if levels:
        table["place"] = [f"place {level}" for level in random.permutation(rows) % levels]
    table["label"] = np.where(values[:, 0] - values[:, 1] + random.normal(size=rows) > 0, "yes", "no")
    write = table.to_excel if path.endswith(".xlsx") else table.to_csv
    write(path, index=False)


def read_table(path: str) -> float:
    read = pd.read_excel if path.endswith(".xlsx") else pd.read_csv
    began = time.perf_counter()
    read(path)
    return 1000 * (time.perf_counter() - began)


@cache
def labels_and_groups(path: str) -> tuple[np.ndarray, np.ndarray]:
    """As whole numbers, which scikit-learn splits fastest."""
    table = pd.read_csv(path)
    return tuple(np.unique(table[name], return_inverse=True)[1] for name in ("label", "place"))


def split_table(path: str, splitter: str) -> dict:
    labels, groups = labels_and_groups(path)
    cv = eval(splitter, dict(vars(model_selection)))
    began = time.perf_counter()
    folds = list(cv.split(labels, labels, groups if "Group" in splitter else None))
    milliseconds = 1000 * (time.perf_counter() - began)
    digest = sum(number * int(validation.sum()) for number, (_, validation) in enumerate(folds, start=1))
    return {"milliseconds": milliseconds, "digest": digest}
