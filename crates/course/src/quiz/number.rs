//! Numbers as people write and read them.

use super::formula::ROUNDING;
use super::unit::Unit;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct NumberKey {
    pub value: f64,
    pub tolerance: f64,
    pub unit: Unit,
}

impl NumberKey {
    pub fn accepts(self, typed: &str) -> bool {
        read_number(typed)
            .is_some_and(|value| self.accepts_value(value, typed.trim_end().ends_with(['%', '％'])))
    }

    /// `value` is 0.85 for `85%`.
    pub(super) fn accepts_value(self, value: f64, has_sign: bool) -> bool {
        let is_near = |reading: f64| (reading - self.value).abs() <= self.tolerance + ROUNDING;
        self.unit.readings(value, has_sign).into_iter().any(is_near)
    }

    /// The keys for a system whose students can type no per cent sign.
    pub fn without_sign(self) -> Vec<Self> {
        let in_per_cent =
            Self { value: self.value * 100.0, tolerance: self.tolerance * 100.0, unit: Unit::PerCent };
        match self.unit {
            Unit::Plain | Unit::PerCent => vec![self],
            Unit::Share | Unit::ShareOrPerCent => vec![self, in_per_cent],
        }
    }
}

/// A number in a text, which stands for all that round to it.
#[derive(Clone, Copy, Debug)]
pub struct WrittenNumber {
    pub value: f64,
    places: usize,
    is_percent: bool,
}

impl WrittenNumber {
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim().replace('−', "-").replace('％', "%");
        let digits = text.strip_suffix('%').map_or(&text[..], str::trim_end);
        let is_percent = digits.len() < text.len();
        let digits = if has_thousands(digits) { digits.replace(',', "") } else { digits.replace(',', ".") };
        let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit() || b"+-.".contains(&byte));
        let value = digits.parse().ok().filter(|value: &f64| is_plain && value.is_finite())?;
        let places = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len()).min(15);
        Some(Self { value: if is_percent { value / 100.0 } else { value }, places, is_percent })
    }

    pub fn stands_for(self, value: f64) -> bool {
        let places = self.places + if self.is_percent { 2 } else { 0 };
        (value - self.value).abs() <= 0.5 * libm::exp10(-(places as f64)) + ROUNDING
    }

    /// Another number, written in the same way.
    pub fn spell(self, value: f64) -> String {
        let places = self.places;
        if self.is_percent { format!("{:.places$}%", 100.0 * value) } else { format!("{value:.places$}") }
    }
}

/// `1,200.5`, but not `0,125` or `1,5`.
fn has_thousands(digits: &str) -> bool {
    let whole = digits.split('.').next().unwrap_or_default().trim_start_matches(['-', '+']);
    whole.split_once(',').is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.split(',').all(|group| group.len() == 3)
    })
}

/// Reads a number as people type it: `0.5`, `0,5`, `1,200`, `50%`, `1/2`, `−3`, `1e-3`.
pub fn read_number(typed: &str) -> Option<f64> {
    let read = |text: &str| {
        WrittenNumber::read(text).map(|written| written.value).or_else(|| text.trim().parse().ok())
    };
    let number = match typed.split_once('/') {
        Some((above, below)) => read(above)? / read(below)?,
        None => read(typed)?,
    };
    number.is_finite().then_some(number)
}

/// Three decimals at most, or as many as a small number needs, with no trailing zeros.
pub fn spell(number: f64) -> String {
    let places = if number.abs() < 0.01 { 6 } else { 3 };
    match format!("{number:.places$}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        spelled => spelled.into(),
    }
}
