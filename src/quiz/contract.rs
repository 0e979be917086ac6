#![allow(unused)]
use crate::data::Files;
use crate::experiment::Outcome;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Something wrong with a lesson, at a line counted from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Problem {
    pub line: usize,
    pub message: String,
}

/// What the engine has found out about settings. Asking for what it has not yet found out gives a stand-in
/// `Problem` and notes the job as wanted: the caller does the wanted jobs, and asks again.
#[derive(Default)]
pub struct Runs {}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
pub struct Job {
    pub settings: String,
    pub trains: bool,
}

impl Runs {
    /// Repeats `ask` until it wants nothing more. Trains only with the `cpu` feature. For native callers.
    pub fn settle<T>(&mut self, files: &Files, ask: impl Fn(&Runs) -> T) -> T {
        ask(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum QuestionKind {
    Choice,
    Number,
    Fix,
}

#[derive(Clone, Debug)]
pub struct Question {
    /// Unique in its lesson. Unchanged by moving the question, or by correcting its key or feedback.
    pub id: String,
    pub line: usize,
    pub kind: QuestionKind,
    pub predict: bool,
    pub points: u32,
}

impl Question {
    /// At least 1, and at most `limits::VARIANTS`.
    pub fn variants(&self) -> usize {
        1
    }
    /// The variant of the student who has this seed. Seed 0 has variant 0.
    pub fn variant(&self, seed: u32) -> usize {
        0
    }
    pub fn option_count(&self) -> usize {
        0
    }
    /// The settings that a variant is about. Needs no run.
    pub fn settings(&self, variant: usize) -> Option<String> {
        None
    }
    pub fn ask(&self, variant: usize, runs: &Runs) -> Result<Asked, Problem> {
        todo!()
    }
    /// An `Err` is the question's fault. A reply of the wrong kind, or broken settings, is merely wrong.
    pub fn mark(&self, variant: usize, reply: &Reply, runs: &Runs) -> Result<Mark, Problem> {
        todo!()
    }
    /// As `mark`, without writing the feedback: for marking a whole class.
    pub fn is_right(&self, variant: usize, reply: &Reply, runs: &Runs) -> Result<bool, Problem> {
        todo!()
    }
}

/// Markdown, rendered both ways. The HTML is safe to insert. A lone paragraph has no `<p>` around it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct Prose {
    pub html: String,
    pub text: String,
}

/// One variant of a question, with its key.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Asked {
    pub id: String,
    pub kind: QuestionKind,
    pub predict: bool,
    pub points: u32,
    pub variant: usize,
    pub prompt: Prose,
    /// To show with the question; to hand over after a prediction; or to be fixed.
    pub settings: Option<String>,
    /// In the author's order, for every student. Empty unless the kind is `Choice`.
    pub options: Vec<AskedOption>,
    pub key: Option<NumberKey>,
    /// Empty if the author gave none.
    pub explanation: Prose,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct AskedOption {
    pub label: Prose,
    pub correct: bool,
    pub feedback: Prose,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct NumberKey {
    pub value: f64,
    pub tolerance: f64,
}

/// A student's answer: `{ option: 2 }`, `{ number: 0.5 }` or `{ settings: "..." }`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Reply {
    Option(usize),
    Number(f64),
    Settings(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Mark {
    pub correct: bool,
    /// On this reply, and then the question's explanation. It does not start with "Correct" or the like.
    pub feedback: Prose,
}

/// Reads a number as people type it: `0.5`, `0,5`, `1,200`, `50%`, `1/2`, `−3`.
pub fn read_number(typed: &str) -> Option<f64> {
    None
}
