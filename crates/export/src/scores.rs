//! scikit-learn's metrics, made to give NaN wherever `foldlab::stats` gives no score.

use super::job::Job;
use super::python::{bracketed, list, stacked, string};
use super::script::Script;
use foldlab::stats::{Metric, Scoring};

pub fn write(script: &mut Script, job: &Job) {
    let quoted = |metrics: &[Scoring]| Vec::from_iter(metrics.iter().map(|scoring| string(&scoring.name())));
    let names = quoted(&job.scoring);
    let (mut guards, mut entries) = (Vec::new(), Vec::new());
    for (scoring, name) in job.scoring.iter().zip(&names) {
        let mut value = expression(*scoring);
        script.flag("predicted", value.contains("predicted"));
        if let Some((guard, condition)) = guard(scoring.metric) {
            value += &format!(" if {guard} else np.nan");
            guards.push(format!("{guard} = {condition}"));
        }
        script.flag("pools", value.contains("np.nan"));
        entries.push(format!("{name}: {value}"));
    }
    for (name, metrics) in [("pooled", &job.pooled), ("partial", &job.partial)] {
        script.flag(name, !metrics.is_empty());
        script.flag("pools", !metrics.is_empty());
        script.set(name, &list(&quoted(metrics)));
    }
    // A search ranks by the mean, as scikit-learn's does.
    let ranks_pooled = job.pooled.contains(&job.scoring[0]) && job.settings.inner_cv.is_none();
    script.set("ranking", if ranks_pooled { "pooled_score" } else { "mean_score" });
    script.flag("higher_is_better", job.scoring[0].higher_is_better());
    script.set("metrics", &list(&names));
    script.set("guards", &guards.join("\n"));
    script.set("scores", &bracketed("{", &entries, "}"));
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
