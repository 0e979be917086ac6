//! A class's codes, marked.

use super::code::find;
use super::results::{QuestionResults, Response};
use super::submissions::{RejectedCode, Submission, select_submissions};
use super::versions::{QuestionIndex, Versions};
use crate::lesson::Lesson;
use crate::quiz::{Reply, Runs};
use foldlab::diagnostic::{Diagnostic, thousands};
use foldlab::limits;
use foldlab::sheet::Sheet;
use itertools::{Itertools, chain};
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Gradebook {
    /// In the order of their codes.
    pub students: Vec<Student>,
    /// Each question that some student was asked, once however many versions ask it.
    pub questions: Vec<QuestionResults>,
    /// Every code, or attempt at one, that has no line among the students.
    pub uncounted: Vec<RejectedCode>,
    /// The most that any student could get.
    pub out_of: u32,
    /// With each score scaled to `out_of`.
    pub mean: Option<f64>,
    pub csv: String,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Student {
    pub name: String,
    /// Where the code is in the text.
    pub line: usize,
    /// Of the quiz, where 0 is the newest.
    pub version: usize,
    pub score: u32,
    pub out_of: u32,
    /// One for each of the gradebook's questions.
    pub marks: Vec<MarkStatus>,
    /// For each of those, the number that was typed.
    pub typed: Vec<Option<String>>,
    /// Set where other students have the same name. All are marked: only the teacher knows who is who.
    pub note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum MarkStatus {
    Right,
    Wrong,
    Skipped,
    /// The student's version did not ask it, or it cannot be marked.
    LeftOut,
}

impl Gradebook {
    /// How many codes, valid or not, `text` holds. Refuses more than a page can mark.
    pub fn count_codes(text: &str) -> Result<usize, Diagnostic> {
        let refuse = |message: String| Err(Diagnostic::new(message).hint("Mark one class at a time."));
        if text.len() > limits::CODE_TEXT_BYTES {
            return refuse(format!(
                "This is over {} MB, too much to search for codes.",
                limits::CODE_TEXT_BYTES >> 20
            ));
        }
        match find(text).take(limits::CODES + 1).count() {
            count @ ..=limits::CODES => Ok(count),
            _ => refuse(format!("There are more than {} codes here.", thousands(limits::CODES))),
        }
    }

    /// Marks the codes in `text`, which `count_codes` has passed. `versions` are the quiz's, the newest first.
    pub fn new(versions: &[Lesson], text: &str, runs: &Runs) -> Self {
        let versions = Versions::new(versions);
        let (class, uncounted) = select_submissions(&versions, text);
        let fits_of = |version: usize| {
            let places =
                (0..versions.quizzes[version].questions.len()).map(|index| QuestionIndex { version, index });
            (version, places.map(|place| versions.fits(place)).collect_vec())
        };
        let fits: BTreeMap<_, _> = class.iter().map(|code| code.version).unique().map(fits_of).collect();
        let mut columns = BTreeMap::<QuestionIndex, (Vec<usize>, Vec<Response>)>::new();
        for (row, student) in class.iter().enumerate() {
            for (index, fits) in fits[&student.version].iter().enumerate() {
                let (rows, responses) = columns.entry(fits[0].place).or_default();
                rows.push(row);
                responses.push(Response { student, index, fits });
            }
        }

        let student = |(code, note)| Student::new(code, columns.len(), note);
        let mut students = class.iter().zip(same_name_notes(&class)).map(student).collect_vec();
        let mut questions = Vec::new();
        for (column, (&newest, (rows, responses))) in columns.iter().enumerate() {
            let (results, marks) = QuestionResults::new(&versions, newest, responses, runs);
            for (at, (&row, response)) in rows.iter().zip(responses).enumerate() {
                let number = response.reply().filter(|reply| !matches!(reply, Reply::Settings(_)));
                students[row].typed[column] = number.and_then(Reply::text);
                if let Some(marks) = &marks {
                    students[row].mark(column, marks[at], results.points);
                }
            }
            questions.push(results);
        }
        let out_of = students.iter().map(|student| student.out_of).max().unwrap_or(0);
        let scaled =
            |one: &Student| f64::from(one.score) * (f64::from(out_of) / f64::from(one.out_of.max(1)));
        let mean =
            (!students.is_empty()).then(|| students.iter().map(scaled).sum::<f64>() / students.len() as f64);
        let csv = csv(&students, &questions);
        Self { students, questions, uncounted, out_of, mean, csv }
    }
}

impl Student {
    fn new(
        Submission { line, version, hand_in, .. }: &Submission,
        questions: usize,
        note: Option<String>,
    ) -> Self {
        let (marks, typed) = (vec![MarkStatus::LeftOut; questions], vec![None; questions]);
        Self {
            name: hand_in.name.clone(),
            line: *line,
            version: *version,
            score: 0,
            out_of: 0,
            marks,
            typed,
            note,
        }
    }

    fn mark(&mut self, question: usize, is_right: Option<bool>, points: u32) {
        self.out_of += points;
        self.score += if is_right == Some(true) { points } else { 0 };
        self.marks[question] = match is_right {
            Some(true) => MarkStatus::Right,
            Some(false) => MarkStatus::Wrong,
            None => MarkStatus::Skipped,
        };
    }
}

/// A note for each hand-in that shares its name with others.
fn same_name_notes(class: &[Submission]) -> Vec<Option<String>> {
    let mut by_name = BTreeMap::<String, Vec<usize>>::new();
    for (index, code) in class.iter().enumerate() {
        by_name.entry(code.hand_in.name.to_lowercase()).or_default().push(index);
    }
    let mut notes = vec![None; class.len()];
    for same in by_name.values().filter(|same| same.len() > 1) {
        for (&index, place) in same.iter().zip(1..) {
            notes[index] = Some(format!(
                "Code {place} of {} under this name: a second attempt, or another student",
                same.len()
            ));
        }
    }
    notes
}

fn csv(students: &[Student], questions: &[QuestionResults]) -> String {
    let names = questions.iter().map(|question| question.name.clone());
    let header = ["Name", "Score", "Out of", "Percent"].map(String::from);
    let mut sheet = Sheet::quoted(chain!(header, names, ["Note".into()]));
    for Student { name, score, out_of, marks, note, .. } in students {
        let percent = (1000.0 * f64::from(*score) / f64::from((*out_of).max(1))).round() / 10.0;
        let points = marks.iter().zip(questions).map(|(mark, question)| match mark {
            MarkStatus::Right => question.points.to_string(),
            MarkStatus::Wrong => "0".into(),
            MarkStatus::Skipped | MarkStatus::LeftOut => String::new(),
        });
        let totals = [name.clone(), score.to_string(), out_of.to_string(), percent.to_string()];
        sheet.add(chain!(totals, points, [note.clone().unwrap_or_default()]));
    }
    // Without the byte-order mark, Excel misreads every accent.
    sheet.finish_marked()
}
