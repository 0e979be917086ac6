//! Places in a lesson's file, and what is wrong there.

use serde::Serialize;
use tsify::Tsify;

/// Something wrong with a lesson, at a line counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Tsify)]
pub struct Problem {
    pub line: usize,
    pub message: String,
}

impl Problem {
    pub fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

/// Some of a lesson's text, and the line that it starts on.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    pub line: usize,
    pub text: String,
}

impl Excerpt {
    pub fn new(line: usize, text: impl Into<String>) -> Self {
        Self { line, text: text.into() }
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::new(self.line, message)
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.line + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}
