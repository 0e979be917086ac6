"""Writes ridge.jsonl: settings, the table that they read as t.csv, and each fold's error in scikit-learn."""

import io
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

DATA = Path(__file__).parents[2] / "data"
SCORE = "neg_mean_squared_error"
random = np.random.default_rng(0)


def pipeline(*steps: BaseEstimator) -> BaseEstimator:
    encode = make_column_transformer(
        (SimpleImputer(), make_column_selector(dtype_include="number")),
        (
            OneHotEncoder(handle_unknown="ignore", sparse_output=False),
            make_column_selector(dtype_exclude="number"),
        ),
    )
    return make_pipeline(encode, *steps)


def case(name: str, table: pd.DataFrame, target: str, model: BaseEstimator, lines: str, csv: str = "") -> str:
    x = table.drop(columns=target)
    scores = cross_val_score(model, x, table[target], cv=KFold(4), scoring=SCORE)
    settings = f"data = read_csv('{name}')\nfeatures = {list(x)}\ntarget = '{target}'\ncv = KFold(4)\n"
    settings += f"groups = None\norder_by = None\nscoring = '{SCORE}'\n{lines}\n"
    return json.dumps({"settings": settings, "table": csv, "scores": scores.tolist()})


def made_up() -> Iterator[np.ndarray]:
    tall, wide = (random.integers(-999, 999, size) / 128 for size in [(24, 4), (12, 20)])
    yield tall
    yield wide
    yield np.c_[tall, np.full(24, 0.1)]
    yield np.c_[tall, tall[:, 0], tall[:, 1] - 2 * tall[:, 2]]
    yield np.c_[tall[:, :3] * [2**-7, 1, 2**7], tall[:, 3] + 2**20]
    yield np.r_[wide[:-1], wide[5:6]]
    # The last column varies only in the first fold's validation rows.
    yield np.c_[tall, np.r_[tall[:6, 0], np.full(18, 0.1)]]
    # One-hot columns have equal singular values.
    for levels in (15, 27):
        yield np.eye(levels)[random.integers(0, levels, 40)] * 1.5 + 0.25


def cases() -> Iterator[str]:
    for x in made_up():
        y = (x[:, 1] + 3 * random.normal(size=len(x)) + 5).round(2)
        csv = pd.DataFrame(x).add_prefix("x").assign(y=y).to_csv(index=False)
        table = pd.read_csv(io.StringIO(csv))
        for source in ["Ridge()", "Ridge(alpha=30, fit_intercept=False)", "Ridge(0.001)"]:
            yield case("t.csv", table, "y", pipeline(eval(source)), f"model = {source}", csv)
        # Where its equations are singular, scikit-learn's Ridge(alpha=0) depends on rounding. This is its limit.
        yield case("t.csv", table, "y", pipeline(LinearRegression(tol=1e-12)), "model = Ridge(alpha=0)", csv)

    diabetes = pd.read_csv(DATA / "diabetes.csv")
    for source in ["Ridge(alpha=0)", "Ridge(alpha=100, solver='svd', max_iter=5, random_state=1)"]:
        yield case("diabetes.csv", diabetes, "progression", pipeline(eval(source)), f"model = {source}")
    selecting = pipeline(SelectKBest(f_regression, k=3), Ridge())
    yield case(
        "diabetes.csv", diabetes, "progression", selecting, "select = SelectKBest(k=3)\nmodel = Ridge()"
    )
    search = GridSearchCV(pipeline(Ridge()), {"ridge__alpha": [0.1, 3, 100]}, cv=KFold(3), scoring=SCORE)
    nested = "model = Ridge(alpha=choice(0.1, 3, 100))\ninner_cv = KFold(3)"
    yield case("diabetes.csv", diabetes, "progression", search, nested)

    titanic = pd.read_csv(DATA / "titanic.csv")[["Survived", "Pclass", "Sex", "Age", "Fare", "Embarked"]]
    for target in ["Survived", "Pclass", "Fare"]:
        yield case("titanic.csv", titanic, target, pipeline(Ridge(5)), "model = Ridge(5)")
    without_gaps = titanic.drop(columns="Embarked")
    yield case("titanic.csv", without_gaps, "Fare", pipeline(LinearRegression(tol=1e-12)), "model = Ridge(0)")


Path(__file__).with_name("ridge.jsonl").write_text("\n".join(cases()) + "\n")
