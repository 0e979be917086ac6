//! The predictions and the scores as CSV.

use super::results::Results;
use crate::sheet::Sheet;
use crate::stats::{Predictions, Summary};
use itertools::{Itertools, chain};

impl Results<'_> {
    /// One line for each time that a row validated.
    pub fn predictions_csv(&self) -> String {
        let (plan, dataset) = (self.plan, &self.plan.folds.dataset);
        let classes = plan.folds.classes().map_or(&[][..], |classes| &classes.names);
        let file_row = dataset.file_rows.as_ref().map(|_| "row_in_file");
        let header = chain!(self.candidate_header(), ["fold", "row"], file_row, ["actual", "predicted"]);
        let mut sheet =
            Sheet::new(chain!(header.map(String::from), classes.iter().map(|name| format!("p({name})"))));
        for entry in &self.entries {
            let Some((rows, pool)) = entry.out_of_fold(plan) else { continue };
            let guesses = pool.predicted_classes();
            for (index, &(round, row)) in rows.iter().enumerate() {
                let answer = match &pool {
                    Predictions::Numbers { actual, predicted } => {
                        vec![number(actual[index]), number(predicted[index])]
                    }
                    Predictions::Classes { actual, probabilities, classes: count } => {
                        let named =
                            [actual[index], guesses[index]].map(|class| classes[class as usize].clone());
                        chain!(named, probabilities[index * count..][..*count].iter().copied().map(number))
                            .collect()
                    }
                };
                let label = self.candidate_cell(entry.outcomes[round].fold.candidate);
                let file_row = dataset.file_rows.as_ref().map(|numbers| numbers[row as usize].to_string());
                sheet.add(chain!(label, [(round + 1).to_string(), row.to_string()], file_row, answer));
            }
        }
        sheet.finish()
    }

    /// One line for each fold, then one for each figure of the summary.
    pub fn scores_csv(&self) -> String {
        type Figure = fn(&Summary) -> Option<f64>;
        let figures: [(&str, Figure); 6] = [
            ("mean", |summary| summary.mean),
            ("std", |summary| summary.std),
            ("interval_low", |summary| Some(summary.interval.as_ref()?.low)),
            ("interval_high", |summary| Some(summary.interval.as_ref()?.high)),
            ("baseline", |summary| summary.baseline),
            ("pooled", |summary| summary.pooled),
        ];
        let metrics = self.plan.scoring.iter().map(|scoring| scoring.name()).collect_vec();
        let header = chain!(self.candidate_header(), ["fold", "n_train", "n_validation"]).map(String::from);
        let mut sheet = Sheet::new(chain!(header, metrics.clone()));
        for (index, entry) in self.entries.iter().enumerate() {
            for fold in entry.outcomes.iter().map(|outcome| &outcome.fold) {
                let sizes = [fold.round + 1, fold.n_train, fold.n_validation].map(|count| count.to_string());
                let scores = metrics.iter().map(|metric| fold.scores[metric].map(number).unwrap_or_default());
                sheet.add(chain!(self.candidate_cell(fold.candidate), sizes, scores));
            }
            // A nested run's summary belongs to no one candidate.
            let label = self
                .candidate_cell(index)
                .map(|label| if self.entries.len() > 1 { label } else { String::new() });
            for (name, figure) in figures {
                let values =
                    entry.summaries.iter().map(|summary| figure(summary).map(number).unwrap_or_default());
                sheet.add(chain!(label.clone(), [name, "", ""].map(String::from), values));
            }
        }
        sheet.finish()
    }

    fn candidate_header(&self) -> Option<&'static str> {
        (self.plan.candidates.len() > 1).then_some("candidate")
    }

    fn candidate_cell(&self, candidate: usize) -> Option<String> {
        self.candidate_header().map(|_| self.plan.candidates[candidate].recipe.label.clone())
    }
}

/// `Debug` turns to an exponent where `Display` would print dozens of zeros.
fn number(value: f64) -> String {
    format!("{value:?}")
}
