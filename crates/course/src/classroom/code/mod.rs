//! What a student hands in, as a short code. It holds, bit by bit: which quiz it is for, the student's seed,
//! their name, from version 2 on what it replaces, and a reply to each question.

mod bits;
mod find;
mod frame;
mod name;
mod number;
mod reply;
mod settings;
mod symbols;

pub use find::{Found, find};

use super::versions::{QUIZ_BITS, Versions, quiz_id};
use crate::lesson::Lesson;
use crate::quiz::Reply;
use bits::{Reader, Writer};
use foldlab::diagnostic::{Diagnostic, Result, counted, thousands};
use foldlab::limits;
use itertools::Itertools;
use serde::Deserialize;
use tsify::Tsify;

const SEED_BITS: usize = 12;
/// A student's seed is below this.
pub const SEEDS: u32 = 1 << SEED_BITS;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Tsify)]
#[tsify(missing_as_null)]
pub struct HandIn {
    pub name: String,
    /// Decides which variant of each question the student got.
    pub seed: u32,
    /// How many codes the student got before this one.
    #[serde(default)]
    pub revision: u32,
    /// The name on the first of those, if it was another.
    #[serde(default)]
    pub first_name: Option<String>,
    /// One for each question, in order.
    pub replies: Vec<Option<Reply>>,
}

/// Why a code with a valid checksum cannot be read.
pub enum CodeError {
    Version(u8),
    OtherQuiz { name: String },
    Corrupt,
}

impl HandIn {
    pub fn code(&self, quiz: &Lesson) -> Result<String> {
        let name = checked_name(&self.name)?;
        if self.seed >= SEEDS || self.replies.len() != quiz.questions.len() {
            return Err(Diagnostic::new("These answers are not for this quiz."));
        }
        let mut bits = Writer::default();
        bits.fixed(quiz_id(quiz).into(), QUIZ_BITS);
        bits.fixed(self.seed.into(), SEED_BITS);
        name::write(&mut bits, &name);
        bits.flag(self.revision > 0);
        if self.revision > 0 {
            bits.number(self.revision.into());
            let first = self.first_name.as_deref().and_then(|first| checked_name(first).ok());
            name::write(&mut bits, &first.filter(|first| *first != name).unwrap_or_default());
        }
        for (index, (question, reply)) in quiz.questions.iter().zip(&self.replies).enumerate() {
            reply::write(&mut bits, question, self.seed, reply.as_ref())
                .map_err(|fault| Diagnostic::new(format!("The answer to question {} {fault}.", index + 1)))?;
        }
        frame::wrap(&bits.symbols()).ok_or_else(|| {
            Diagnostic::new("These answers are too long to fit in a code.")
                .hint("Take out any comments and lines that you added to the settings and do not need.")
        })
    }

    /// Also gives the version of the quiz that it answers.
    pub(super) fn read(
        format: u8,
        contents: &[u8],
        versions: &Versions,
    ) -> std::result::Result<(usize, Self), CodeError> {
        if !(1..=frame::VERSION).contains(&format) {
            return Err(CodeError::Version(format));
        }
        let mut bits = Reader::new(contents);
        let mut head =
            || Some((bits.fixed(QUIZ_BITS)?, bits.fixed(SEED_BITS)? as u32, name::read(&mut bits)?));
        let (claimed, seed, name) = head().ok_or(CodeError::Corrupt)?;
        let name = checked_name(&name).map_err(|_| CodeError::Corrupt)?;
        let Some(version) = versions.with_id(claimed as u32) else {
            return Err(CodeError::OtherQuiz { name });
        };
        let mut replaced = || match format > 1 && bits.flag()? {
            true => Some((u32::try_from(bits.number()?).ok()?, checked_name(&name::read(&mut bits)?).ok())),
            false => Some((0, None)),
        };
        let (revision, first_name) = replaced().ok_or(CodeError::Corrupt)?;
        let questions = versions.quizzes[version].questions.iter();
        let replies = questions.map(|question| reply::read(&mut bits, format, question, seed)).collect();
        // A typo in the length moves the checksum, which might then hold by chance. This cannot.
        let replies =
            Option::filter(replies, |_| bits.is_at_padding(frame::GROUP)).ok_or(CodeError::Corrupt)?;
        Ok((version, Self { name, seed, revision, first_name, replies }))
    }
}

/// On one line, and without the characters that would turn the text around it backwards.
fn checked_name(typed: &str) -> Result<String> {
    let is_hidden = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let name = typed.replace(is_hidden, " ").split_whitespace().join(" ");
    match name.chars().count() {
        0 => {
            Err(Diagnostic::new("Your teacher needs to know whose answers these are.")
                .hint("Type your name."))
        }
        length if length > limits::NAME_LETTERS => Err(Diagnostic::new(format!(
            "This name has {}, and a code has room for {}.",
            counted(length, "character"),
            thousands(limits::NAME_LETTERS)
        ))
        .hint("Shorten it.")),
        _ => Ok(name),
    }
}
