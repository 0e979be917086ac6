//! Questions, their variants, keys and marks. Fetches and trains nothing: it asks `Runs` for what it needs.

#[cfg(feature = "course")]
mod ask;
mod exercise;
#[cfg(feature = "course")]
mod facts;
#[cfg(feature = "course")]
mod formula;
#[cfg(feature = "course")]
mod goals;
#[cfg(feature = "course")]
mod mark;
#[cfg(feature = "course")]
mod number;
#[cfg(feature = "course")]
mod problem;
#[cfg(feature = "course")]
pub(crate) mod prose;
#[cfg(feature = "course")]
mod question;
#[cfg(feature = "course")]
mod read;
#[cfg(feature = "course")]
mod revision;
#[cfg(feature = "course")]
mod runs;
#[cfg(feature = "course")]
mod scope;
#[cfg(feature = "course")]
mod sections;
#[cfg(feature = "course")]
mod slips;
#[cfg(feature = "course")]
mod unit;
#[cfg(feature = "course")]
mod variables;

pub use exercise::{Answer, Exercise};

#[cfg(feature = "course")]
pub use {
    ask::{Asked, AskedOption, Wording},
    mark::{Mark, Reply},
    number::{NumberKey, read_number},
    problem::Problem,
    prose::Prose,
    question::{Question, QuestionKind},
    runs::{Job, Runs},
    unit::Unit,
};
#[cfg(feature = "course")]
pub(crate) use {
    facts::Facts,
    formula::Formula,
    number::Written,
    problem::Passage,
    question::digest,
    revision::Asking,
    scope::{Scope, holes},
    sections::fence,
    slips::outside_questions,
};
