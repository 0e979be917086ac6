//! Reads `cv` and `inner_cv`, refusing what scikit-learn refuses before it sees any rows.

use super::field::{Field, fields};
use crate::diagnostic::{Diagnostic, Fix, Result, Spanned};
use crate::settings::eval::{Call, Kind};
use crate::settings::table::Role;
use crate::split::{Size, Splitter};

/// `seed` serves a splitter that shuffles without a `random_state`.
pub fn splitter(field: Field, seed: u32) -> Result<Spanned<Splitter>> {
    let call = field.call(Role::Splitter).map_err(|mistake| match field.at_least(2) {
        Ok(k) => field.offering(&format!("KFold(n_splits={k}, shuffle=True)"), mistake),
        Err(_) => mistake,
    })?;
    let seeded = |random_state: Field| Ok(random_state.optional(Field::seed)?.unwrap_or(seed));
    let name = call.function.name();
    let splitter = match name {
        "LeaveOneOut" => Splitter::LeaveOneOut,
        "LeaveOneGroupOut" => Splitter::LeaveOneGroupOut,
        "LeavePOut" => Splitter::LeavePOut { p: fields::<1>(call)[0].at_least(1)? },
        "LeavePGroupsOut" => Splitter::LeavePGroupsOut { n_groups: fields::<1>(call)[0].at_least(1)? },
        "PredefinedSplit" => {
            let folds = fields::<1>(call)[0].list("a list of fold numbers")?;
            Splitter::PredefinedSplit { test_fold: folds.map(Field::integer).collect::<Result<_>>()? }
        }
        "TimeSeriesSplit" => {
            let [n_splits, max_train_size, test_size, gap] = fields(call);
            Splitter::TimeSeriesSplit {
                n_splits: folds(n_splits)?,
                max_train_size: max_train_size.optional(|rows| rows.at_least(1))?,
                test_size: test_size.optional(|rows| rows.at_least(1))?,
                gap: gap.at_least(0)?,
            }
        }
        "RepeatedKFold" | "RepeatedStratifiedKFold" => {
            let [n_splits, n_repeats, random_state] = fields(call);
            let (n_splits, n_repeats, seed) =
                (folds(n_splits)?, n_repeats.at_least(1)?, seeded(random_state)?);
            match name {
                "RepeatedKFold" => Splitter::RepeatedKFold { n_splits, n_repeats, seed },
                _ => Splitter::RepeatedStratifiedKFold { n_splits, n_repeats, seed },
            }
        }
        "ShuffleSplit" | "StratifiedShuffleSplit" | "GroupShuffleSplit" => {
            let [n_splits, test_size, train_size, random_state] = fields(call);
            let (n_splits, seed) = (n_splits.at_least(1)?, seeded(random_state)?);
            let (test_size, train_size) = (test_size.optional(size)?, train_size.optional(size)?);
            match name {
                "ShuffleSplit" => Splitter::ShuffleSplit { n_splits, test_size, train_size, seed },
                "GroupShuffleSplit" => Splitter::GroupShuffleSplit { n_splits, test_size, train_size, seed },
                _ => Splitter::StratifiedShuffleSplit { n_splits, test_size, train_size, seed },
            }
        }
        _ => k_fold(call, seed)?,
    };
    Ok(field.value.spanned(splitter))
}

fn k_fold(call: &Call, seed: u32) -> Result<Splitter> {
    let [n_splits, shuffle, random_state] = fields(call);
    let n_splits = folds(n_splits)?;
    let shuffle = match (shuffle.flag()?, random_state.optional(Field::seed)?) {
        (false, Some(state)) => {
            let message = format!("random_state={state} does nothing unless the rows are shuffled.");
            let fix = Fix { label: "Set shuffle=True".into(), edits: vec![call.giving("shuffle", "True")] };
            let mistake = Diagnostic::new(message).at(call.arguments[2].written);
            return Err(mistake.hint("Set shuffle=True, or take random_state out.").fix(fix));
        }
        (shuffles, state) => shuffles.then(|| state.unwrap_or(seed)),
    };
    Ok(match call.function.name() {
        "KFold" => Splitter::KFold { n_splits, shuffle },
        "StratifiedKFold" => Splitter::StratifiedKFold { n_splits, shuffle },
        "GroupKFold" => Splitter::GroupKFold { n_splits, shuffle },
        _ => Splitter::StratifiedGroupKFold { n_splits, shuffle },
    })
}

pub fn folds(n_splits: Field) -> Result<usize> {
    n_splits.at_least(2).map_err(|mistake| match n_splits.value.kind {
        Kind::Int(1) => mistake
            .hint("One fold leaves no rows to train on. For a single holdout, use ShuffleSplit(n_splits=1)."),
        _ => mistake,
    })
}

fn size(field: Field) -> Result<Size> {
    match field.value.kind {
        Kind::Int(1..) => Ok(Size::Count(field.at_least(1)?)),
        Kind::Float(share) if share > 0.0 && share < 1.0 => Ok(Size::Share(share)),
        _ => Err(field.must_be("a share between 0 and 1, or a count of at least 1")),
    }
}
