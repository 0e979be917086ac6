//! What every score is computed from.

/// What some rows really are, beside what a model predicted for them.
#[derive(Clone, Debug, PartialEq)]
pub enum Predictions {
    /// `probabilities` holds `classes` numbers for each row.
    Classes {
        actual: Vec<u32>,
        probabilities: Vec<f64>,
        classes: usize,
    },
    Numbers {
        actual: Vec<f64>,
        predicted: Vec<f64>,
    },
}

impl Predictions {
    /// The number of rows.
    pub fn len(&self) -> usize {
        match self {
            Self::Classes { actual, .. } => actual.len(),
            Self::Numbers { actual, .. } => actual.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Makes room for so many more rows, since growing would take twice the memory.
    fn reserve(&mut self, rows: usize) {
        match self {
            Self::Classes { actual, probabilities, classes } => {
                actual.reserve_exact(rows);
                probabilities.reserve_exact(rows * *classes);
            }
            Self::Numbers { actual, predicted } => {
                actual.reserve_exact(rows);
                predicted.reserve_exact(rows);
            }
        }
    }

    /// Adds the rows of `other`, which must predict the same target.
    pub fn extend(&mut self, other: &Self) {
        match (self, other) {
            (
                Self::Classes { actual, probabilities, classes },
                Self::Classes { actual: more, probabilities: values, classes: theirs },
            ) if classes == theirs => {
                actual.extend(more);
                probabilities.extend(values);
            }
            (Self::Numbers { actual, predicted }, Self::Numbers { actual: more, predicted: values }) => {
                actual.extend(more);
                predicted.extend(values);
            }
            _ => unreachable!("the folds of a run share one target"),
        }
    }

    /// Each row's likeliest class, the first of any that tie. Empty for numbers.
    pub fn predicted_classes(&self) -> Vec<u32> {
        let Self::Classes { probabilities, classes, .. } = self else { return Vec::new() };
        let likeliest = |row: &[f64]| {
            (1..row.len()).fold(0, |best, class| if row[class] > row[best] { class } else { best })
        };
        probabilities.chunks_exact(*classes).map(|row| likeliest(row) as u32).collect()
    }

    /// The rows that are really of each class. Empty for numbers.
    pub fn class_sizes(&self) -> Vec<usize> {
        let Self::Classes { actual, classes, .. } = self else { return Vec::new() };
        let mut sizes = vec![0; *classes];
        actual.iter().for_each(|&class| sizes[class as usize] += 1);
        sizes
    }

    pub(super) fn is_finite(&self) -> bool {
        let (Self::Classes { probabilities: values, .. } | Self::Numbers { predicted: values, .. }) = self;
        values.iter().all(|value| value.is_finite())
    }
}

/// Counts of rows, as `[actual][predicted]`. Empty for numbers.
pub fn confusion(predictions: &Predictions) -> Vec<Vec<u32>> {
    let Predictions::Classes { actual, classes, .. } = predictions else { return Vec::new() };
    let mut counts = vec![vec![0; *classes]; *classes];
    for (&actual, predicted) in actual.iter().zip(predictions.predicted_classes()) {
        counts[actual as usize][predicted as usize] += 1;
    }
    counts
}

/// All the parts' rows together. `None` for no parts.
pub fn pool(parts: &[&Predictions]) -> Option<Predictions> {
    let (&first, rest) = parts.split_first()?;
    let mut pool = first.clone();
    pool.reserve(rest.iter().map(|part| part.len()).sum());
    rest.iter().for_each(|part| pool.extend(part));
    Some(pool)
}
