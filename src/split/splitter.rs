//! The splitters' parameters, under scikit-learn's names.

/// `shuffle` holds the seed when the splitter shuffles.
#[derive(Clone, Debug, PartialEq)]
pub enum Splitter {
    KFold { n_splits: usize, shuffle: Option<u32> },
    StratifiedKFold { n_splits: usize, shuffle: Option<u32> },
    GroupKFold { n_splits: usize, shuffle: Option<u32> },
    StratifiedGroupKFold { n_splits: usize, shuffle: Option<u32> },
    RepeatedKFold { n_splits: usize, n_repeats: usize, seed: u32 },
    RepeatedStratifiedKFold { n_splits: usize, n_repeats: usize, seed: u32 },
    ShuffleSplit { n_splits: usize, test_size: Option<Size>, train_size: Option<Size>, seed: u32 },
    StratifiedShuffleSplit { n_splits: usize, test_size: Option<Size>, train_size: Option<Size>, seed: u32 },
    GroupShuffleSplit { n_splits: usize, test_size: Option<Size>, train_size: Option<Size>, seed: u32 },
    LeaveOneOut,
    LeavePOut { p: usize },
    LeaveOneGroupOut,
    LeavePGroupsOut { n_groups: usize },
    PredefinedSplit { test_fold: Vec<i64> },
    TimeSeriesSplit { n_splits: usize, max_train_size: Option<usize>, test_size: Option<usize>, gap: usize },
}

/// A `test_size` or `train_size`: Python's `int` counts rows, and its `float` is a share of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Count(usize),
    Share(f64),
}
