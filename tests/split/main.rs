//! The splitters: scikit-learn's recorded folds, what must hold of any split, and the refusals.

mod properties;
mod recorded;
mod refusals;
