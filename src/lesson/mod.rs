//! A lesson's Markdown, as questions, as HTML, and held against its runs.
#![allow(unused)]

use crate::quiz::{Problem, Question, Runs};
use serde::Serialize;
use tsify::Tsify;

pub struct Lesson {
    /// Plain text. Empty without a heading.
    pub title: String,
    pub questions: Vec<Question>,
}

/// A lesson, ready to be put into a page.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Rendered {
    pub title: String,
    pub description: String,
    /// What goes inside `<main>`.
    pub html: String,
    pub questions: Vec<Listed>,
    /// The files that its settings read, bundled ones and MNIST's parts included.
    pub tables: Vec<Named>,
    /// Its local images, as paths from its folder. Each is in the HTML as `<img src="PATH"`, percent-encoded.
    pub images: Vec<Named>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Listed {
    pub id: String,
    pub kind: crate::quiz::QuestionKind,
    pub points: u32,
    pub variants: usize,
    pub line: usize,
    pub source: String,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Named {
    pub name: String,
    pub line: usize,
}

impl Lesson {
    /// Finds every mistake that needs no run.
    pub fn parse(markdown: &str) -> Result<Self, Vec<Problem>> {
        todo!()
    }
    /// Shows each question as the student with this seed gets it.
    pub fn render(&self, seed: u32, runs: &Runs) -> Result<Rendered, Vec<Problem>> {
        todo!()
    }
    /// Changes when the questions' ids, order, kinds or variants do, and not with a key, feedback or prose.
    pub fn fingerprint(&self) -> u32 {
        0
    }
}

/// Every problem, in the order of the lines.
pub fn check(markdown: &str, runs: &Runs) -> Vec<Problem> {
    todo!()
}
