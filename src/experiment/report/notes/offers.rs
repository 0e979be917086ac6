//! The other splitters that notes offer.

use crate::diagnostic::Fix;
use crate::experiment::plan::Plan;

/// Offers to share each class evenly among the folds, unless time decides them.
pub fn stratify(plan: &Plan, folds: usize) -> Option<Fix> {
    let structure = Some(plan.folds.structure()).filter(|structure| !structure.is_in_time)?;
    plan.folds.switch_to(structure.splitter(folds, plan.settings.seed))
}
