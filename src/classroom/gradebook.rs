//! A class's codes, marked.

use super::code::{Found, HandIn, Refusal, find, quiz_id};
use super::tally::Tally;
use crate::diagnostic::{Diagnostic, thousands};
use crate::lesson::Lesson;
use crate::limits;
use crate::quiz::{Problem, Runs};
use crate::sheet::Sheet;
use itertools::{Itertools, chain};
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Gradebook {
    /// In the order of their codes.
    pub students: Vec<Student>,
    pub questions: Vec<Tally>,
    /// Every code, or attempt at one, that has no line among the students.
    pub uncounted: Vec<Uncounted>,
    pub out_of: u32,
    pub mean: Option<f64>,
    pub csv: String,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Student {
    pub name: String,
    /// Where the code is in the text.
    pub line: usize,
    pub score: u32,
    /// Whether each answer is right, if there is one.
    pub marks: Vec<Option<bool>>,
    /// Set where other codes bear the same name. All are marked: only the teacher knows who is who.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Uncounted {
    pub why: Why,
    pub line: usize,
    /// The code, with the text around it.
    pub context: String,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    Duplicate,
    OtherQuiz,
    Unreadable,
}

impl Gradebook {
    /// How many codes, sound or not, `text` holds. Refuses more than a page can mark.
    pub fn count_codes(text: &str) -> Result<usize, Diagnostic> {
        let refusal = |message: String| Err(Diagnostic::new(message).hint("Mark one class at a time."));
        if text.len() > limits::CODE_TEXT_BYTES {
            return refusal(format!(
                "This is over {} MB, too much to search for codes.",
                limits::CODE_TEXT_BYTES >> 20
            ));
        }
        match find(text).take(limits::CODES + 1).count() {
            count @ ..=limits::CODES => Ok(count),
            _ => refusal(format!("There are more than {} codes here.", thousands(limits::CODES))),
        }
    }

    /// Marks the codes in `text`, which `count_codes` has passed. An `Err` is the quiz's fault.
    pub fn new(quiz: &Lesson, text: &str, runs: &Runs) -> Result<Self, Problem> {
        let (counted, uncounted) = read_codes(quiz, text);
        let (lines, hand_ins): (Vec<_>, Vec<_>) = counted.into_iter().unzip();
        // Every question is tried before any failure is passed on, so that all the runs are asked for at once.
        let marked =
            (0..quiz.questions.len()).map(|index| Tally::new(quiz, index, &hand_ins, runs)).collect_vec();
        let (questions, marks): (Vec<_>, Vec<_>) = marked.into_iter().process_results(|all| all.unzip())?;

        let student = |(index, note): (usize, Option<String>)| {
            let marks = marks.iter().map(|column| column[index]).collect_vec();
            let right = questions.iter().zip(&marks).filter(|(_, mark)| **mark == Some(true));
            let score = total(right.map(|(question, _)| question.points));
            Student { name: hand_ins[index].name.clone(), line: lines[index], score, marks, note }
        };
        let students = namesakes(&hand_ins).into_iter().enumerate().map(student).collect_vec();
        let out_of = total(questions.iter().map(|question| question.points));
        let sum: f64 = students.iter().map(|student| f64::from(student.score)).sum();
        let mean = (!students.is_empty()).then(|| sum / students.len() as f64);
        let csv = csv(&students, &questions, out_of);
        Ok(Self { students, questions, uncounted, out_of, mean, csv })
    }
}

fn total(points: impl Iterator<Item = u32>) -> u32 {
    points.fold(0, u32::saturating_add)
}

/// The hand-ins to mark, each with its line, and the rest.
pub fn read_codes(quiz: &Lesson, text: &str) -> (Vec<(usize, HandIn)>, Vec<Uncounted>) {
    let (id, mut first_lines) = (quiz_id(quiz), BTreeMap::new());
    let sort = |Found { line, context, code }| {
        let left_out = |why, message| Uncounted { why, line, context: String::clone(&context), message };
        let (version, contents) = code.map_err(|fault| left_out(Why::Unreadable, fault))?;
        let hand_in = HandIn::read(version, &contents, quiz, id).map_err(|refusal| match refusal {
            Refusal::Version(version) => left_out(
                Why::Unreadable,
                format!("It is in version {version} of the format, which needs a newer foldlab."),
            ),
            Refusal::OtherQuiz { name } => left_out(
                Why::OtherQuiz,
                format!("{name} answered another quiz, or this one before its questions were changed."),
            ),
            Refusal::Garbled => {
                left_out(Why::Unreadable, "It is mistyped: its contents make no sense.".into())
            }
        })?;
        if let Some(first) = first_lines.get(&contents) {
            let message = format!("{} has the same code on line {first}. It counts once.", hand_in.name);
            return Err(left_out(Why::Duplicate, message));
        }
        first_lines.insert(contents, line);
        Ok((line, hand_in))
    };
    find(text).take(limits::CODES).map(sort).partition_result()
}

/// A note for each hand-in that shares its name with others.
fn namesakes(hand_ins: &[HandIn]) -> Vec<Option<String>> {
    let mut by_name = BTreeMap::<String, Vec<usize>>::new();
    for (index, hand_in) in hand_ins.iter().enumerate() {
        by_name.entry(hand_in.name.to_lowercase()).or_default().push(index);
    }
    let mut notes = vec![None; hand_ins.len()];
    for same in by_name.values().filter(|same| same.len() > 1) {
        // A student keeps their seed until they start afresh.
        let is_one_student = same.iter().map(|&index| hand_ins[index].seed).all_equal();
        let cause = if is_one_student { "answers changed" } else { "a fresh start, or a namesake" };
        for (place, &index) in same.iter().enumerate() {
            notes[index] = Some(format!("Code {} of {} under this name: {cause}", place + 1, same.len()));
        }
    }
    notes
}

fn csv(students: &[Student], questions: &[Tally], out_of: u32) -> String {
    let numbers = (1..=questions.len()).map(|number| format!("Q{number}"));
    let header = ["Name", "Score", "Out of", "Percent"].map(String::from);
    let mut sheet = Sheet::quoted(chain!(header, numbers, ["Note".into()]));
    for Student { name, score, marks, note, .. } in students {
        let percent = (1000.0 * f64::from(*score) / f64::from(out_of.max(1))).round() / 10.0;
        let points = marks.iter().zip(questions).map(|(mark, question)| {
            mark.map(|is_right| (question.points * u32::from(is_right)).to_string()).unwrap_or_default()
        });
        let totals = [name.clone(), score.to_string(), out_of.to_string(), percent.to_string()];
        sheet.add(chain!(totals, points, [note.clone().unwrap_or_default()]));
    }
    // Without the byte-order mark, Excel misreads every accent.
    format!("\u{feff}{}", sheet.finish())
}
