//! Trains a plan's rounds on one device. Start reading at `cross_validate`.

mod bench;
mod cross_validate;
mod epochs;
mod progress;
mod stacks;

pub use bench::Bench;
pub use progress::Event;
