//! One reply, in as few bits as its question allows.

use super::bits::{Reader, Writer, width};
use super::settings;
use crate::diagnostic::counted;
use crate::limits;
use crate::quiz::{Question, QuestionKind, Reply};

/// An `Err` ends the sentence "The answer…".
pub fn write(bits: &mut Writer, question: &Question, seed: u32, reply: Option<&Reply>) -> Result<(), String> {
    bits.flag(reply.is_some());
    match (question.kind, reply) {
        (_, None) => {}
        (QuestionKind::Choice, Some(&Reply::Option(option))) if option < question.option_count() => {
            bits.fixed(option as u64, option_width(question));
        }
        (QuestionKind::Number, Some(&Reply::Number(number))) => {
            let (digits, exponent) = decimal(number.abs()).ok_or("is not a number")?;
            bits.flag(number < 0.0);
            bits.number(digits);
            bits.flag(exponent < 0);
            bits.number(exponent.unsigned_abs());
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

/// The outer `None` is a garbled code, and the inner one a question that was skipped.
pub fn read(bits: &mut Reader, question: &Question, seed: u32) -> Option<Option<Reply>> {
    if !bits.flag()? {
        return Some(None);
    }
    let reply = match question.kind {
        QuestionKind::Choice => {
            let option = bits.fixed(option_width(question))? as usize;
            (option < question.option_count()).then_some(Reply::Option(option))?
        }
        QuestionKind::Number => {
            let mut signed = || Some(format!("{}{}", if bits.flag()? { "-" } else { "" }, bits.number()?));
            let number: f64 = format!("{}e{}", signed()?, signed()?).parse().ok()?;
            number.is_finite().then_some(Reply::Number(number))?
        }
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

/// The fewest digits that give `number` exactly, and their power of ten. People type few.
fn decimal(number: f64) -> Option<(u64, i64)> {
    let written = format!("{number:e}");
    let (digits, exponent) = written.split_once('e')?;
    let digits = digits.replace('.', "");
    Some((digits.parse().ok()?, exponent.parse::<i64>().ok()? + 1 - digits.len() as i64))
}
