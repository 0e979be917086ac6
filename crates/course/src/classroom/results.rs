//! How a class did on one question.

use super::submissions::Submission;
use super::versions::{KeyMatch, QuestionIndex, Versions};
use crate::quiz::{Problem, Prose, Question, Reply, Runs};
use itertools::Itertools;
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct QuestionResults {
    /// `Q3`, or `Q3 (version 1)` for a question that the newest version no longer asks.
    pub name: String,
    /// With the numbers of the first variant, as are the options.
    pub prompt: Prose,
    pub varies: bool,
    /// 0 for a question that cannot be marked.
    pub points: u32,
    /// Set where the newest key has a mistake: what it is, and what was done.
    pub fault: Option<String>,
    pub right: usize,
    pub wrong: usize,
    pub skipped: usize,
    pub options: Vec<OptionCount>,
    /// The numbers or settings that were typed, the commonest first.
    pub typed: Vec<TypedCount>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct OptionCount {
    pub label: Prose,
    pub chosen: usize,
    /// `None` where it was right in some students' variants and wrong in others, or in the first.
    pub correct: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct TypedCount {
    pub text: String,
    pub correct: bool,
    pub names: Vec<String>,
}

/// One student's response to a question.
pub struct Response<'a> {
    pub student: &'a Submission,
    /// The question's place in the student's version.
    pub index: usize,
    pub fits: &'a [KeyMatch],
}

impl Response<'_> {
    pub fn reply(&self) -> Option<&Reply> {
        self.student.hand_in.replies[self.index].as_ref()
    }

    /// The variant, and the reply in the terms of the question at `key`, if that fits.
    fn for_key(&self, key: QuestionIndex, versions: &Versions) -> Option<(usize, Option<Reply>)> {
        let fit = self.fits.iter().find(|fit| fit.place == key)?;
        let asked = versions.question(QuestionIndex { version: self.student.version, index: self.index });
        let reply = self.reply().map(|reply| match reply {
            Reply::Option(option) => Reply::Option(fit.options[*option]),
            other => other.clone(),
        });
        Some((asked.variant(self.student.hand_in.seed), reply))
    }
}

impl QuestionResults {
    /// Also gives each response's mark, unless no key can. The responses all have `newest` as their first fit.
    pub(super) fn new(
        versions: &Versions,
        newest: QuestionIndex,
        responses: &[Response],
        runs: &Runs,
    ) -> (Self, Option<Vec<Option<bool>>>) {
        let name = match newest.version {
            0 => format!("Q{}", newest.index + 1),
            older => format!("Q{} (version {})", newest.index + 1, versions.quizzes.len() - older),
        };
        let mut mistake = None;
        for key in responses.iter().take(1).flat_map(|response| response.fits).map(|fit| fit.place) {
            let Some(replies) =
                responses.iter().map(|response| response.for_key(key, versions)).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            match Self::marked(versions.question(key), &replies, runs) {
                Ok((results, marks)) => {
                    let fault =
                        mistake.map(|mistake| format!("{name} is marked by an earlier key. {mistake}"));
                    return (Self { name, fault, typed: typed(responses, &marks), ..results }, Some(marks));
                }
                Err(Problem { line, message }) => {
                    mistake.get_or_insert(format!("Line {line}: {message}"));
                }
            }
        }
        let fault = mistake
            .map(|mistake| format!("{name} cannot be marked, and is left out of the scores. {mistake}"));
        (Self { name, fault, ..Self::default() }, None)
    }

    fn marked(
        question: &Question,
        replies: &[(usize, Option<Reply>)],
        runs: &Runs,
    ) -> Result<(Self, Vec<Option<bool>>), Problem> {
        // Students give few different answers, so each is marked once.
        let mut known = BTreeMap::new();
        let mut is_right = |variant: usize, reply: &Reply| {
            let mark = || question.is_right(variant, reply, runs);
            known.entry((variant, format!("{reply:?}"))).or_insert_with(mark).clone()
        };
        // Every reply is tried before any failure is passed on, so that all the runs are asked for at once.
        let marks =
            replies.iter().map(|(variant, reply)| Some(is_right(*variant, reply.as_ref()?))).collect_vec();
        let shown = question.word(0, runs)?;
        let marks: Vec<_> = marks.into_iter().map(Option::transpose).try_collect()?;

        let variants = replies.iter().map(|&(variant, _)| variant).chain([0]).sorted().dedup().collect_vec();
        let options = shown.options.into_iter().enumerate().map(|(option, label)| {
            let reply = Reply::Option(option);
            let correct =
                variants.iter().filter_map(|&variant| is_right(variant, &reply).ok()).all_equal_value();
            let chosen = replies.iter().filter(|(_, given)| given.as_ref() == Some(&reply)).count();
            OptionCount { label, chosen, correct: correct.ok() }
        });
        let count = |wanted: Option<bool>| marks.iter().filter(|&&mark| mark == wanted).count();
        let results = Self {
            prompt: shown.prompt,
            varies: question.variants() > 1,
            points: question.points,
            right: count(Some(true)),
            wrong: count(Some(false)),
            skipped: count(None),
            options: options.collect(),
            ..Self::default()
        };
        Ok((results, marks))
    }
}

fn typed(responses: &[Response], marks: &[Option<bool>]) -> Vec<TypedCount> {
    let mut names = BTreeMap::<_, Vec<_>>::new();
    for (response, mark) in responses.iter().zip(marks) {
        if let Some(answer) = response.reply().and_then(Reply::text).zip(*mark) {
            names.entry(answer).or_default().push(response.student.hand_in.name.clone());
        }
    }
    let all = names.into_iter().map(|((text, correct), names)| TypedCount { text, correct, names });
    all.sorted_by_key(|typed| std::cmp::Reverse(typed.names.len())).collect()
}
