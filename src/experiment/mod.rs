//! Settings become a plan, the plan's rounds are trained, and their outcomes become a report.

mod settings;

pub use settings::{DeviceWish, Recipe, Settings};
