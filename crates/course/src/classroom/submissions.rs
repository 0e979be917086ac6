//! Which of the codes in a text count: one for each student.

use super::code::{CodeError, Found, HandIn, find};
use super::versions::Versions;
use crate::lesson::Lesson;
use foldlab::limits;
use itertools::Itertools;
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq)]
pub struct Submission {
    pub line: usize,
    /// Of the quiz, where 0 is the newest.
    pub version: usize,
    pub hand_in: HandIn,
    /// Of the code.
    format: u8,
    context: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct RejectedCode {
    pub why: RejectionReason,
    pub line: usize,
    /// The code, with the text around it.
    pub context: String,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum RejectionReason {
    Duplicate,
    Replaced,
    OtherQuiz,
    Unreadable,
}

/// The hand-ins to mark, and the rest. `versions` has the newest first.
pub fn read_codes(versions: &[Lesson], text: &str) -> (Vec<Submission>, Vec<RejectedCode>) {
    select_submissions(&Versions::new(versions), text)
}

pub(super) fn select_submissions(versions: &Versions, text: &str) -> (Vec<Submission>, Vec<RejectedCode>) {
    let mut first_lines = BTreeMap::new();
    let sort = |Found { line, context, code }| {
        let left_out = |why, message| RejectedCode { why, line, context: String::clone(&context), message };
        let (format, contents) = code.map_err(|fault| left_out(RejectionReason::Unreadable, fault))?;
        let (version, hand_in) = HandIn::read(format, &contents, versions).map_err(|error| match error {
            CodeError::Version(format) => left_out(
                RejectionReason::Unreadable,
                format!("It is in version {format} of the format, which needs a newer foldlab."),
            ),
            CodeError::OtherQuiz { name } => left_out(
                RejectionReason::OtherQuiz,
                format!("{name} answered another quiz, or a version of this one that is not kept here."),
            ),
            CodeError::Corrupt => {
                left_out(RejectionReason::Unreadable, "It is mistyped: its contents make no sense.".into())
            }
        })?;
        if let Some(first) = first_lines.get(&contents) {
            let message = format!("{} has the same code on line {first}. It counts once.", hand_in.name);
            return Err(left_out(RejectionReason::Duplicate, message));
        }
        first_lines.insert(contents, line);
        Ok(Submission { line, version, hand_in, format, context })
    };
    let (valid, mut uncounted): (Vec<_>, Vec<_>) =
        find(text).take(limits::CODES).map(sort).partition_result();
    let (counted, replaced): (Vec<_>, Vec<_>) = latest(&valid).into_iter().partition_result();
    uncounted.extend(replaced);
    uncounted.sort_by_key(|code| code.line);
    (counted, uncounted)
}

/// Keeps each student's last code. Codes of format 1 are not numbered, so there the one lowest in the text is last.
fn latest(codes: &[Submission]) -> Vec<Result<Submission, RejectedCode>> {
    // A student keeps their seed until they start again.
    let student = |Submission { version, hand_in, .. }: &Submission| {
        (*version, hand_in.seed, hand_in.first_name.as_ref().unwrap_or(&hand_in.name).to_lowercase())
    };
    let in_order = (0..codes.len()).sorted_by_key(|&at| (codes[at].format, codes[at].hand_in.revision));
    let last: BTreeMap<_, _> = in_order.map(|at| (student(&codes[at]), at)).collect();
    let sort = |(at, code): (usize, &Submission)| match last[&student(code)] {
        last if last == at => Ok(code.clone()),
        last => Err(RejectedCode {
            why: RejectionReason::Replaced,
            line: code.line,
            context: code.context.clone(),
            message: format!(
                "{} handed in again. The code on line {} counts.",
                code.hand_in.name, codes[last].line
            ),
        }),
    };
    codes.iter().enumerate().map(sort).collect()
}
