//! scikit-learn's metrics, made to give NaN wherever `foldlab::metrics` gives no score.

use super::checked::CheckedSettings;
use super::python::{bracketed, list, stacked, string};
use foldlab::metrics::{Metric, Scoring};
use serde::Serialize;

#[derive(Serialize)]
pub struct ScoresCode {
    metrics: String,
    /// The list of the metrics whose pooled score leads, if there are any.
    pooled: Option<String>,
    /// The list of the metrics that have no mean, if there are any.
    partial: Option<String>,
    /// Whether a metric reads the predicted classes.
    needs_classes: bool,
    guards: Vec<String>,
    by_name: String,
    may_pool: bool,
    ranks_pooled: bool,
    higher_is_better: bool,
}

impl ScoresCode {
    pub fn new(checked: &CheckedSettings) -> Self {
        let (mut guards, mut entries) = (Vec::new(), Vec::new());
        for &scoring in &checked.scoring {
            let mut value = expression(scoring);
            if let Some((guard, condition)) = guard(scoring.metric) {
                value += &format!(" if {guard} else np.nan");
                guards.push(format!("{guard} = {condition}"));
            }
            entries.push(format!("{}: {value}", string(&scoring.name())));
        }
        let by_name = bracketed("{", &entries, "}");
        let [pooled, partial] =
            [&checked.pooled, &checked.partial].map(|some| (!some.is_empty()).then(|| names(some)));
        Self {
            metrics: names(&checked.scoring),
            needs_classes: by_name.contains("predicted"),
            may_pool: by_name.contains("np.nan") || pooled.is_some() || partial.is_some(),
            // A search ranks by the mean, as scikit-learn's does.
            ranks_pooled: checked.pooled.contains(&checked.scoring[0]) && checked.settings.inner_cv.is_none(),
            higher_is_better: checked.scoring[0].higher_is_better(),
            pooled,
            partial,
            guards,
            by_name,
        }
    }
}

fn names(metrics: &[Scoring]) -> String {
    list(&Vec::from_iter(metrics.iter().map(|scoring| string(&scoring.name()))))
}

fn expression(scoring: Scoring) -> String {
    use Metric::*;
    let name = Scoring { negated: false, ..scoring }.name();
    let function = format!("{}_score", name.trim_end_matches("_macro"));
    let value = match scoring.metric {
        Accuracy | BalancedAccuracy => format!("{function}(y, predicted)"),
        Precision | Recall | F1 => {
            let positive = if scoring.positive == 1 { "" } else { "pos_label=0, " };
            format!("{function}(y, predicted, {positive}zero_division=np.nan)")
        }
        F1Macro => format!("{function}(y, predicted, average=\"macro\")"),
        // average="macro" would leave out a class that has no score.
        PrecisionMacro | RecallMacro => {
            let arguments = ["y", "predicted", "average=None", "zero_division=np.nan"].map(String::from);
            stacked(&format!("{function}("), &arguments, ").mean()")
        }
        MatthewsCorrcoef => format!("{name}(y, predicted)"),
        RocAuc => format!("{function}(y, output[:, 1])"),
        LogLoss => format!("{name}(y, output, labels=range(output.shape[1]))"),
        R2 => format!("{function}(y, output)"),
        MeanAbsoluteError | MeanSquaredError | RootMeanSquaredError => format!("{name}(y, output)"),
    };
    if scoring.negated { format!("-{value}") } else { value }
}

/// A variable that says whether the metric is defined, where scikit-learn would give 0 or warn.
fn guard(metric: Metric) -> Option<(&'static str, &'static str)> {
    match metric {
        Metric::RocAuc | Metric::R2 => Some(("y_varies", "np.ptp(y) > 0")),
        Metric::MatthewsCorrcoef => Some(("both_vary", "np.ptp(y) > 0 and np.ptp(predicted) > 0")),
        _ => None,
    }
}
