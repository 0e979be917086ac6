//! scikit-learn's models and transformers.

pub mod transformers;
