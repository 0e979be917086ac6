//! How a class did on one question.

use super::code::HandIn;
use crate::lesson::Lesson;
use crate::quiz::{Problem, Prose, Reply, Runs};
use itertools::Itertools;
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Tally {
    /// With the numbers of the first variant, as are the options.
    pub prompt: Prose,
    pub varies: bool,
    pub points: u32,
    pub right: usize,
    pub wrong: usize,
    pub skipped: usize,
    pub options: Vec<OptionTally>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct OptionTally {
    pub label: Prose,
    pub chosen: usize,
    /// `None` where it was right in some students' variants and wrong in others.
    pub correct: Option<bool>,
}

impl Tally {
    /// Also gives each student's mark.
    pub(super) fn new(
        quiz: &Lesson,
        index: usize,
        class: &[HandIn],
        runs: &Runs,
    ) -> Result<(Self, Vec<Option<bool>>), Problem> {
        let question = &quiz.questions[index];
        // Students give few different answers, so each is marked once.
        let mut known = BTreeMap::new();
        let mut is_right = |variant: usize, reply: &Reply| {
            let mark = || question.is_right(variant, reply, runs);
            known.entry((variant, format!("{reply:?}"))).or_insert_with(mark).clone()
        };
        let replies = class.iter().map(|student| (question.variant(student.seed), &student.replies[index]));
        let marks =
            replies.clone().map(|(variant, reply)| Some(is_right(variant, reply.as_ref()?))).collect_vec();
        let shown = question.ask(0, runs)?;
        let marks: Vec<_> = marks.into_iter().map(Option::transpose).try_collect()?;

        let variants = replies.clone().filter(|(_, reply)| reply.is_some()).map(|(variant, _)| variant);
        let variants = variants.sorted().dedup().collect_vec();
        let options = shown.options.into_iter().enumerate().map(|(option, shown)| {
            let reply = Reply::Option(option);
            let keys: Vec<_> = variants.iter().map(|&variant| is_right(variant, &reply)).try_collect()?;
            let correct = keys.iter().all_equal().then(|| keys.first().copied().unwrap_or(shown.correct));
            let chosen = replies.clone().filter(|(_, given)| given.as_ref() == Some(&reply)).count();
            Ok::<_, Problem>(OptionTally { label: shown.label, chosen, correct })
        });
        let count = |wanted: Option<bool>| marks.iter().filter(|&&mark| mark == wanted).count();
        let tally = Self {
            prompt: shown.prompt,
            varies: question.variants() > 1,
            points: question.points,
            right: count(Some(true)),
            wrong: count(Some(false)),
            skipped: count(None),
            options: options.try_collect()?,
        };
        Ok((tally, marks))
    }
}
