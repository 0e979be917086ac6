use crate::{assert_near, binary, recorded, scoring};
use foldlab::random::Torch;
use foldlab::stats::{Interval, Method, Predictions, Scored, Summary, paired_difference, std, summarise};
use itertools::Itertools;

/// Rounds over the rows `0..rows`, each trained on all the rows that it does not validate.
struct Run {
    rows: usize,
    predictions: Vec<Predictions>,
    baselines: Vec<Predictions>,
    units: Vec<Vec<u32>>,
}

impl Run {
    /// Row `r` is of class `r % 2`, and each round gets its first few `misses` wrong. Rounds past the
    /// last row start again at the first, as repeats do.
    fn missing(rows: usize, size: usize, misses: &[usize]) -> Self {
        let units = (0..rows as u32).cycle().take(size * misses.len()).collect_vec();
        let units = units.chunks(size).map(<[u32]>::to_vec).collect_vec();
        let predict = |(units, &misses): (&Vec<u32>, &usize)| {
            let said = |at: usize, row: u32| if (row % 2 == 1) == (at < misses) { 0.2 } else { 0.8 };
            binary(units.iter().enumerate().map(|(at, &row)| (row % 2, said(at, row))))
        };
        let predictions = units.iter().zip(misses).map(predict).collect();
        let baselines = units.iter().map(|units| binary(units.iter().map(|row| (row % 2, 0.0)))).collect();
        Self { rows, predictions, baselines, units }
    }

    /// Row `r` is really `r`, and is predicted with `errors[r]`.
    fn erring(size: usize, errors: &[f64]) -> Self {
        let units = (0..errors.len() as u32).collect_vec().chunks(size).map(<[u32]>::to_vec).collect_vec();
        let each = |said: &dyn Fn(u32) -> f64| {
            let predict = |units: &Vec<u32>| Predictions::Numbers {
                actual: units.iter().map(|&row| row.into()).collect(),
                predicted: units.iter().map(|&row| said(row)).collect(),
            };
            units.iter().map(predict).collect()
        };
        let (predictions, baselines) = (each(&|row| f64::from(row) + errors[row as usize]), each(&|_| 0.0));
        Self { rows: errors.len(), predictions, baselines, units }
    }

    fn grouped(mut self, size: u32) -> Self {
        self.units.iter_mut().flatten().for_each(|unit| *unit /= size);
        self
    }

    fn scored(&self) -> Vec<Scored<'_>> {
        let scored = |round: usize| Scored {
            predictions: Some(&self.predictions[round]),
            baseline: &self.baselines[round],
            n_train: self.rows - self.units[round].len(),
            units: &self.units[round],
        };
        (0..self.units.len()).map(scored).collect()
    }

    fn summary(&self, name: &str) -> Summary {
        summarise(scoring(name), &self.scored(), false, 0)
    }
}

#[track_caller]
fn assert_interval(interval: Option<Interval>, method: Method, low: f64, high: f64) {
    let interval = interval.expect("an interval");
    assert_eq!(interval.method, method);
    assert_near(interval.low, low, 1e-6);
    assert_near(interval.high, high, 1e-6);
}

fn width(summary: &Summary) -> f64 {
    summary.interval.map(|interval| interval.high - interval.low).expect("an interval")
}

fn noise(count: usize) -> Vec<f64> {
    Torch::new(1).randn(count).into_iter().map(f64::from).collect()
}

#[test]
fn five_folds_get_the_corrected_t_cut_to_the_range() {
    let summary = Run::missing(150, 30, &[1, 0, 0, 1, 1]).summary("accuracy");
    assert_near(summary.mean.unwrap(), 0.98, 1e-12);
    assert_near(summary.std.unwrap(), 0.016330, 1e-6);
    assert_interval(summary.interval, Method::CorrectedT, 0.98 - 0.034004, 1.0);
    assert_interval(summary.tutorial_interval, Method::Tutorial, 0.98 - 0.014314, 0.98 + 0.014314);
    assert_eq!((summary.baseline, summary.pooled), (Some(0.5), Some(0.98)));
}

#[test]
fn ties_leave_one_out_and_a_holdout_get_wilson_on_the_distinct_rows() {
    let one_by_one = (0..150).map(|row| usize::from(row < 3)).collect_vec();
    for run in [
        Run::missing(150, 50, &[1; 3]),
        Run::missing(150, 50, &[1; 30]),
        Run::missing(150, 1, &one_by_one),
        Run::missing(750, 150, &[3]),
        Run::missing(600, 200, &[4; 3]).grouped(4),
    ] {
        assert_interval(run.summary("accuracy").interval, Method::Wilson, 0.942853, 0.993175);
    }
    assert_eq!(Run::missing(150, 50, &[1; 30]).summary("accuracy").tutorial_interval, None);
}

#[test]
fn repeats_widen_the_corrected_t_to_cover_wilson() {
    let summary = Run::missing(150, 30, &[1, 0, 0, 1, 1].repeat(10)).summary("accuracy");
    let t_half_width = 2.009575 * (0.24f64 * 50.0 / 49.0).sqrt() / 30.0 * 0.27f64.sqrt();
    assert_interval(summary.interval, Method::CorrectedTWilson, 0.942853, 0.98 + t_half_width);
    let already_wide = Run::missing(150, 30, &[15, 0, 0, 15, 1].repeat(2)).summary("accuracy");
    assert_eq!(already_wide.interval.unwrap().method, Method::CorrectedT);
}

