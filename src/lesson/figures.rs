//! The `{{...}}` in a lesson's prose: numbers that come from a run.

use super::fences::{Kind, Layout, Lines, blanked};
use crate::diagnostic::quoted;
use crate::lang;
use crate::quiz::{Formula, Passage, Problem, Runs, Scope, Written, holes};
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
    /// Whether a `with` makes the settings differ from their fence's.
    is_changed: bool,
}

pub fn figures(markdown: &str, layout: &Layout) -> Vec<Result<Figure, Problem>> {
    let fences = layout.fences.iter().filter(|fence| fence.kind != Kind::Steps).map(|fence| &fence.range);
    let (prose, lines) =
        (blanked(markdown, chain!(fences, &layout.inline_code, &layout.comments)), Lines::new(markdown));
    holes(&prose).map(|(range, inside)| Figure::read(inside, lines.at(range.start), range, layout)).collect()
}

impl Figure {
    fn read(inside: &str, line: usize, range: Range<usize>, layout: &Layout) -> Result<Self, Problem> {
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
        let fence = match name {
            Some(name) => Some(
                layout
                    .named(name)
                    .ok_or_else(|| Problem::new(line, format!("No foldlab fence has name={name}.")))?,
            ),
            None => layout.above(line).or_else(|| layout.below(line)),
        };
        let settings = fence.map(|fence| match changes {
            Some(changes) => Passage::new(line, lang::overlay(&fence.body.text, changes)),
            None => fence.body.clone(),
        });
        let claim = claim.map(read).transpose()?;
        Ok(Self { range, line, what: what.into(), formula, claim, settings, is_changed: changes.is_some() })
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
        Scope { variables: Vec::new(), settings: self.settings.clone(), runs }
    }

    /// Changed settings have no lines in the file but the figure's own.
    fn placed(&self, problem: Problem) -> Problem {
        if self.is_changed { Problem { line: self.line, ..problem } } else { problem }
    }
}

fn cut<'a>(text: &'a str, mark: &str) -> (&'a str, Option<&'a str>) {
    text.split_once(mark).map_or((text.trim(), None), |(before, after)| (before.trim(), Some(after.trim())))
}
