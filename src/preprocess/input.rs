//! A network's inputs: numbers filled and standardised, and one input for each level that training saw.

use super::scale::{Scale, mean, median};
use crate::data::{Features, Fill, Labels, Values};
const IMAGE_PIXELS: usize = 784;
use itertools::Itertools;

pub struct Inputs<'a> {
    all: All<'a>,
    /// Which of them `SelectKBest` left, rising.
    kept: Option<Vec<usize>>,
}

enum All<'a> {
    Points { width: usize, values: &'a [f32] },
    Pixels(&'a [u8]),
    Columns(Vec<Input<'a>>),
}

enum Input<'a> {
    Number {
        values: &'a [f64],
        fill: f64,
        scale: Scale,
    },
    /// 1 for the rows with this level, which may be `Labels::MISSING`.
    Level {
        codes: &'a [u32],
        level: u32,
    },
}

/// How many inputs `Inputs::fit` gives.
pub fn width(features: &Features, rows: &[u32]) -> usize {
    let of_column = |values: &Values| match values {
        Values::Numbers { .. } => 1,
        Values::Levels(labels) => levels_among(labels, rows).count(),
    };
    match features {
        Features::Points { width, .. } => *width,
        Features::Images(_) => IMAGE_PIXELS,
        Features::Columns(columns) => columns.iter().map(|column| of_column(&column.values)).sum(),
    }
}

impl<'a> Inputs<'a> {
    pub fn fit(features: &'a Features, images: &'a [u8], rows: &[u32]) -> Self {
        let of_column = |values: &'a Values| match values {
            Values::Numbers { values, fill } => vec![Input::number(values, *fill, rows)],
            Values::Levels(labels) => {
                levels_among(labels, rows).map(|level| Input::Level { codes: &labels.codes, level }).collect()
            }
        };
        let all = match features {
            Features::Points { width, values } => All::Points { width: *width, values },
            Features::Images(_) => All::Pixels(images),
            Features::Columns(columns) => {
                All::Columns(columns.iter().flat_map(|column| of_column(&column.values)).collect())
            }
        };
        Self { all, kept: None }
    }

    pub fn keep(&mut self, kept: Vec<usize>) {
        self.kept = Some(kept);
    }

    pub fn width(&self) -> usize {
        match (&self.kept, &self.all) {
            (Some(kept), _) => kept.len(),
            (None, All::Points { width, .. }) => *width,
            (None, All::Pixels(_)) => IMAGE_PIXELS,
            (None, All::Columns(inputs)) => inputs.len(),
        }
    }

    pub fn encode(&self, row: usize, out: &mut [f32]) {
        match &self.all {
            All::Points { width, values } => {
                self.write(&values[row * width..][..*width], out, |&value| value)
            }
            All::Pixels(bytes) => {
                self.write(&bytes[row * IMAGE_PIXELS..][..IMAGE_PIXELS], out, |&byte| f32::from(byte) / 255.0)
            }
            All::Columns(inputs) => self.write(inputs, out, |input| input.value(row)),
        }
    }

    pub fn encode_point(&self, point: &[f64], out: &mut [f32]) {
        for (index, out) in out.iter_mut().enumerate().take(self.width()) {
            let index = self.kept.as_ref().map_or(index, |kept| kept[index]);
            let value = point.get(index).copied().unwrap_or(f64::NAN);
            *out = match &self.all {
                All::Columns(inputs) => inputs[index].of_number(value),
                _ => value as f32,
            };
        }
    }

    fn write<T>(&self, all: &[T], out: &mut [f32], value: impl Fn(&T) -> f32) {
        match &self.kept {
            None => out.iter_mut().zip(all).for_each(|(out, input)| *out = value(input)),
            Some(kept) => out.iter_mut().zip(kept).for_each(|(out, &index)| *out = value(&all[index])),
        }
    }
}

impl<'a> Input<'a> {
    fn number(values: &'a [f64], fill: Fill, rows: &[u32]) -> Self {
        let mut seen = rows.iter().map(|&row| values[row as usize]).collect_vec();
        let fill = match fill {
            Fill::Mean => mean(&seen),
            Fill::Median => median(&seen),
            Fill::Value(value) => value,
        };
        if fill.is_nan() {
            // No training row has a value, so the network can make nothing of one.
            return Self::Number { values, fill: 0.0, scale: Scale::FLAT };
        }
        seen.iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = fill);
        Self::Number { values, fill, scale: Scale::fit(seen) }
    }

    fn value(&self, row: usize) -> f32 {
        match *self {
            Self::Number { values, .. } => self.of_number(values[row]),
            Self::Level { codes, level } => f32::from(codes[row] == level),
        }
    }

    fn of_number(&self, value: f64) -> f32 {
        match *self {
            Self::Number { fill, scale, .. } => scale.apply(if value.is_nan() { fill } else { value }),
            Self::Level { .. } => 0.0,
        }
    }
}

/// The levels that these rows have, in order, and last `Labels::MISSING` if one of them has none.
fn levels_among(labels: &Labels, rows: &[u32]) -> impl Iterator<Item = u32> {
    let count = labels.names.len();
    let mut seen = vec![false; count + 1];
    rows.iter().for_each(|&row| seen[(labels.codes[row as usize] as usize).min(count)] = true);
    seen.into_iter()
        .positions(|seen| seen)
        .map(move |level| if level == count { Labels::MISSING } else { level as u32 })
}
