//! `TimeSeriesSplit`: validation windows that end at the last row, each trained on rows before it.

use super::fold::Fold;
use super::refusal::there_are;
use crate::diagnostic::{Diagnostic, Result, counted, thousands};

pub struct Windows {
    pub rows: usize,
    pub max_train_size: Option<usize>,
    pub test_size: Option<usize>,
    pub gap: usize,
}

impl Windows {
    fn width(&self, n_splits: usize) -> usize {
        self.test_size.unwrap_or(self.rows / (n_splits + 1))
    }

    /// Whether every window has a row, and the first has a row to train on.
    pub fn fit(&self, n_splits: usize) -> bool {
        let width = self.width(n_splits);
        width > 0 && width.saturating_mul(n_splits).saturating_add(self.gap) < self.rows
    }

    pub fn folds(&self, n_splits: usize) -> Result<Vec<Fold>> {
        if !self.fit(n_splits) {
            return Err(self.refusal(n_splits));
        }
        let width = self.width(n_splits);
        // As in scikit-learn, a `max_train_size` of 0 sets no limit.
        let longest = self.max_train_size.filter(|&size| size > 0).unwrap_or(self.rows);
        let list = |start: usize, end: usize| (start as u32..end as u32).collect();
        let fold = |start: usize| {
            let train_end = start - self.gap;
            Fold::new(list(train_end.saturating_sub(longest), train_end), list(start, start + width))
        };
        Ok((self.rows - n_splits * width..self.rows).step_by(width).map(fold).collect())
    }

    fn refusal(&self, n_splits: usize) -> Diagnostic {
        if self.test_size == Some(0) {
            return Diagnostic::new("test_size=0 leaves nothing to validate on.")
                .hint("Use test_size=1 or more.");
        }
        let gap = if self.gap > 0 { format!(" and a gap of {}", thousands(self.gap)) } else { String::new() };
        let (folds, width) = (counted(n_splits, "fold"), counted(self.width(n_splits).max(1), "row"));
        Diagnostic::new(format!(
            "{folds} of {width}{gap} leave no earlier row to train on: {}.",
            there_are(self.rows)
        ))
        .hint("Lower n_splits, test_size or gap.")
    }
}
