//! The tables and metrics that the intervals are tried on.

use crate::study::Case;
use crate::tables::Target;

const OF_CLASSES: &[&str] = &["accuracy", "balanced_accuracy", "f1", "roc_auc", "log_loss"];
const OF_RARE_CLASS: &[&str] = &[
    "balanced_accuracy",
    "precision",
    "recall",
    "f1",
    "f1_macro",
    "matthews_corrcoef",
    "roc_auc",
    "log_loss",
];
const OF_AMOUNTS: &[&str] = &["r2", "mean_absolute_error", "mean_squared_error"];

/// Here two more mistakes can double the error itself, so no aim is set for the tree's change in width.
pub const FEW_MISTAKES: &str = "balanced, few mistakes";

pub fn balanced(rows: usize, accuracy: f64) -> Case {
    let target = Target::balanced(accuracy);
    Case { name: "balanced", target, rows, groups: None, is_stratified: false, metrics: &["accuracy"] }
}

pub fn all() -> Vec<Case> {
    let classes = |name, rows, share, gap, metrics| Case {
        name,
        target: Target::Classes { share, gap },
        rows,
        groups: None,
        is_stratified: true,
        metrics,
    };
    let amounts = |name, rows, slope, skewed| {
        let target = Target::Amount { slope, skewed };
        Case { name, target, rows, groups: None, is_stratified: false, metrics: OF_AMOUNTS }
    };
    let in_groups = |case| Case { groups: Some(20), is_stratified: false, ..case };
    vec![
        classes("balanced classes", 300, 0.5, 1.5, OF_CLASSES),
        classes("balanced, no signal", 100, 0.5, 0.0, OF_CLASSES),
        classes(FEW_MISTAKES, 150, 0.5, 4.0, OF_CLASSES),
        classes("10% class, weak signal", 1000, 0.1, 0.5, &["accuracy"]),
        classes("2% class", 1000, 0.02, 1.0, &["accuracy"]),
        classes("20% class", 300, 0.2, 0.5, &["accuracy"]),
        classes("5% class", 300, 0.05, 1.5, OF_RARE_CLASS),
        amounts("normal noise", 200, 1.0, false),
        amounts("normal noise", 50, 1.0, false),
        amounts("skewed noise", 200, 1.0, true),
        in_groups(classes("classes in 20 groups", 200, 0.5, 1.5, &["accuracy", "roc_auc"])),
        in_groups(amounts("amounts in 20 groups", 200, 1.0, false)),
    ]
}
