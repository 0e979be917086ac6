//! A quiz as it is now and as it was handed out. A code is read by the version that it was made for, and each of
//! its answers is marked by the newest key that fits the question.

use crate::lesson::Lesson;
use crate::quiz::{Question, QuestionContent, digest};
use itertools::{Itertools, chain};

/// The length of a quiz's id.
pub const QUIZ_BITS: usize = 20;

/// A question, by its version and its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct QuestionIndex {
    pub index: usize,
    /// 0 is the newest.
    pub version: usize,
}

/// A question whose key fits another's answers.
pub struct KeyMatch {
    pub place: QuestionIndex,
    /// Where each of the other's options stands in this one.
    pub options: Vec<usize>,
}

pub struct Versions<'a> {
    pub quizzes: &'a [Lesson],
    ids: Vec<u32>,
    asked: Vec<Vec<QuestionContent<'a>>>,
}

impl<'a> Versions<'a> {
    /// `quizzes` has the newest first.
    pub fn new(quizzes: &'a [Lesson]) -> Self {
        let asked =
            quizzes.iter().map(|quiz| quiz.questions.iter().map(QuestionContent::new).collect()).collect();
        Self { quizzes, ids: quizzes.iter().map(quiz_id).collect(), asked }
    }

    /// The oldest version that a code with this id can be for, so that every later key is tried.
    pub fn with_id(&self, id: u32) -> Option<usize> {
        self.ids.iter().rposition(|&known| known == id)
    }

    pub fn question(&self, QuestionIndex { version, index }: QuestionIndex) -> &'a Question {
        &self.quizzes[version].questions[index]
    }

    /// The questions that ask the same as this one, newest first, and last of all itself.
    pub fn fits(&self, place: QuestionIndex) -> Vec<KeyMatch> {
        let (siblings, own) = (&self.asked[place.version], &self.asked[place.version][place.index]);
        let in_version = |version: usize| {
            let questions = self.asked[version].iter().enumerate();
            // A question that is still there under its own id is no rewording of its neighbour.
            let is_free =
                |id: &str| id == own.question.id || siblings.iter().all(|one| one.question.id != id);
            let fits =
                questions.filter(|(_, other)| is_free(&other.question.id)).filter_map(|(index, other)| {
                    Some(KeyMatch { place: QuestionIndex { version, index }, options: own.places_in(other)? })
                });
            let fits = fits.min_set_by_key(|fit| self.question(fit.place).id != own.question.id);
            let is_shared = |fit: &KeyMatch| {
                let other = &self.asked[version][fit.place.index];
                other.question.id != own.question.id
                    && siblings.iter().filter(|one| one.places_in(other).is_some()).count() > 1
            };
            fits.into_iter().exactly_one().ok().filter(|fit| !is_shared(fit))
        };
        let itself = KeyMatch { place, options: (0..own.question.option_count()).collect() };
        (0..place.version).filter_map(in_version).chain([itself]).collect()
    }
}

/// Changes with the first title and with what the questions ask, and not with a key or feedback, which may be corrected
/// after the class.
pub fn quiz_id(quiz: &Lesson) -> u32 {
    let asked = quiz.questions.iter().flat_map(|question| QuestionContent::new(question).variants().to_vec());
    digest(&chain!([digest(&quiz.first_title), quiz.fingerprint()], asked).join(" ")) % (1 << QUIZ_BITS)
}
