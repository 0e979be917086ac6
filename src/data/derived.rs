//! Finds features that the target was computed from, or that were computed from it.

use super::features::{Feature, Features, Target, Values};
use super::labels::Labels;
use crate::order::Ordered;
use itertools::Itertools;
use std::collections::HashMap;
use std::iter::StepBy;
use std::ops::Range;

/// With fewer rows than this, a valid feature can fit by chance.
const FEWEST_ROWS: usize = 20;
const FEWEST_IN_A_CLASS: usize = 5;
/// The rows and columns that a formula is sought in.
const SAMPLE_ROWS: usize = 300;
const MOST_COLUMNS: usize = 100;
/// The share of the target's variance that rounding may leave unexplained.
const ROUNDING: f64 = 1e-6;
/// The same for a target with few digits, such as an average mark in whole points.
const COARSE_ROUNDING: f64 = 0.01;
/// The widest gap at a cut-off, in standard deviations: of one feature, and of a sum, of which many are tried.
const GAP: f64 = 0.25;
const GAP_IN_A_SUM: f64 = 0.02;
const SUMMED_COLUMNS: usize = 20;

/// Features that give the target away.
#[derive(Debug, PartialEq)]
pub struct TargetLeak {
    /// Their places among the features.
    pub features: Vec<usize>,
    pub relation: Relation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// Each is the target under other labels, or on another scale.
    Copy,
    /// Each gives the class by a cut-off, or by its category.
    Rule,
    /// Together they give it by a sum, a product or a comparison.
    Formula,
}

type NumericFeature<'a> = (usize, &'a [f64]);

impl Features {
    pub fn target_leak(&self, target: &Target) -> Option<TargetLeak> {
        let Self::Columns(features) = self else { return None };
        let found = |relation, features: Vec<usize>| {
            (!features.is_empty()).then_some(TargetLeak { features, relation })
        };
        let each =
            |test: &dyn Fn(&Values) -> bool| features.iter().positions(|one| test(&one.values)).collect();
        let numbers = features.iter().enumerate().filter_map(numbers_of).take(MOST_COLUMNS).collect_vec();
        match target {
            Target::None => None,
            Target::Numbers(wanted) => found(Relation::Copy, each(&|values| copies_amount(values, wanted)))
                .or_else(|| found(Relation::Formula, formula(&numbers, wanted, |value| value)?))
                .or_else(|| found(Relation::Formula, formula(&numbers, wanted, libm::log)?)),
            Target::Classes(classes) => {
                let class = |row: usize| classes.codes[row].into();
                let is_conclusive = classes.codes.len() >= FEWEST_ROWS
                    && classes.counts().iter().filter(|&&rows| rows >= FEWEST_IN_A_CLASS).count() > 1;
                found(Relation::Copy, each(&|values| is_relabelling(values, classes.codes.len(), &class)))
                    .or_else(|| {
                        found(Relation::Rule, each(&|values| is_conclusive && gives_class(values, classes)))
                    })
                    .or_else(|| {
                        found(
                            Relation::Formula,
                            comparison(&numbers, classes)
                                .or_else(|| sum(&numbers, classes))
                                .filter(|_| is_conclusive)?,
                        )
                    })
            }
        }
    }
}

fn numbers_of((place, feature): (usize, &Feature)) -> Option<NumericFeature<'_>> {
    if let Values::Numbers { values, .. } = &feature.values { Some((place, values)) } else { None }
}

fn copies_amount(values: &Values, wanted: &[f64]) -> bool {
    let rescales = |values: &[f64]| {
        let rows = sample(wanted.len()).filter(|&row| !values[row].is_nan()).collect_vec();
        let picked = |column: &[f64]| rows.iter().map(|&row| column[row]).collect_vec();
        rows.len() > 2
            && rows.len() * 2 >= sample(wanted.len()).count()
            && (unexplained(&[picked(values)], picked(wanted)) < ROUNDING
                || keeps_order(&picked(values), &picked(wanted)))
    };
    matches!(values, Values::Numbers { values, .. } if rescales(values))
        || is_relabelling(values, wanted.len(), &|row| wanted[row].to_bits())
}

