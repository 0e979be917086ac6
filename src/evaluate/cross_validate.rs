//! Cross-validation itself.

use crate::diagnostic::Result;
use crate::estimator::{Estimator, FitContext, Model, TrainingSet};
use crate::metrics::Predictions;
use crate::split::Fold;
use futures_util::Stream;

/// What one fold gives. Every score is computed from `predictions`, which is `None` if training diverged.
pub struct FoldEvaluation {
    pub model: Box<dyn Model>,
    pub predictions: Option<Predictions>,
}

/// Gives each fold's result, in order, as soon as it is known.
pub fn cross_validate<'a>(
    estimator: &'a dyn Estimator,
    data: &'a TrainingSet,
    folds: &'a [Fold],
    context: &'a FitContext,
) -> impl Stream<Item = Result<FoldEvaluation>> + 'a {
    // For each fold:
    context.map_folds(folds, move |fold, context| async move {
        // 1. Hold out its validation rows.
        let (training, validation) = data.split(fold);
        // 2. Fit a new model to the other rows.
        let model = estimator.fit(&training, &context).await?;
        // 3. Predict the rows that the model has not seen.
        let predicted = model.predict(&validation.samples).await?;
        // 4. Compare the predictions with the true values.
        let predictions = validation.compare(predicted);
        Ok(FoldEvaluation { model, predictions })
    })
}
