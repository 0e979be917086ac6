//! The settings, checked against the data.

use super::{CandidateSettings, Settings, SplitData};
use crate::data::{Features, Files, Shape, Target};
use crate::diagnostic::{Diagnostic, Fix, Note, Result, counted, thousands};
use crate::limits;
use crate::neural::Architecture;
use crate::neural::fused::Layout;
use crate::preprocess::Spec;
use crate::split::Fold;
use crate::stats::{Predictions, Scoring};
use itertools::Itertools;
use std::rc::Rc;

pub struct Plan {
    pub settings: Settings,
    pub data: SplitData,
    /// Empty without a model.
    pub candidates: Vec<Candidate>,
    /// For a nested run, the rounds within each round.
    pub inner_folds: Option<Vec<Vec<Fold>>>,
    pub scoring: Vec<Scoring>,
    /// What reading the data and choosing its features had to say.
    pub notes: Vec<Note>,
}

pub struct Candidate {
    pub settings: CandidateSettings,
    /// Shared by the candidates that name the same columns.
    pub features: Rc<Features>,
    /// As wide as the widest round.
    pub architecture: Architecture,
    pub network: Layout,
    /// The fewest and the most inputs that its features give a round, before any are selected.
    widths: (usize, usize),
}

impl Plan {
    pub fn new(settings: Settings, files: &Files) -> Result<Self> {
        let data = SplitData::new(&settings, files)?;
        let notes = [&settings.notes[..], &data.dataset.notes].concat();
        let mut plan = Self { settings, data, candidates: vec![], inner_folds: None, scoring: vec![], notes };
        if plan.settings.candidates.iter().all(|recipe| recipe.model.is_none()) {
            return Ok(plan);
        }
        plan.data.check_target(&plan.settings)?;
        plan.scoring = plan.data.scoring(&plan.settings)?;
        plan.notes.extend(plan.positive_class_note());
        plan.inner_folds = plan.cut_inner_folds()?;
        let (features, notes) = plan.data.features(&plan.settings)?;
        plan.notes.extend(notes);
        for (recipe, features) in plan.settings.candidates.clone().into_iter().zip(features) {
            plan.candidates.push(plan.candidate(recipe, features)?);
        }
        let cv = plan.settings.folds_span();
        plan.check_memory().map_err(|mistake| mistake.at(cv))?;
        Ok(plan)
    }

    /// `None` for a regression.
    pub fn class_count(&self) -> Option<usize> {
        self.data.classes().map(|classes| classes.names.len())
    }

    /// Each candidate's.
    pub fn features(&self) -> Vec<Rc<Features>> {
        self.candidates.iter().map(|candidate| candidate.features.clone()).collect()
    }