/// As a logarithm does. Two unrelated series that only ever rise agree too, but then their rows are in that order.
fn keeps_order(values: &[f64], wanted: &[f64]) -> bool {
    let pairs =
        values.iter().zip(wanted).ordered_by(|a, b| a.0.total_cmp(b.0)).into_iter().dedup().collect_vec();
    let mut ways = pairs.windows(2).map(|two| (two[0].0 < two[1].0).then(|| two[0].1.partial_cmp(two[1].1)));
    let is_sorted = wanted.is_sorted() || wanted.iter().rev().is_sorted();
    pairs.len() >= 2 * FEWEST_ROWS
        && !is_sorted
        && ways.all_equal_value().is_ok_and(|way| way.flatten().is_some_and(|way| way.is_ne()))
}

/// Whether values and targets pair off one to one. That means nothing where few of them repeat.
fn is_relabelling(values: &Values, rows: usize, target: &dyn Fn(usize) -> u64) -> bool {
    let (mut forward, mut backward, mut filled) = (HashMap::new(), HashMap::new(), 0);
    for (value, wanted) in (0..rows).filter_map(|row| Some((values.key(row)?, target(row)))) {
        if *forward.entry(value).or_insert(wanted) != wanted
            || *backward.entry(wanted).or_insert(value) != value
        {
            return false;
        }
        filled += 1;
    }
    forward.len() > 1 && forward.len() * 2 <= filled && filled * 2 >= rows
}

fn gives_class(values: &Values, classes: &Labels) -> bool {
    let rows = classes.codes.len();
    match values {
        Values::Numbers { values, .. } => is_cut_off(&|row| values[row], classes, GAP),
        Values::Levels(levels) => {
            let mut class_of = HashMap::new();
            let mut pairs = levels.codes.iter().zip(&classes.codes);
            levels.names.len() * 2 * FEWEST_IN_A_CLASS <= rows
                && pairs.all(|(level, class)| *class_of.entry(level).or_insert(class) == class)
        }
    }
}

fn is_cut_off(value: &dyn Fn(usize) -> f64, classes: &Labels, widest_gap: f64) -> bool {
    let rows = classes.codes.len();
    // The sample rules out most columns without sorting them.
    cuts(value, classes, sample(rows)).is_some()
        && cuts(value, classes, (0..rows).step_by(1)).is_some_and(|gap| gap < widest_gap)
}

/// If each class has a stretch of the values to itself, the widest gap between two, in standard deviations. Classes
/// that were cut from the values touch, while those that merely differ a lot, such as two species, do not.
fn cuts(value: &dyn Fn(usize) -> f64, classes: &Labels, rows: StepBy<Range<usize>>) -> Option<f64> {
    let (filled, missing): (Vec<_>, Vec<_>) =
        rows.map(|row| (value(row), classes.codes[row])).partition(|(value, _)| !value.is_nan());
    let sorted = filled.ordered_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let borders = sorted.windows(2).filter(|pair| pair[0].1 != pair[1].1).collect_vec();
    let gaps = borders.iter().map(|pair| pair[1].0 - pair[0].0);
    let is_cut = borders.iter().map(|pair| pair[0].1).chain(sorted.last().map(|last| last.1)).all_unique()
        && gaps.clone().all(|gap| gap > 0.0)
        && missing.len() < sorted.len();
    let deviation =
        || (squares(&centred(sorted.iter().map(|one| one.0).collect())) / sorted.len() as f64).sqrt();
    // On a scale such as 0 to 10, neighbours touch however far apart they are.
    let step = || {
        sorted
            .windows(2)
            .map(|pair| pair[1].0 - pair[0].0)
            .filter(|&step| step > 0.0)
            .fold(f64::MAX, f64::min)
    };
    is_cut.then(|| (gaps.fold(0.0, f64::max) - step()) / deviation())
}

/// Two features, of which the first is the larger in exactly the rows of one class.
fn comparison(numbers: &[NumericFeature], classes: &Labels) -> Option<Vec<usize>> {
    let decides = |one: &[f64], other: &[f64]| {
        let rows = (0..one.len()).filter(|&row| (one[row] - other[row]).abs() > 0.0);
        rows.map(|row| (one[row] > other[row]) == (classes.codes[row] == 1)).all_equal()
            && is_cut_off(&|row| one[row] - other[row], classes, GAP)
    };
    let mut pairs = numbers.iter().array_combinations().filter(|_| classes.names.len() == 2);
    pairs.find(|[one, other]| decides(one.1, other.1)).map(|[one, other]| vec![one.0, other.0])
}

