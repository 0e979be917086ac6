//! Each candidate's features, read once for all the candidates that name the same columns.

use super::memory;
use super::settings::{CandidateSettings, FTest, Settings};
use super::split_data::SplitData;
use crate::data::{ColumnChoice, Features};
use crate::diagnostic::{Diagnostic, Fix, Note, Result, Span, Spanned};
use itertools::Itertools;
use std::rc::Rc;

impl SplitData {
    /// One for each candidate, and what choosing them had to say.
    pub fn features(&self, settings: &Settings) -> Result<(Vec<Rc<Features>>, Vec<Note>)> {
        let candidates = &settings.candidates;
        let first_alike = |candidate: &CandidateSettings| {
            candidates.iter().take_while(|one| !is_alike(one, candidate)).count()
        };
        let firsts = candidates.iter().map(first_alike).collect_vec();
        let width = |&first: &usize| match &candidates[first].features {
            Some(chosen) => chosen.value.len(),
            None => self.dataset.column_names().len(),
        };
        memory::check_features(self, firsts.iter().unique().map(width).sum())
            .map_err(|mistake| mistake.at(settings.features_span(&candidates[0])))?;

        let (mut all, mut notes) = (Vec::<Rc<Features>>::new(), Vec::new());
        for (candidate, first) in candidates.iter().zip(firsts) {
            candidate.f_test.iter().try_for_each(|test| self.check_test(test))?;
            if let Some(shared) = all.get(first) {
                all.push(shared.clone());
                continue;
            }
            let chosen = candidate.features.as_ref().map(|features| &features.value[..]);
            let read = self.dataset.features(chosen);
            let (features, of_set) = read.map_err(|mistake| mistake.at(settings.features_span(candidate)))?;
            all.push(Rc::new(features));
            notes.extend(of_set);
        }
        Ok((all, notes))
    }

    /// The target decides the test, so Python would rank by another. For two classes, both rank alike.
    fn check_test(&self, test: &Spanned<FTest>) -> Result<()> {
        let (message, fitting) = match (test.value, self.class_names().len()) {
            (FTest::Classif, 0) => {
                ("f_classif compares classes, but the target is a number.", "f_regression")
            }
            (FTest::Regression, 3..) => {
                ("f_regression follows a number, but the target is classes.", "f_classif")
            }
            _ => return Ok(()),
        };
        let mistake = Diagnostic::new(message).hint(format!("Rank the inputs by {fitting}.")).at(test.span);
        let fix = test.span.map(|span| Fix::replace(format!("Use {fitting}"), span, fitting));
        Err(mistake.fix(fix))
    }
}

impl Settings {
    pub(super) fn features_span(&self, candidate: &CandidateSettings) -> Option<Span> {
        candidate.features.as_ref().map_or(self.data.source.span, |features| features.span)
    }
}

fn is_alike(one: &CandidateSettings, other: &CandidateSettings) -> bool {
    columns(one).eq(columns(other))
}

fn columns(candidate: &CandidateSettings) -> impl Iterator<Item = &ColumnChoice> {
    candidate.features.iter().flat_map(|features| &features.value).map(|column| &column.value)
}
