//! The other splitters that notes offer.

use crate::diagnostic::Fix;
use crate::plan::Plan;

/// Offers to share each class evenly among the folds, unless time decides them.
pub fn stratify(plan: &Plan, folds: usize) -> Option<Fix> {
    let structure = Some(plan.data.structure()).filter(|structure| !structure.is_in_time)?;
    plan.data.switch_to(structure.splitter(folds, plan.settings.seed))
}
