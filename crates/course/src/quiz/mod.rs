//! Questions, their variants, keys and marks. Fetches and trains nothing: it asks `Runs` for what it needs.

mod ask;
mod facts;
mod formula;
mod goals;
mod mark;
mod number;
mod problem;
pub(crate) mod prose;
mod question;
mod read;
mod revision;
mod runs;
mod scope;
mod sections;
mod slips;
mod unit;
mod variables;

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
