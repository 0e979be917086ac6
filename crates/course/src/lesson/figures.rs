//! The `{{...}}` in a lesson's prose: numbers that come from a run.

use super::fences::{Kind, Layout, Lines, blanked};
use super::room::Room;
use crate::quiz::{Formula, Passage, Problem, Runs, Scope, Written, holes};
use foldlab::diagnostic::quoted;
use foldlab::settings;
use itertools::chain;
use std::ops::Range;

pub struct Figure {
    pub range: Range<usize>,
    line: usize,
    what: String,
    formula: Formula,
    /// Without one, the engine fills the number in.
    claim: Option<(String, Written)>,
    pub settings: Option<Passage>,
    /// Whether the settings are not a fence's as it stands, because of a `with` or a question's variables.
    is_changed: bool,
}

pub fn figures(markdown: &str, layout: &Layout, room: &mut Room) -> Vec<Result<Figure, Problem>> {
    let fences = layout.fences.iter().filter(|fence| fence.kind != Kind::Steps).map(|fence| &fence.range);
    let (prose, lines) =
        (blanked(markdown, chain!(fences, &layout.inline_code, &layout.comments)), Lines::new(markdown));
    holes(&prose)
        .map(|(range, inside)| Figure::read(inside, lines.at(range.start), range, layout, None, room))
        .collect()
}

/// A question's text with its written figures as plain numbers, so that asking it needs no run for them.
pub fn without_claims(text: &str) -> String {
    let (mut plain, mut done) = (String::new(), 0);
    for (range, inside) in holes(text) {
        if let Some(number) = claimed(inside) {
            plain.extend([&text[done..range.start], number]);
            done = range.end;
        }
    }
    plain + &text[done..]
}

/// The figures that `without_claims` takes out of a question, which is about `settings` if it has any.
pub fn claims(
    body: &Passage,
    settings: Option<&Passage>,
    layout: &Layout,
    room: &mut Room,
) -> Vec<Result<Figure, Problem>> {
    let (claims, lines) =
        (holes(&body.text).filter(|(_, inside)| claimed(inside).is_some()), Lines::new(&body.text));
    claims
        .map(|(range, inside)| {
            Figure::read(inside, body.line + lines.at(range.start) - 1, range, layout, settings, room)
        })
        .collect()
}

fn claimed(inside: &str) -> Option<&str> {
    let (what, number) = cut(cut(cut(inside, " with ").0, " in ").0, "=");
    Some(number.unwrap_or(what)).filter(|number| Written::read(number).is_some())
}

impl Figure {
    fn read(
        inside: &str,
        line: usize,
        range: Range<usize>,
        layout: &Layout,
        own: Option<&Passage>,
        room: &mut Room,
    ) -> Result<Self, Problem> {
        let (rest, changes) = cut(inside, " with ");
        let (rest, name) = cut(rest, " in ");
        let (what, claim) = match Written::read(rest) {
            Some(_) => (rest, Some(rest)),
            None => cut(rest, "="),
        };
        let read = |text: &str| {
            let mistake = || {
                Problem::new(
                    line,
                    format!(
                        "A figure is written {{{{accuracy = 0.98}}}}, and {} is no number.",
                        quoted(text)
                    ),
                )
            };
            Ok((text.into(), Written::read(text).ok_or_else(mistake)?))
        };
        let formula = match Written::read(what) {
            Some(number) => Formula::Number(number.value),
            None => Scope::formula(what, line, &[])?,
        };
        let settings = match name {
            Some(name) => Some(
                &layout
                    .named(name)
                    .ok_or_else(|| Problem::new(line, format!("No foldlab fence has name={name}.")))?
                    .body,
            ),
            None => own.or_else(|| Some(&layout.above(line).or_else(|| layout.below(line))?.body)),
        };
        room.take(settings.map_or(0, |settings| settings.text.len()))?;
        let settings = settings.map(|settings| match changes {
            Some(changes) => Passage::new(line, settings::overlay(&settings.text, changes)),
            None => settings.clone(),
        });
        let claim = claim.map(read).transpose()?;
        Ok(Self {
            range,
            line,
            what: what.into(),
            formula,
            claim,
            settings,
            is_changed: changes.is_some() || own.is_some(),
        })
    }

    /// What the reader sees.
    pub fn shown(&self, runs: &Runs) -> Result<String, Problem> {
        match &self.claim {
            Some((text, _)) => Ok(text.clone()),
            None => self.scope(runs).spell(&self.formula, self.line).map_err(|problem| self.placed(problem)),
        }
    }

    pub fn check(&self, runs: &Runs) -> Result<(), Problem> {
        let value =
            self.scope(runs).value(&self.formula, self.line).map_err(|problem| self.placed(problem))?;
        match &self.claim {
            Some((text, written)) if !written.stands_for(value) => Err(Problem::new(
                self.line,
                format!(
                    "The text says that {} is {text}, but the run gives {}.",
                    self.what,
                    written.spell(value)
                ),
            )),
            _ => Ok(()),
        }
    }

    fn scope<'a>(&self, runs: &'a Runs) -> Scope<'a> {
        Scope::new(Vec::new(), self.settings.clone(), runs)
    }

    /// Changed settings have no lines in the file but the figure's own.
    fn placed(&self, problem: Problem) -> Problem {
        if self.is_changed { Problem { line: self.line, ..problem } } else { problem }
    }
}

fn cut<'a>(text: &'a str, mark: &str) -> (&'a str, Option<&'a str>) {
    text.split_once(mark).map_or((text.trim(), None), |(before, after)| (before.trim(), Some(after.trim())))
}
