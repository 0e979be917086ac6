//! The splitter that suits some rows. Defaults, suggested settings and fixes all take it from here.

use super::Splitter;

/// Enough at any size: more folds cost more, and hardly steady the estimate.
pub const DEFAULT_FOLDS: usize = 5;

impl Splitter {
    /// The number of folds for a splitter that replaces this one.
    pub fn folds_to_keep(&self) -> usize {
        self.n_splits().filter(|&folds| folds > 1).unwrap_or(DEFAULT_FOLDS)
    }
}

#[derive(Clone, Copy)]
pub struct Structure {
    pub rows: usize,
    /// The rows of the commonest class, if the target is classes.
    pub largest_class: Option<usize>,
    pub groups: Option<usize>,
    pub is_in_time: bool,
}

impl Structure {
    /// Follows the time, or else keeps groups whole, or else shuffles. With too few rows or groups, it has fewer folds.
    pub fn splitter(self, folds: usize, seed: u32) -> Splitter {
        let units =
            if self.is_in_time { self.rows.saturating_sub(1) } else { self.groups.unwrap_or(self.rows) };
        self.with_exactly(folds.min(units).max(2), seed)
    }

    /// The same kind of splitter, even if the rows or groups are too few for it.
    pub fn with_exactly(self, n_splits: usize, seed: u32) -> Splitter {
        let stratifies = self.largest_class.is_some_and(|rows| rows >= n_splits);
        match self.groups {
            _ if self.is_in_time => {
                Splitter::TimeSeriesSplit { n_splits, max_train_size: None, test_size: None, gap: 0 }
            }
            // With few groups, evening out the classes can leave a fold empty.
            Some(groups) if stratifies && groups >= 2 * n_splits => {
                Splitter::StratifiedGroupKFold { n_splits, shuffle: None }
            }
            Some(_) => Splitter::GroupKFold { n_splits, shuffle: None },
            None if stratifies => Splitter::StratifiedKFold { n_splits, shuffle: Some(seed) },
            None => Splitter::KFold { n_splits, shuffle: Some(seed) },
        }
    }
}
