//! Networks and their training. The only importer of Burn, and it knows nothing of settings or scores.

mod spec;

pub use spec::{Activation, Init, Optimizer, Part, Rule};
