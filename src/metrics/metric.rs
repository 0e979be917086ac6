//! The metrics: their names, their ranges and the targets that they fit.

use crate::diagnostic::{Diagnostic, Result, counted};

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
    /// Of two classes, the one that precision, recall and F1 are of.
    pub positive: usize,
}

impl Metric {
    /// Whether it changes when the two classes change places.
    pub fn needs_positive_class(self) -> bool {
        matches!(self, Self::Precision | Self::Recall | Self::F1)
    }

    /// Whether it is an average of one score for each class.
    pub fn averages_classes(self) -> bool {
        matches!(self, Self::BalancedAccuracy | Self::PrecisionMacro | Self::RecallMacro | Self::F1Macro)
    }

    /// Whether its mean over small folds is biased, even where each has every class. A mean over rows, or
    /// over pairs of rows, is not.
    pub fn needs_large_folds(self) -> bool {
        use Metric::*;
        matches!(
            self,
            Precision | PrecisionMacro | F1 | F1Macro | MatthewsCorrcoef | R2 | RootMeanSquaredError
        )
    }
}

impl Scoring {
    pub const fn new(metric: Metric) -> Self {
        Self { metric, negated: false, positive: 1 }
    }

    /// Every scoring that the settings accept.
    pub fn all() -> impl Iterator<Item = Self> {
        use Metric::*;
        let gains = [Accuracy, BalancedAccuracy, Precision, PrecisionMacro, Recall, RecallMacro, F1, F1Macro];
        let losses = [LogLoss, MeanAbsoluteError, MeanSquaredError, RootMeanSquaredError];
        let plain = gains.into_iter().chain([MatthewsCorrcoef, RocAuc, R2]).chain(losses);
        let negated = losses.map(|metric| Self { negated: true, ..Self::new(metric) });
        plain.map(Self::new).chain(negated)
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

    pub fn higher_is_better(self) -> bool {
        use Metric::*;
        matches!(self.metric, LogLoss | MeanAbsoluteError | MeanSquaredError | RootMeanSquaredError)
            == self.negated
    }

    /// The least and the most that it can be. Either may be infinite.
    pub fn range(self) -> (f64, f64) {
        use Metric::*;
        let (least, most) = match self.metric {
            LogLoss | MeanAbsoluteError | MeanSquaredError | RootMeanSquaredError => (0.0, f64::INFINITY),
            R2 => (f64::NEG_INFINITY, 1.0),
            MatthewsCorrcoef => (-1.0, 1.0),
            _ => (0.0, 1.0),
        };
        if self.negated { (self.signed(most), self.signed(least)) } else { (least, most) }
    }

    /// The metric's value under this spelling. Subtracting, unlike negating, never gives -0.
    pub(crate) fn signed(self, value: f64) -> f64 {
        if self.negated { 0.0 - value } else { value }
    }

    /// Refuses a metric that does not fit a target of so many classes, or of numbers (`None`).
    pub fn check(self, classes: Option<usize>) -> Result<()> {
        use Metric::*;
        let name = self.name();
        let for_numbers =
            matches!(self.metric, R2 | MeanAbsoluteError | MeanSquaredError | RootMeanSquaredError);
        let (message, hint) = match (classes, self.metric) {
            (None, _) if !for_numbers => (
                format!("{name} scores classes, and the target is a number."),
                r#"Use "r2" or "mean_absolute_error", or read the target as classes with category(...)."#
                    .into(),
            ),
            (Some(classes), _) if for_numbers => (
                format!("{name} scores numbers, and the target has {}.", counted(classes, "class")),
                r#"Use "accuracy" or "log_loss", or read the target as a number with number(...)."#.into(),
            ),
            (Some(classes), Precision | Recall | F1 | RocAuc) if classes != 2 => (
                format!("{name} needs 2 classes, and the target has {}.", counted(classes, "class")),
                match self.metric {
                    RocAuc => r#"Use "log_loss" or "balanced_accuracy"."#.into(),
                    _ => format!(r#"Use "{name}_macro", which averages over the classes."#),
                },
            ),
            _ => return Ok(()),
        };
        Err(Diagnostic::new(message).hint(hint))
    }
}
