//! How often each interval holds the true accuracy. Run it with `cargo bench --bench coverage`.
//!
//! Rows come from two equally likely Gaussian classes and the learner is nearest centroid, so the true
//! accuracy of any fitted model has a formula. It fails if the reported interval misses its aim anywhere.

use foldlab::random::Torch;
use foldlab::split::{Rows, Splitter};
use foldlab::stats::{Interval, Metric, Predictions, Scored, Scoring, mean, paired_difference, summarise};
use itertools::{Itertools, iproduct};
use statrs::distribution::{ContinuousCDF, Normal};
use std::array::from_fn;
use std::process::ExitCode;

const DATASETS: u32 = 4_000;
const FEATURES: usize = 5;
const AIM: f64 = 93.0;
const ACCURACY: Scoring = Scoring::new(Metric::Accuracy);

type Point = [f64; FEATURES];

/// Unit noise around a centre at `-offset` (class 0) or `offset` (class 1) on the first axis.
struct Dataset {
    points: Vec<Point>,
    classes: Vec<u32>,
}

impl Dataset {
    fn draw(rows: usize, offset: f64, random: &mut Torch) -> Self {
        let classes = (0..rows).map(|_| u32::from(random.within(1.0) > 0.0)).collect_vec();
        let noise = random.randn(rows * FEATURES);
        let point = |(noise, &class): (&[f32; FEATURES], &u32)| {
            let mut point = noise.map(f64::from);
            point[0] += if class == 1 { offset } else { -offset };
            point
        };
        Self { points: noise.as_chunks().0.iter().zip(&classes).map(point).collect(), classes }
    }
}

/// The plane halfway between the two centroids.
struct Model {
    normal: Point,
    threshold: f64,
}

impl Model {
    fn fit(data: &Dataset, rows: &[u32]) -> Self {
        let (mut sums, mut counts) = ([[0.0; FEATURES]; 2], [0.0; 2]);
        for &row in rows {
            let (class, point) = (data.classes[row as usize] as usize, data.points[row as usize]);
            sums[class] = from_fn(|axis| sums[class][axis] + point[axis]);
            counts[class] += 1.0;
        }
        let [first, second] = [0, 1].map(|class| sums[class].map(|sum| sum / counts[class]));
        let normal = from_fn(|axis| second[axis] - first[axis]);
        Self { normal, threshold: (dot(&normal, &first) + dot(&normal, &second)) / 2.0 }
    }

    fn predict(&self, data: &Dataset, rows: &[u32]) -> Predictions {
        let is_second =
            |&row: &u32| f64::from(dot(&self.normal, &data.points[row as usize]) > self.threshold);
        Predictions::Classes {
            actual: rows.iter().map(|&row| data.classes[row as usize]).collect(),
            probabilities: rows.iter().map(is_second).flat_map(|second| [1.0 - second, second]).collect(),
            classes: 2,
        }
    }

    fn true_accuracy(&self, offset: f64) -> f64 {
        let (centre, length) = (self.normal[0] * offset, dot(&self.normal, &self.normal).sqrt());
        mean(
            &[centre - self.threshold, centre + self.threshold]
                .map(|margin| Normal::standard().cdf(margin / length)),
        )
    }
}

fn dot(a: &Point, b: &Point) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// One dataset, cross-validated.
struct Trial {
    /// The true accuracy of the model fitted on all of its rows.
    truth: f64,
    tutorial: Option<Interval>,
    corrected_t: Option<Interval>,
    reported: Option<Interval>,
}

fn trial(rows: usize, offset: f64, n_splits: usize, n_repeats: usize, seed: u32) -> Trial {
    let data = Dataset::draw(rows, offset, &mut Torch::new(seed));
    let splitter = Splitter::RepeatedKFold { n_splits, n_repeats, seed: DATASETS + seed };
    let rounds = splitter.split(Rows { count: rows, classes: None, groups: None }).expect("enough rows");
    let predictions = rounds
        .iter()
        .map(|round| Model::fit(&data, &round.train).predict(&data, &round.validation))
        .collect_vec();
    // No interval depends on the baseline, so the predictions serve as their own.
    let scored = rounds.iter().zip(&predictions).map(|(round, predictions)| Scored {
        predictions: Some(predictions),
        baseline: predictions,
        n_train: round.train.len(),
        units: &round.validation,
    });
    let summary = summarise(ACCURACY, &scored.collect_vec(), false, seed);
    let scores = predictions.iter().filter_map(|predictions| ACCURACY.score(predictions)).collect_vec();
    Trial {
        truth: Model::fit(&data, &(0..rows as u32).collect_vec()).true_accuracy(offset),
        tutorial: summary.tutorial_interval,
        corrected_t: paired_difference(&scores, 1.0 / (n_splits - 1) as f64),
        reported: summary.interval,
    }
}

/// The percentage of trials whose interval holds their truth. No interval counts as a miss.
fn coverage(trials: &[Trial], pick: impl Fn(&Trial) -> (Option<Interval>, f64)) -> f64 {
    let holds = |(interval, truth): &(Option<Interval>, f64)| {
        interval.is_some_and(|it| (it.low..=it.high).contains(truth))
    };
    100.0 * trials.iter().map(pick).filter(holds).count() as f64 / trials.len() as f64
}

fn main() -> ExitCode {
    println!(
        "| rows | accuracy | folds | repeats | tutorial | corrected t | reported | reported, recipe | width |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    let mut worst = f64::INFINITY;
    for (rows, best_accuracy, (n_splits, n_repeats)) in
        iproduct!([60, 150, 1000], [0.71, 0.972], [(5, 1), (10, 1), (5, 10)])
    {
        let offset = Normal::standard().inverse_cdf(best_accuracy);
        let trials = (0..DATASETS).map(|seed| trial(rows, offset, n_splits, n_repeats, seed)).collect_vec();
        let typical = mean(&trials.iter().map(|trial| trial.truth).collect_vec());
        let tutorial = coverage(&trials, |trial| (trial.tutorial, trial.truth));
        let corrected_t = coverage(&trials, |trial| (trial.corrected_t, trial.truth));
        let reported = coverage(&trials, |trial| (trial.reported, trial.truth));
        let recipe = coverage(&trials, |trial| (trial.reported, typical));
        let width =
            mean(&trials.iter().filter_map(|trial| trial.reported).map(|it| it.high - it.low).collect_vec());
        println!(
            "| {rows} | {typical:.2} | {n_splits} | {n_repeats} | {tutorial:.1} | {corrected_t:.1} \
             | {reported:.1} | {recipe:.1} | {width:.3} |"
        );
        worst = worst.min(reported).min(recipe);
    }
    println!("\nThe reported interval's lowest coverage is {worst:.1}%, and the aim is {AIM}%.");
    if worst >= AIM { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
