//! A script's imports, worked out from the names in its code so that none is missing or unused.

use super::python::stacked;

/// Each statement and the names that it can give, in isort's order. An empty one parts two sections.
const IMPORTS: &[(&str, &str)] = &[
    ("import", "re"),
    ("from collections import", "deque"),
    ("from collections.abc import", "Callable"),
    ("from copy import", "deepcopy"),
    ("from functools import", "partial"),
    ("from itertools import", "starmap"),
    ("from typing import", "NamedTuple"),
    ("", ""),
    ("import", "cloudpickle"),
    ("import numpy as", "np"),
    ("import pandas as", "pd"),
    ("import", "ray"),
    ("import", "torch"),
    ("from sklearn.base import", "BaseEstimator TransformerMixin clone"),
    ("from sklearn.compose import", "make_column_transformer"),
    ("from sklearn.datasets import", "fetch_openml"),
    ("from sklearn.feature_selection import", "SelectKBest f_classif f_regression"),
    ("from sklearn.impute import", "SimpleImputer"),
    (
        "from sklearn.metrics import",
        "accuracy_score balanced_accuracy_score f1_score log_loss matthews_corrcoef mean_absolute_error \
         mean_squared_error precision_score r2_score recall_score roc_auc_score root_mean_squared_error",
    ),
    (
        "from sklearn.model_selection import",
        "GroupKFold GroupShuffleSplit KFold LeaveOneGroupOut LeaveOneOut LeavePGroupsOut LeavePOut \
         PredefinedSplit RepeatedKFold RepeatedStratifiedKFold ShuffleSplit StratifiedGroupKFold \
         StratifiedKFold StratifiedShuffleSplit TimeSeriesSplit",
    ),
    ("from sklearn.pipeline import", "make_pipeline"),
    ("from sklearn.preprocessing import", "FunctionTransformer OneHotEncoder StandardScaler"),
    ("from torch import", "nn"),
];

const LINE_WIDTH: usize = 88;

pub fn needed_by(script: &str) -> String {
    let code = code_of(script);
    let words: Vec<&str> = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let mut lines = Vec::new();
    for (statement, names) in IMPORTS {
        let used: Vec<String> =
            names.split(' ').filter(|name| words.contains(name)).map(String::from).collect();
        let line = format!("{statement} {}", used.join(", "));
        match () {
            () if statement.is_empty() => lines.push(String::new()),
            () if used.is_empty() => {}
            () if line.len() <= LINE_WIDTH => lines.push(line),
            () => lines.push(stacked(&format!("{statement} ("), &used, ")")),
        }
    }
    lines.join("\n").trim_start().into()
}

/// The script without its strings and comments.
fn code_of(script: &str) -> String {
    let (mut code, mut letters, mut open_quote) = (String::new(), script.chars(), None);
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            _ if open_quote.is_some() => open_quote = open_quote.filter(|&quote| quote != letter),
            '"' | '\'' => open_quote = Some(letter),
            '#' => code.extend(letters.find(|&letter| letter == '\n')),
            _ => code.push(letter),
        }
    }
    code
}
