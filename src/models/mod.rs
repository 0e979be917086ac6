//! scikit-learn's models and transformers.

mod kind;
pub mod transformers;

pub use kind::{ArgumentValue, Configured, ModelKind, Predicts};

/// Declares each module, and gathers the models in its `KINDS`.
macro_rules! registry {
    ($($module:ident,)*) => {
        $(mod $module;)*

        pub fn registered() -> impl Iterator<Item = &'static ModelKind> {
            static FILES: &[&[ModelKind]] = &[$($module::KINDS),*];
            FILES.iter().copied().flatten()
        }
    };
}

registry! {
    ridge,
}