#[test]
fn the_rows_of_one_group_are_not_repeats() {
    let run = Run::missing(150, 30, &[1, 0, 0, 1, 1]);
    assert_eq!(run.summary("accuracy"), run.grouped(10).summary("accuracy"));
}

#[test]
fn the_bootstrap_of_a_mean_is_as_wide_as_theory_says() {
    let errors = noise(400);
    let run = Run::erring(400, &errors);
    let summary = run.summary("mean_absolute_error");
    let standard_error = std(&errors.iter().map(|error| error.abs()).collect_vec()) / 20.0;
    assert_eq!(summary.interval.unwrap().method, Method::Bootstrap);
    assert_near(width(&summary) / (2.0 * 1.96 * standard_error), 1.0, 0.06);

    let (plain, negated) = (summary.interval.unwrap(), run.summary("neg_mean_absolute_error").interval);
    assert_interval(negated, Method::Bootstrap, -plain.high, -plain.low);
}

#[test]
fn copies_of_a_row_within_its_group_add_no_certainty() {
    let errors = noise(50);
    let copied = errors.iter().flat_map(|&error| [error; 4]).collect_vec();
    let [alone, grouped] = [Run::erring(50, &errors), Run::erring(200, &copied).grouped(4)];
    assert_near(
        width(&grouped.summary("mean_squared_error")),
        width(&alone.summary("mean_squared_error")),
        1e-9,
    );
}

#[test]
fn leave_one_out_bootstraps_the_mean_that_it_reports() {
    let run = Run::erring(1, &noise(300));
    let absolute = run.summary("mean_absolute_error").interval.unwrap();
    assert_interval(
        run.summary("root_mean_squared_error").interval,
        Method::Bootstrap,
        absolute.low,
        absolute.high,
    );
}

#[test]
fn an_undefined_round_makes_the_summary_pooled() {
    let summary = Run::erring(1, &[1.0, 0.0, 0.0, 0.0, -1.0]).summary("r2");
    assert_eq!((summary.mean, summary.pooled, summary.baseline), (Some(0.8), Some(0.8), Some(-2.0)));
    assert_eq!((summary.std, summary.tutorial_interval), (None, None));
    assert_eq!(summary.interval.unwrap().method, Method::Bootstrap);
}

#[test]
fn a_pooled_baseline_ranks_at_chance() {
    let mut run = Run::missing(4, 1, &[0; 4]);
    run.baselines = [(0, 2.0), (1, 1.0), (0, 2.0), (1, 1.0)]
        .map(|(class, others)| binary([(class, others / 3.0)]))
        .into();
    assert_eq!(run.summary("roc_auc").baseline, Some(0.5));
}

#[test]
fn a_flawless_score_is_not_certain() {
    let run = Run::missing(40, 10, &[0; 4]);
    let wilson_low = |trials: f64| trials / (trials + 1.959964f64.powi(2));
    assert_interval(run.summary("accuracy").interval, Method::Wilson, wilson_low(40.0), 1.0);
    assert_interval(run.summary("roc_auc").interval, Method::Wilson, wilson_low(20.0), 1.0);
    assert_interval(
        run.summary("matthews_corrcoef").interval,
        Method::Wilson,
        2.0 * wilson_low(20.0) - 1.0,
        1.0,
    );
    assert_eq!(Run::erring(5, &[0.0; 20]).summary("mean_absolute_error").interval, None);
}

#[test]
fn a_diverged_round_leaves_only_the_baseline() {
    let run = Run::missing(150, 30, &[1, 0, 0, 1, 1]);
    let mut rounds = run.scored();
    rounds[2].predictions = None;
    let summary = summarise(scoring("accuracy"), &rounds, false, 0);
    assert_eq!(summary, Summary { baseline: Some(0.5), ..Summary::default() });
}

#[test]
fn time_series_get_no_interval() {
    let run = Run::missing(150, 30, &[1, 0, 0, 1, 1]);
    let expected = Summary { interval: None, tutorial_interval: None, ..run.summary("accuracy") };
    assert_eq!(summarise(scoring("accuracy"), &run.scored(), true, 0), expected);
}

#[test]
fn paired_differences_use_scipys_t() {
    for (freedom, t) in recorded::<(usize, f64)>("t") {
        // One 1 among zeros has a sample deviation of 1 / sqrt(rounds).
        let mut differences = vec![0.0; freedom];
        differences.push(1.0);
        let mean = 1.0 / differences.len() as f64;
        let half_width = t * mean.sqrt() * (mean + 0.25).sqrt();
        assert_interval(
            paired_difference(&differences, 0.25),
            Method::CorrectedT,
            mean - half_width,
            mean + half_width,
        );
    }
}

#[test]
fn differences_that_do_not_vary_get_no_interval() {
    for differences in [&[][..], &[0.1], &[0.0; 5], &[0.1; 3], &[0.9 - 0.8, 0.8 - 0.7]] {
        assert_eq!(paired_difference(differences, 0.25), None, "{differences:?}");
    }
}
