//! The models that a script takes from scikit-learn. It knows them only as the registry describes them.

use super::checked::CheckedSettings;
use super::hyperparameters::{Hyperparameters, shared};
use serde::Serialize;

#[derive(Serialize)]
pub struct EstimatorCode {
    unfitted: String,
    /// `None` for a regression.
    classes: Option<usize>,
}

impl EstimatorCode {
    /// `None` if every candidate is a network.
    pub fn new(checked: &CheckedSettings, hyperparameters: &mut Hyperparameters) -> Option<Self> {
        checked.registered().next()?;
        let calls = checked.each(|one| one.settings.registered().map(|model| model.python()));
        // Beside networks, the field also tells the two kinds of candidate apart.
        let unfitted = if calls.contains(&None) || shared(&calls).is_none() {
            hyperparameters.field("estimator", "BaseEstimator", &calls)
        } else {
            hyperparameters.objects("ESTIMATOR", &calls).swap_remove(0)?
        };
        Some(Self { unfitted, classes: checked.data.classes().map(|classes| classes.names.len()) })
    }
}
