//! One variant of a question, filled in and with its key worked out.

use super::formula::{Formula, ROUNDING};
use super::number::NumberKey;
use super::problem::{Excerpt, Problem};
use super::prose::Prose;
use super::question::{NumberRule, Question, QuestionKind, Tolerance};
use super::runs::Runs;
use super::scope::Scope;
use super::unit::Unit;
use itertools::{Itertools, izip};
use serde::Serialize;
use tsify::Tsify;

/// A key that is worked out, and is not whole, is to be met to two decimals.
const TWO_DECIMALS: f64 = 0.005;

/// What a student sees before answering.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Wording {
    pub prompt: Prose,
    pub settings: Option<String>,
    pub options: Vec<Prose>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Asked {
    pub id: String,
    pub kind: QuestionKind,
    pub predict: bool,
    pub points: u32,
    pub variant: usize,
    pub prompt: Prose,
    /// To show with the question; to hand over after a prediction; or to be fixed.
    pub settings: Option<String>,
    /// In the author's order, for every student. Empty unless the kind is `Choice`.
    pub options: Vec<AskedOption>,
    pub key: Option<NumberKey>,
    /// Empty if the author gave none.
    pub explanation: Prose,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct AskedOption {
    pub label: Prose,
    pub correct: bool,
    pub feedback: Prose,
}

impl Question {
    /// Needs a run only where the wording itself quotes one.
    pub fn word(&self, variant: usize, runs: &Runs) -> Result<Wording, Problem> {
        let scope = self.scope(variant, runs)?;
        let labels = self.options.iter().map(|option| Ok(Prose::label(&scope.fill(&option.label)?)));
        Ok(Wording {
            prompt: Prose::new(&paragraphs(&self.prompt, &scope)?),
            options: labels.collect::<Result<_, Problem>>()?,
            settings: scope.settings.map(|settings| settings.text),
        })
    }

    pub fn ask(&self, variant: usize, runs: &Runs) -> Result<Asked, Problem> {
        let (scope, wording) = (self.scope(variant, runs)?, self.word(variant, runs)?);
        let mut options = Vec::new();
        for (option, label, correct) in izip!(&self.options, wording.options, self.right_options(&scope)?) {
            options.push(AskedOption {
                label,
                correct,
                feedback: Prose::new(&scope.fill(&option.feedback)?),
            });
        }
        Ok(Asked {
            id: self.id.clone(),
            kind: self.kind,
            predict: self.predict,
            points: self.points,
            variant,
            options,
            key: self.answer.as_ref().map(|answer| answer.key(&scope, &wording.prompt.text)).transpose()?,
            prompt: wording.prompt,
            explanation: Prose::new(&paragraphs(&self.explanation, &scope)?),
            settings: wording.settings,
        })
    }

    /// Where a variant makes a wrong option read the same as a right one, it is right too.
    pub(super) fn right_options(&self, scope: &Scope) -> Result<Vec<bool>, Problem> {
        let (mut labels, mut right) = (Vec::new(), Vec::new());
        for option in &self.options {
            let label = scope.fill(&option.label)?;
            if scope.value(&option.is_right, option.label.line)? != 0.0 {
                right.push(label.clone());
            }
            labels.push(label);
        }
        if right.is_empty() && !labels.is_empty() {
            return Err(Problem::new(self.line, "This question has no key: no option's condition holds."));
        }
        Ok(labels.iter().map(|label| right.contains(label)).collect())
    }
}

impl NumberRule {
    pub fn key(&self, scope: &Scope, prompt: &str) -> Result<NumberKey, Problem> {
        let value = scope.value(&self.key, self.line)?;
        let is_whole = (value - value.round()).abs() < ROUNDING && !scope.trains_for(&self.key);
        let tolerance = match &self.tolerance {
            Some(Tolerance { size, is_percent: true }) => scope.value(size, self.line)? * value / 100.0,
            Some(Tolerance { size, .. }) => scope.value(size, self.line)?,
            None if is_whole || matches!(self.key, Formula::Number(_)) => 0.0,
            None => TWO_DECIMALS,
        };
        let (value, tolerance) = (if is_whole { value.round() } else { value }, tolerance.abs());
        Ok(match self.has_sign {
            true => NumberKey { value: value / 100.0, tolerance: tolerance / 100.0, unit: Unit::Share },
            false => {
                NumberKey { value, tolerance, unit: Unit::implied(prompt, value, self.key.has_number(100.0)) }
            }
        })
    }
}

pub fn paragraphs(excerpts: &[Excerpt], scope: &Scope) -> Result<String, Problem> {
    excerpts.iter().map(|excerpt| scope.fill(excerpt)).process_results(|mut filled| filled.join("\n\n"))
}
