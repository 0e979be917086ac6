//! What a table means where the settings do not say: its groups, its time, the kind of its target and its features.
//! The page and the command both get their defaults here. Each decision is told in a note, or else asked.

mod features;
mod groups;
mod missing_codes;
mod resemblance;
mod roles;
mod target;
mod time;

pub use features::DefaultFeatures;
pub use missing_codes::check_far_values;
pub use roles::{RoleOrigin, Roles, no_groups, no_time};
pub use target::target_reading;