    pub fn spec<'a>(&'a self, candidate: &'a Candidate, images: &'a [u8]) -> Spec<'a> {
        let select = candidate.settings.select.as_ref().map(|select| select.value);
        Spec { features: &candidate.features, images, target: &self.data.dataset.target, select }
    }

    /// Sets what a model said of `rows` (each class's probability, or a number) beside the truth.
    pub fn predictions(&self, rows: &[u32], said: Vec<f64>) -> Predictions {
        let rows = rows.iter().map(|&row| row as usize);
        match &self.data.dataset.target {
            Target::Classes(labels) => Predictions::Classes {
                actual: rows.map(|row| labels.codes[row]).collect(),
                probabilities: said,
                classes: labels.names.len(),
            },
            Target::Numbers(numbers) => {
                Predictions::Numbers { actual: rows.map(|row| numbers[row]).collect(), predicted: said }
            }
            Target::None => Predictions::Numbers { actual: Vec::new(), predicted: Vec::new() },
        }
    }

    /// The position of the best of some scores by the first metric. A tie, to rounding, goes to the earlier.
    pub fn best(&self, scores: &[Option<f64>]) -> usize {
        let sign = if self.scoring[0].higher_is_better() { 1.0 } else { -1.0 };
        let merits =
            scores.iter().map(|score| score.map_or(f64::NEG_INFINITY, |x| (sign * x * 1e12).round()));
        merits.position_min_by(|a, b| b.partial_cmp(a).unwrap_or(std::cmp::Ordering::Equal)).unwrap_or(0)
    }

    fn cut_inner_folds(&self) -> Result<Option<Vec<Vec<Fold>>>> {
        let Some(inner_cv) = &self.settings.inner_cv else { return Ok(None) };
        let (mut count, mut listed) = (0, 0u64);
        let cut = |round: &Fold| {
            let inner = self.data.split_within(&inner_cv.value, &round.train)?;
            inner_cv.value.check_sides(&inner, "inner_cv")?;
            count += inner.len();
            listed += inner.len() as u64 * round.train.len() as u64;
            let most = match () {
                () if count > limits::INNER_ROUNDS => counted(limits::INNER_ROUNDS, "round"),
                () if listed > limits::LISTED_ROWS as u64 => counted(limits::LISTED_ROWS, "listed row"),
                () => return Ok(inner),
            };
            Err(Diagnostic::too_large(format!("The inner rounds go past the limit of {most}."))
                .hint("Use fewer folds in cv or in inner_cv."))
        };
        let rounds: Result<_> = self.data.folds.iter().map(cut).collect();
        rounds.map(Some).map_err(|mistake| mistake.at(inner_cv.span))
    }

    fn candidate(&self, recipe: CandidateSettings, features: Rc<Features>) -> Result<Candidate> {
        let model = recipe.network()?;
        let widths =
            self.widths(&features).map_err(|mistake| mistake.at(self.settings.features_span(&recipe)))?;
        let kept = recipe.select.as_ref().map_or(usize::MAX, |select| select.value.k);
        let (least, most) = (widths.0.min(kept), widths.1.min(kept));
        if least != most && !self.settings.fresh_model.value {
            return Err(Diagnostic::new(format!(
                "Weights cannot pass between rounds of {least} and {most} inputs."
            ))
            .hint("The rounds differ because a rare category is missing from some of their training rows.")
            .at(self.settings.fresh_model.span));
        }
        let input = match &*features {
            Features::Images(images) if recipe.select.is_none() => images.shape,
            _ => Shape::Flat(most),
        };
        let architecture =
            Architecture::for_folds(model.value, input, least, self.class_count()).map_err(|mistake| {
                // A layer's text may stand for several candidates, which a fix would flatten.
                if self.settings.candidates.len() == 1 { mistake } else { mistake.without_fixes() }
                    .at(model.span)
            })?;
        architecture.check_size(model.value)?;
        let network = Layout::of(&architecture).unwrap_or_else(|| {
            Layout::new(
                vec![crate::neural::fused::Dense::new(1, 1, crate::neural::Init::Torch, vec![])],
                architecture.loss,
            )
        });
        let span = model.span;
        let candidate = Candidate { settings: recipe, features, architecture, network, widths };
        self.check_batch(&candidate).map_err(|mistake| mistake.at(span))?;
        Ok(candidate)
    }

    fn widths(&self, features: &Rc<Features>) -> Result<(usize, usize)> {
        if let Some(twin) = self.candidates.iter().find(|other| Rc::ptr_eq(&other.features, features)) {
            return Ok(twin.widths);
        }
        let spec = Spec { features, images: &[], target: &self.data.dataset.target, select: None };
        let rounds = self.data.folds.iter().chain(self.inner_folds.iter().flatten().flatten());
        let mut widths = rounds.map(|round| spec.width(&round.train));
        widths.fold_ok((usize::MAX, 0), |(least, most), one| (least.min(one), most.max(one)))
    }

    fn check_batch(&self, candidate: &Candidate) -> Result<()> {
        let most_rows = self.data.folds.iter().map(|round| round.train.len()).max().unwrap_or(0);
        let batch = candidate.settings.batch(most_rows);
        if batch as f64 * candidate.record_floats() <= limits::BATCH_VALUES as f64 {
            return Ok(());
        }
        let (batch, most) = (thousands(batch), counted(limits::BATCH_VALUES, "value"));
        Err(Diagnostic::too_large(format!(
            "A batch of {batch} rows in this model is past the limit of {most}."
        ))
        .hint("Train on smaller batches.")
        .fix(Fix::set("Use batches of 128", "batch_size", "128")))
    }
}
