//! scikit-learn's scores.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Accuracy,
    BalancedAccuracy,
    Precision,
    PrecisionMacro,
    Recall,
    RecallMacro,
    F1,
    F1Macro,
    MatthewsCorrcoef,
    RocAuc,
    LogLoss,
    R2,
    MeanAbsoluteError,
    MeanSquaredError,
    RootMeanSquaredError,
}

/// A metric as the settings name it: scikit-learn's `neg_` spellings negate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    pub metric: Metric,
    pub negated: bool,
}

/// What some rows really are, beside what a model said of them.
#[derive(Clone, Debug, PartialEq)]
pub enum Predictions {
    /// `probabilities` holds `classes` numbers for each row.
    Classes {
        actual: Vec<u32>,
        probabilities: Vec<f64>,
        classes: usize,
    },
    Numbers {
        actual: Vec<f64>,
        predicted: Vec<f64>,
    },
}

impl Scoring {
    /// Every scoring that the settings accept.
    pub fn all() -> impl Iterator<Item = Self> {
        use Metric::*;
        let gains = [Accuracy, BalancedAccuracy, Precision, PrecisionMacro, Recall, RecallMacro, F1, F1Macro];
        let losses = [LogLoss, MeanAbsoluteError, MeanSquaredError, RootMeanSquaredError];
        let plain = gains.into_iter().chain([MatthewsCorrcoef, RocAuc, R2]).chain(losses);
        let negated = losses.map(|metric| Self { metric, negated: true });
        plain.map(|metric| Self { metric, negated: false }).chain(negated)
    }

    /// Its spelling in the settings and the report.
    pub fn name(self) -> String {
        let name = match self.metric {
            Metric::Accuracy => "accuracy",
            Metric::BalancedAccuracy => "balanced_accuracy",
            Metric::Precision => "precision",
            Metric::PrecisionMacro => "precision_macro",
            Metric::Recall => "recall",
            Metric::RecallMacro => "recall_macro",
            Metric::F1 => "f1",
            Metric::F1Macro => "f1_macro",
            Metric::MatthewsCorrcoef => "matthews_corrcoef",
            Metric::RocAuc => "roc_auc",
            Metric::LogLoss => "log_loss",
            Metric::R2 => "r2",
            Metric::MeanAbsoluteError => "mean_absolute_error",
            Metric::MeanSquaredError => "mean_squared_error",
            Metric::RootMeanSquaredError => "root_mean_squared_error",
        };
        format!("{}{name}", if self.negated { "neg_" } else { "" })
    }
}
