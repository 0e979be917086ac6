//! Folds that do not suit the data.

use super::offers::{folds_to_keep, stratify, switch_to};
use crate::data::{Labels, listed};
use crate::diagnostic::{Note, counted};
use crate::experiment::plan::Plan;
use crate::experiment::report::results::is_in_time;
use crate::split::{Size, Splitter};
use itertools::{Itertools, chain};

pub fn classes(plan: &Plan) -> Vec<Note> {
    let Some(labels) = plan.folds.classes() else { return Vec::new() };
    let sizes = class_sizes(labels, 0..labels.codes.len() as u32);
    chain!(missing(plan, labels, &sizes), rare(plan, labels, &sizes)).collect()
}

fn names(labels: &Labels, classes: &[usize]) -> String {
    listed(&classes.iter().map(|&class| &labels.names[class][..]).collect_vec())
}

fn class_sizes(labels: &Labels, rows: impl Iterator<Item = u32>) -> Vec<usize> {
    let mut sizes = vec![0; labels.names.len()];
    rows.for_each(|row| sizes[labels.codes[row as usize] as usize] += 1);
    sizes
}

fn missing(plan: &Plan, labels: &Labels, sizes: &[usize]) -> Option<Note> {
    let (mut rounds, mut is_lacking) = (0, vec![false; sizes.len()]);
    for round in &plan.folds.rounds {
        let trained = class_sizes(labels, round.train.iter().copied());
        let lacking = (0..sizes.len()).filter(|&class| sizes[class] > 0 && trained[class] == 0).collect_vec();
        lacking.iter().for_each(|&class| is_lacking[class] = true);
        rounds += usize::from(!lacking.is_empty());
    }
    let classes = is_lacking.into_iter().positions(|is_lacking| is_lacking).collect_vec();
    let message = format!(
        "{} had no training rows of some class ({}), and a model cannot predict what it never saw.",
        counted(rounds, "round"),
        names(labels, &classes)
    );
    // No splitter can put a class's only row on both sides.
    let fix =
        || stratify(plan, folds_to_keep(plan)).filter(|_| classes.iter().any(|&class| sizes[class] > 1));
    (rounds > 0).then(|| Note::new("class_missing", message).count(rounds).fix(fix()))
}

fn rare(plan: &Plan, labels: &Labels, sizes: &[usize]) -> Option<Note> {
    let folds = k_folds(&plan.folds.splitter)?;
    let rare = sizes.iter().positions(|size| (1..folds).contains(size)).collect_vec();
    let fewest = rare.iter().map(|&class| sizes[class]).min()?;
    let message = format!(
        "Some folds cannot validate {}: the rarest class has {} for {folds} folds.",
        names(labels, &rare),
        counted(fewest, "row")
    );
    Some(
        Note::new("rare_class", message)
            .count(rare.len())
            .fix((fewest > 1).then(|| stratify(plan, fewest)).flatten()),
    )
}

/// The k of a splitter that rotates through k folds.
fn k_folds(splitter: &Splitter) -> Option<usize> {
    use Splitter::{GroupShuffleSplit, ShuffleSplit, StratifiedShuffleSplit, TimeSeriesSplit};
    match splitter {
        ShuffleSplit { .. }
        | StratifiedShuffleSplit { .. }
        | GroupShuffleSplit { .. }
        | TimeSeriesSplit { .. } => None,
        _ => splitter.n_splits(),
    }
}

/// Few rows need many rounds to steady the estimate, and many rows need only one.
pub fn size_advice(plan: &Plan) -> Option<Note> {
    if plan.candidates.is_empty() || plan.folds.dataset.times.is_some() || is_in_time(plan) {
        return None;
    }
    let (rows, rounds, seed) = (plan.folds.dataset.rows, plan.folds.rounds.len(), plan.settings.seed);
    let (advice, splitter) = match (rows, rounds) {
        (..500, ..10) => ("the estimate is steadier with 10 folds, or with 5 folds repeated", repeated(plan)),
        (500..=5_000, ..5) => ("the estimate is steadier with 5 folds", plan.folds.suited_splitter(5, seed)),
        (500..=5_000, 51..) => ("5 folds are enough, and cost less", plan.folds.suited_splitter(5, seed)),
        (5_001..=50_000, 2..) => ("a single holdout usually does, for one training", holdout(plan)),
        (50_001.., 2..) => ("a single holdout is enough, for one training", holdout(plan)),
        _ => return None,
    };
    let message = format!("With {}, {advice}.", counted(rows, "row"));
    Some(Note::new("size_advice", message).count(rows).fix(switch_to(plan, splitter)))
}

fn repeated(plan: &Plan) -> Splitter {
    let (n_splits, n_repeats, seed) = (5, 3, plan.settings.seed);
    match plan.folds.suited_splitter(10, seed) {
        Splitter::StratifiedKFold { .. } => Splitter::RepeatedStratifiedKFold { n_splits, n_repeats, seed },
        Splitter::KFold { .. } => Splitter::RepeatedKFold { n_splits, n_repeats, seed },
        by_group => by_group,
    }
}

fn holdout(plan: &Plan) -> Splitter {
    let (n_splits, test_size, train_size, seed) = (1, Some(Size::Share(0.2)), None, plan.settings.seed);
    match plan.folds.suited_splitter(5, seed) {
        Splitter::StratifiedKFold { .. } => {
            Splitter::StratifiedShuffleSplit { n_splits, test_size, train_size, seed }
        }
        Splitter::KFold { .. } => Splitter::ShuffleSplit { n_splits, test_size, train_size, seed },
        _ => Splitter::GroupShuffleSplit { n_splits, test_size, train_size, seed },
    }
}
