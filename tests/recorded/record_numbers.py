"""Writes numbers.json beside this file: random streams and scores from NumPy, PyTorch and scikit-learn."""

import json
import warnings
from pathlib import Path

import numpy as np
import torch
from scipy import stats
from sklearn import metrics
from sklearn.exceptions import UndefinedMetricWarning

FROM_LABELS = [
    "accuracy",
    "balanced_accuracy",
    "precision_macro",
    "recall_macro",
    "f1_macro",
    "matthews_corrcoef",
]


def streams(seed):
    """Each library's draws come from one stream, so a draw too many or too few shows in the next."""
    numpy = np.random.RandomState(seed)
    torch.manual_seed(seed)
    return {
        "seed": seed,
        "permutations": [numpy.permutation(count).tolist() for count in (10, 0, 1, 2, 33)],
        "randn": [torch.randn(count).tolist() for count in (3, 16, 15, 37, 1, 2)],
        "randperm": [torch.randperm(count).tolist() for count in (10, 0, 1, 33)],
        "uniform": torch.empty(20).uniform_(-0.3, 0.3).tolist(),
    }


def defined(score, *arguments, **keywords):
    """None where scikit-learn warns that it met a zero divisor."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        warnings.simplefilter("error", UndefinedMetricWarning)
        try:
            return float(score(*arguments, **keywords))
        except UndefinedMetricWarning:
            return None


def classification(random, rows, classes):
    actual = random.randint(classes, size=rows)
    # Small whole votes give ties within a row, ties between rows, and probabilities of exactly 0 and 1.
    votes = random.randint(3, size=(rows, classes)) + np.eye(classes)[actual] * random.randint(
        2, size=(rows, 1)
    )
    votes[votes.sum(1) == 0] = 1
    probabilities = votes / votes.sum(1, keepdims=True)
    predicted = probabilities.argmax(1)
    scores = {"log_loss": metrics.log_loss(actual, probabilities, labels=range(classes))}
    for name in FROM_LABELS + (["precision", "recall", "f1"] if classes == 2 else []):
        scorer = metrics.get_scorer(name)
        scores[name] = defined(scorer._score_func, actual, predicted, **scorer._kwargs)
    if len(set(actual)) == 1 or len(set(predicted)) == 1:
        scores["matthews_corrcoef"] = None  # A zero divisor, for which scikit-learn gives 0 and no warning.
    if classes == 2:
        scores["roc_auc"] = defined(metrics.roc_auc_score, actual, probabilities[:, 1])
    confusion = metrics.confusion_matrix(actual, predicted, labels=range(classes))
    return {
        "actual": actual.tolist(),
        "probabilities": probabilities.tolist(),
        "confusion": confusion.tolist(),
        "scores": scores,
    }


def regression(random, rows):
    actual = random.normal(100, 20, rows).round(1)
    predicted = (actual + random.normal(0, 10, rows)).round(1)
    names = ["mean_absolute_error", "mean_squared_error", "root_mean_squared_error"]
    scores = {name: getattr(metrics, name)(actual, predicted) for name in names}
    scores |= {f"neg_{name}": -score for name, score in scores.items()}
    scores["r2"] = defined(metrics.r2_score, actual, predicted)
    return {"actual": actual.tolist(), "predicted": predicted.tolist(), "scores": scores}


def moments(count):
    values = 1 / np.arange(3, count + 3)
    return {"count": count, "bits": np.array([values.mean(), values.std()]).view(np.uint64).tolist()}


if __name__ == "__main__":
    random = np.random.RandomState(0)
    recorded = {
        "streams": [streams(seed) for seed in (0, 42, 2**32 - 1)],
        "classification": [
            classification(random, rows, classes)
            for classes in (2, 3, 6)
            for rows in (1, 1, 2, 2, 3, 4, 6, 12, 40)
        ],
        "regression": [regression(random, rows) for rows in (1, 2, 30)],
        "moments": [moments(count) for count in (1, 7, 8, 9, 23, 128, 129, 300, 1001)],
        "t": [[freedom, stats.t.ppf(0.975, freedom)] for freedom in (1, 2, 4, 9, 49, 999, 19_999)],
    }
    Path(__file__).with_name("numbers.json").write_text(json.dumps(recorded, separators=(",", ":")) + "\n")
