//! Whether a numeric key is a percentage, which decides what `85`, `85%` and `0.85` each mean as its answer.

use itertools::Itertools;
use serde::Serialize;
use tsify::Tsify;

const PER_CENT: [&str; 9] =
    ["per cent", "percent", "per-cent", "prozent", "procent", "pour cent", "pourcent", "por cien", "porcent"];
/// None of these is ever above 1, unless it is in per cent.
const SHARES: [&str; 6] = ["accuracy", "recall", "precision", "error rate", "share", "proportion"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// `85%` is 0.85, and nothing else is.
    Plain,
    /// The key 85 stands for 85%.
    PerCent,
    /// The key was written as `85%`, and its value is 0.85.
    Share,
    /// A percentage is asked for, and the key is at most 1: 0.5 may stand for 50% or for 0.5%.
    ShareOrPerCent,
}

impl Unit {
    /// Of a key that was written without a sign. `is_scaled` is whether its formula has the number 100 in it.
    pub(super) fn implied(prompt: &str, key: f64, is_scaled: bool) -> Self {
        let prompt = prompt.to_lowercase().split_whitespace().join(" ");
        let (is_named, is_small) = (names_per_cent(&prompt), key.abs() <= 1.0);
        let is_count = prompt.rsplit_once("how many").is_some_and(|(_, counted)| !names_per_cent(counted));
        let is_about_shares = prompt.contains('%') || SHARES.iter().any(|word| prompt.contains(word));
        match (is_named, is_small) {
            _ if is_count => Self::Plain,
            (true, true) if !is_scaled => Self::ShareOrPerCent,
            (true, _) => Self::PerCent,
            (false, false) if is_about_shares && key.abs() <= 100.0 => Self::PerCent,
            (false, _) => Self::Plain,
        }
    }

    /// What an answer may mean, on the key's scale. `value` is 0.85 for `85%`.
    pub(super) fn readings(self, value: f64, has_sign: bool) -> Vec<f64> {
        match (self, has_sign) {
            (Self::Plain, _) | (Self::PerCent, false) | (Self::Share, true) => vec![value],
            (Self::PerCent, true) => vec![value * 100.0],
            (Self::Share | Self::ShareOrPerCent, false) => vec![value, value / 100.0],
            (Self::ShareOrPerCent, true) => vec![value, value * 100.0],
        }
    }
}

/// As a unit, as in "in per cent" or "(%)". In "20% of the rows", it is only part of a number.
fn names_per_cent(text: &str) -> bool {
    let mut places = PER_CENT.iter().chain(&["%"]).flat_map(|word| text.match_indices(word));
    places.any(|(at, _)| !text[..at].trim_end().ends_with(|last: char| last.is_ascii_digit()))
}