/// Two features whose sum gives the class by a cut-off, as two marks give a pass.
fn sum(numbers: &[NumericFeature], classes: &Labels) -> Option<Vec<usize>> {
    let mut pairs =
        numbers.iter().take(SUMMED_COLUMNS).array_combinations().filter(|_| classes.codes.len() >= 100);
    let decides = |[one, other]: &[&NumericFeature; 2]| {
        is_cut_off(&|row| one.1[row] + other.1[row], classes, GAP_IN_A_SUM)
    };
    pairs.find(decides).map(|[one, other]| vec![one.0, other.0])
}

/// The fewest features of which the target is a linear function, on this scale. On a logarithmic one, that is a product.
fn formula(numbers: &[NumericFeature], wanted: &[f64], scale: fn(f64) -> f64) -> Option<Vec<usize>> {
    let rows = sample(wanted.len()).filter(|&row| scale(wanted[row]).is_finite()).collect_vec();
    let usable = |column: &[f64]| rows.iter().filter(|&&row| scale(column[row]).is_finite()).count();
    let numbers = numbers.iter().filter(|(_, column)| usable(column) * 10 >= rows.len() * 9).collect_vec();
    let is_complete = |&&row: &&usize| numbers.iter().all(|(_, column)| scale(column[row]).is_finite());
    let rows = rows.iter().filter(is_complete).collect_vec();
    let scaled = |column: &[f64]| rows.iter().map(|&&row| scale(column[row])).collect_vec();
    let (mut places, mut columns): (Vec<_>, Vec<_>) =
        numbers.iter().map(|one| (one.0, scaled(one.1))).unzip();
    let different = scaled(wanted).into_iter().map(f64::to_bits).unique().count();
    let allowed = rounding(&rows.iter().map(|&&row| wanted[row]).collect_vec(), scale);
    let fits = |columns: &[Vec<f64>]| unexplained(columns, scaled(wanted)) < allowed;
    if rows.len() < columns.len() + FEWEST_ROWS / 2 || different < 3 || !fits(&columns) {
        return None;
    }
    for index in (0..columns.len()).rev() {
        let column = columns.remove(index);
        match fits(&columns) {
            true => drop(places.remove(index)),
            false => columns.insert(index, column),
        }
    }
    Some(places)
}

/// The share of the values' variance, on this scale, that rounding them to their last digit can account for.
fn rounding(values: &[f64], scale: fn(f64) -> f64) -> f64 {
    let is_multiple =
        |step: &f64| values.iter().all(|value| (value / step - (value / step).round()).abs() < 1e-6);
    let step = [1.0, 0.1, 0.01, 0.001].into_iter().find(is_multiple).unwrap_or(0.0);
    let steps = values.iter().map(|&value| scale(value + step) - scale(value)).collect_vec();
    // Rounding adds a twelfth of the squared step, and this allows half as much again.
    let share = squares(&steps) / 8.0 / squares(&centred(values.iter().copied().map(scale).collect()));
    share.clamp(ROUNDING, COARSE_ROUNDING)
}

/// The share of the variance that least squares leaves, by Gram and Schmidt's method.
fn unexplained(columns: &[Vec<f64>], wanted: Vec<f64>) -> f64 {
    let mut basis: Vec<Vec<f64>> = Vec::new();
    let remainder = |column: Vec<f64>, basis: &[Vec<f64>]| {
        let mut rest = centred(column);
        let whole = squares(&rest);
        for axis in basis {
            let share = axis.iter().zip(&rest).map(|(a, b)| a * b).sum::<f64>() / squares(axis);
            rest.iter_mut().zip(axis).for_each(|(value, along)| *value -= share * along);
        }
        (squares(&rest) / whole, rest)
    };
    for column in columns {
        let (share, rest) = remainder(column.clone(), &basis);
        basis.extend((share > 1e-12).then_some(rest));
    }
    remainder(wanted, &basis).0
}

fn centred(mut values: Vec<f64>) -> Vec<f64> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter_mut().for_each(|value| *value -= mean);
    values
}

fn squares(values: &[f64]) -> f64 {
    values.iter().map(|value| value * value).sum()
}

/// Rows from all through the table.
fn sample(rows: usize) -> StepBy<Range<usize>> {
    (0..rows).step_by(rows.div_ceil(SAMPLE_ROWS).max(1))
}
