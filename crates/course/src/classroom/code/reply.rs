//! One reply, in as few bits as its question allows.

use super::bits::{Reader, Writer, width};
use super::{number, settings};
use crate::quiz::{Question, QuestionKind, Reply};
use foldlab::diagnostic::counted;
use foldlab::limits;

/// An `Err` ends the sentence "The answer…".
pub fn write(bits: &mut Writer, question: &Question, seed: u32, reply: Option<&Reply>) -> Result<(), String> {
    bits.flag(reply.is_some());
    match (question.kind, reply) {
        (_, None) => {}
        (QuestionKind::Choice, Some(&Reply::Option(option))) if option < question.option_count() => {
            bits.fixed(option as u64, option_width(question));
        }
        (QuestionKind::Number, Some(Reply::Typed(typed))) => {
            number::write(bits, typed).ok_or("is not a number")?
        }
        (QuestionKind::Fix, Some(Reply::Settings(text))) if text.len() > limits::ANSWER_BYTES => {
            return Err(format!(
                "is too long: a code has room for {}",
                counted(limits::ANSWER_BYTES, "character")
            ));
        }
        (QuestionKind::Fix, Some(Reply::Settings(text))) => {
            settings::write(bits, &given(question, seed), text)
        }
        _ => return Err("does not fit the question".into()),
    }
    Ok(())
}

/// The outer `None` is a corrupt code, and the inner one a question that was skipped.
pub fn read(bits: &mut Reader, format: u8, question: &Question, seed: u32) -> Option<Option<Reply>> {
    if !bits.flag()? {
        return Some(None);
    }
    let reply = match question.kind {
        QuestionKind::Choice => {
            let option = bits.fixed(option_width(question))? as usize;
            (option < question.option_count()).then_some(Reply::Option(option))?
        }
        QuestionKind::Number if format == 1 => Reply::Number(number::read_value(bits)?),
        QuestionKind::Number => Reply::Typed(number::read(bits)?),
        QuestionKind::Fix => Reply::Settings(settings::read(bits, &given(question, seed))?),
    };
    Some(Some(reply))
}

fn option_width(question: &Question) -> usize {
    width(question.option_count().saturating_sub(1))
}

fn given(question: &Question, seed: u32) -> String {
    question.settings(question.variant(seed)).unwrap_or_default()
}
