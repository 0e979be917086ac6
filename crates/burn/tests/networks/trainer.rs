//! What the autodiff backend promises besides PyTorch's numbers.

use super::pytorch::{TRAINING_ROWS, case_named};
use super::*;
use foldlab_burn::Autodiff;

fn trainer(case: &Case, rows: usize, weights: Option<&Weights>) -> Box<dyn Trainer> {
    Autodiff::ndarray().trainer(case.setup(&[rows], weights)).unwrap()
}

fn weights_of(trainer: &mut dyn Trainer) -> Weights {
    block_on(trainer.weights()).unwrap().remove(0)
}

fn refusal(setup: Setup) -> String {
    Autodiff::ndarray().trainer(setup).err().expect("a refusal").message.to_string()
}

#[test]
fn the_weights_are_all_that_predicting_needs() {
    let case = case_named("every layer together");
    let mut trained = trainer(&case, TRAINING_ROWS, None);
    train_epoch(&mut *trained);
    let weights = weights_of(&mut *trained);
    let mut copy = trainer(&case, 0, Some(&weights));
    assert_eq!(case.predict(&mut *copy, 1)[0].values, case.predict(&mut *trained, 1)[0].values);
}

#[test]
fn given_weights_go_on_learning() {
    let case = Case { batch_size: None, ..case_named("batch normalization") };
    let mut first = trainer(&case, TRAINING_ROWS, None);
    train_epoch(&mut *first);
    let mut second = trainer(&case, TRAINING_ROWS, Some(&weights_of(&mut *first)));
    assert_eq!(train_epoch(&mut *second), train_epoch(&mut *first));
    assert_eq!(weights_of(&mut *second), weights_of(&mut *first));
}

#[test]
fn dropout_does_not_depend_on_what_else_trains() {
    let case = case_named("dropout");
    let [mut one, mut other] = [(); 2].map(|()| trainer(&case, TRAINING_ROWS, None));
    for _ in 0..EPOCHS {
        assert_eq!(train_epoch(&mut *one), train_epoch(&mut *other));
    }
}

#[test]
fn a_row_is_predicted_the_same_among_many() {
    let case = Case { rows: 900, ..case_named("every layer together") };
    let mut trainer = trainer(&case, TRAINING_ROWS, None);
    train_epoch(&mut *trainer);
    let all = case.predict(&mut *trainer, 1).remove(0);
    let (first, last): (Vec<u32>, _) = ((0..899).collect(), [899]);
    let [first, last] = [&first[..], &last].map(|rows| block_on(trainer.predict(&[rows])).unwrap().remove(0));
    assert_close(&all.values, &[first.values, last.values].concat(), "outputs");
    assert_close(&[all.loss], &[(899.0 * first.loss + last.loss) / 900.0], "loss");
}

#[test]
fn a_nan_before_a_pooling_shows() {
    let mut case = case_named("pooling that overlaps, is padded and meets ties");
    let pooled = case.architecture.layers[1].output;
    let relu = ShapedLayer { layer: Layer::Activation(Activation::Relu), input: pooled, output: pooled };
    case.architecture.layers.insert(2, relu);
    let mut weights = weights_of(&mut *trainer(&case, 0, None));
    weights.0[0] = f32::NAN;
    let mut trainer = trainer(&case, TRAINING_ROWS, Some(&weights));
    assert!(train_epoch(&mut *trainer)[0].is_nan());
    let outputs = case.predict(&mut *trainer, 1).remove(0);
    assert!(outputs.loss.is_nan() && outputs.values.iter().all(|value| value.is_nan()));
}

#[test]
fn a_learning_rate_that_is_too_large_diverges() {
    let mut case = case_named("squared error in one batch");
    case.optimizer.lr = 1e9;
    let learned = &case.train(&Autodiff::ndarray(), &[TRAINING_ROWS])[0];
    assert!(learned.losses[EPOCHS].is_nan());
}

#[test]
fn what_cannot_train_is_refused() {
    let case = case_named("batch normalization");
    assert!(refusal(case.setup(&[1], None)).contains("at least 2 rows"));
    assert!(refusal(case.setup(&[5], Some(&Weights(vec![0.0])))).contains("another size"));
    assert!(refusal(case.setup(&[5, 5], None)).contains("side by side"));
    assert!(refusal(Case { batch_size: Some(1), ..case }.setup(&[5], None)).contains("at least 2 rows"));
}
