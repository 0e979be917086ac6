//! Questions whose answers are counted from the real splitter.

mod exercise;

pub use exercise::{Answer, Exercise};
