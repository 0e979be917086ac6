//! Training that diverges says so and gives no score. Large inputs alone do not make it diverge.

use crate::{outcomes, plan, run};
use foldlab::report::Report;
use foldlab::report::Results;
use itertools::{Itertools, iproduct};

const REGRESSION: &str = "data = read_csv(\"diabetes.csv\")\ntarget = \"progression\"";
const TWO_CLASSES: &str = "data = blobs(centres=[(0, 0), (1, 1)])";
const THREE_CLASSES: &str = "data = blobs()";

/// One for each loss.
fn settings(more: &str) -> [String; 3] {
    [(REGRESSION, 1), (TWO_CLASSES, 1), (THREE_CLASSES, 3)].map(|(data, outputs)| {
        let layers = format!("nn.LazyLinear(8), nn.LeakyReLU(), nn.LazyLinear(8), nn.LazyLinear({outputs})");
        format!("{data}\nmodel = nn.Sequential({layers})\ncv = KFold(2)\nepochs = 4\n{more}")
    })
}

fn count(report: &Report, code: &str) -> Option<usize> {
    report.notes.iter().find(|note| note.code == code)?.count
}

fn assert_no_score(report: &Report) {
    assert!(count(report, "diverged").is_some());
    for fold in &report.folds {
        assert!(fold.diverged && fold.scores.values().all(Option::is_none) && fold.line.contains("diverged"));
    }
    let summary = report.summary.values().exactly_one().unwrap();
    assert_eq!((summary.mean, summary.pooled, &summary.interval), (None, None, &None));
    assert!(
        report.pictures.as_ref().is_some_and(|drawn| drawn.scatter.is_empty() && drawn.confusion.is_none())
    );
}

#[test]
fn on_every_path() {
    let paths = [
        "optimizer = SGD(lr=1e20)",
        "optimizer = Adam(lr=1e30)",
        "optimizer = SGD(lr=1e20)\nfresh_model = False",
        "optimizer = SGD(lr=choice(1e20, 1e25))",
        "optimizer = SGD(lr=choice(1e20, 1e25))\ninner_cv = KFold(2)",
    ];
    for settings in paths.into_iter().flat_map(settings) {
        assert_no_score(&run(&settings, ""));
        let plan = plan(&settings, "");
        assert_eq!(Results::new(&plan, outcomes(&plan)).predictions_csv().unwrap().lines().count(), 1);
    }
}

#[test]
fn on_the_very_last_step() {
    for settings in settings("optimizer = SGD(lr=1e30)\nbatch_size = None\nepochs = 1") {
        assert_no_score(&run(&settings, ""));
    }
}

#[test]
fn a_candidate_that_diverges_never_wins() {
    for settings in settings("optimizer = SGD(lr=choice(1e20, 0.01))") {
        let report = run(&settings, "");
        assert_eq!(count(&report, "diverged"), Some(2));
        assert_eq!(report.comparison.unwrap().best, 1);
        assert!(report.candidates.unwrap()[0].summary.values().all(|summary| summary.mean.is_none()));

        let nested = run(&format!("{settings}\ninner_cv = KFold(2)"), "");
        assert_eq!((count(&nested, "diverged"), count(&nested, "inner_diverged")), (None, Some(2)));
        assert!(nested.folds.iter().all(|fold| fold.chosen == Some(1) && !fold.diverged));
    }
}

#[test]
fn a_nested_round_in_which_every_candidate_diverged_has_no_score() {
    // Stratified outer folds train on both classes. An inner fold has one only, and an input far outside it.
    let table = "x,y\n".to_owned()
        + &(0..16)
            .map(|row| format!("{},{}\n", if row < 8 { row as f64 * 1e-20 } else { 1e30 }, row / 8))
            .join("");
    let settings = "data = read_csv(\"t.csv\", na_values=[])\ntarget = \"y\"\ncv = StratifiedKFold(2)\n\
                    epochs = choice(1, 2)\n\
                    model = nn.Sequential(nn.LazyLinear(1))";
    assert_eq!(count(&run(settings, &table), "diverged"), None);
    assert_no_score(&run(&format!("{settings}\ninner_cv = KFold(2)"), &table));
}

#[test]
fn activations_and_losses_stay_finite_on_inputs_of_1e4() {
    let activations = ["ReLU", "LeakyReLU", "GELU", "Tanh", "Sigmoid"];
    // Blobs are not standardised, so the layers meet these very numbers.
    let data =
        "data = blobs(per_class=8, centres=[(1e4, -1e4), (-1e4, 1e4)], std=1e4)\ncv = KFold(2)\nepochs = 3";
    for (activation, outputs, optimizer) in iproduct!(activations, [1, 2], ["Adam()", "SGD(lr=1e-6)"]) {
        let model = format!("nn.Sequential(nn.LazyLinear(7), nn.{activation}(), nn.LazyLinear({outputs}))");
        let report =
            run(&format!("{data}\nmodel = {model}\noptimizer = {optimizer}\nscoring = \"log_loss\""), "");
        let mut points = report.folds.iter().flat_map(|fold| &fold.curve);
        assert!(points.all(|point| point.train.is_some() && point.validation.is_some()), "{model}");
        assert!(report.summary["log_loss"].mean.is_some_and(f64::is_finite), "{model}");
    }
    // A row that validates can lie 1e4 deviations from those that trained, in its input and in its target.
    let table = "x,y\n-1,-1.5\n1,1.5\n-1,-1.4\n1,1.4\n10000,-15000\n-10000,15000\n";
    for activation in activations {
        let model = format!("nn.Sequential(nn.LazyLinear(7), nn.{activation}(), nn.LazyLinear(1))");
        let report = run(
            &format!("data = read_csv(\"t.csv\")\ntarget = \"y\"\ncv = KFold(3)\nmodel = {model}"),
            table,
        );
        assert!(
            report.folds[2].curve.iter().all(|point| point.validation.is_some_and(|loss| loss > 1e6)),
            "{model}"
        );
    }
}
