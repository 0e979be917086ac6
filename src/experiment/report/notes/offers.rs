//! The other splitters that notes offer.

use crate::diagnostic::Fix;
use crate::experiment::plan::Plan;
use crate::split::Splitter;

/// Offers `splitter`, unless it is the one in use or cannot cut these rows.
pub fn switch_to(plan: &Plan, splitter: Splitter) -> Option<Fix> {
    let is_of_use = splitter != plan.folds.splitter && splitter.split(plan.folds.rows()).is_ok();
    let folds =
        splitter.n_splits().filter(|&folds| folds > 1 && Some(folds) != plan.folds.splitter.n_splits());
    let with_folds = folds.map(|folds| format!(" with {folds} folds")).unwrap_or_default();
    is_of_use.then(|| Fix::set(format!("Use {}{with_folds}", splitter.name()), "cv", splitter.to_string()))
}

/// Offers to deal each class out evenly, unless time decides the folds.
pub fn stratify(plan: &Plan, folds: usize) -> Option<Fix> {
    let is_free = plan.folds.dataset.times.is_none();
    is_free.then(|| switch_to(plan, plan.folds.suited_splitter(folds, plan.settings.seed))).flatten()
}

/// The number of folds for a splitter that is offered in place of the reader's.
pub fn folds_to_keep(plan: &Plan) -> usize {
    plan.folds.splitter.n_splits().filter(|&folds| folds > 1).unwrap_or(5)
}
