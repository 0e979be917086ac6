//! What a report holds beyond the scores.

use crate::{example, outcomes, plan, run};
use foldlab::report::Results;
use itertools::Itertools;

#[test]
fn the_printed_lines() {
    let lines = ["blobs", "rotation", "titanic-compare", "diabetes-nested"]
        .map(|name| run(&example(&format!("{name}.py")), "").lines.join("\n"));
    insta::assert_snapshot!(lines.join("\n\n"));
}

#[test]
fn the_pictures_tell_the_same_story_as_the_scores() {
    let report = run(&example("blobs.py"), "");
    let pictures = report.pictures.unwrap();
    let plane = pictures.plane.unwrap();
    assert_eq!(plane.rounds.iter().map(|fold| fold.missed.len()).collect_vec(), [1, 0, 0, 1, 1]);
    assert_eq!(plane.rounds[1].validation, (30..60).collect_vec());
    assert_eq!((0..3).map(|class| pictures.confusion.as_ref().unwrap()[class][class]).sum::<u32>(), 147);
    let missed =
        plane.rounds.iter().flat_map(|fold| &fold.missed).map(usize::to_string).sorted().collect_vec();
    assert_eq!(pictures.worst.rows.iter().map(|row| row[0].clone()).sorted().collect_vec(), missed);

    // The blobs sit lower left, lower right and at the top.
    let class_at = |x: usize, y: usize| {
        plane.rounds[0].probabilities[3 * (y * plane.side + x)..][..3]
            .iter()
            .position_max_by(|a, b| a.total_cmp(b))
    };
    let last = plane.side - 1;
    assert_eq!([class_at(0, 0), class_at(last, 0), class_at(last / 2, last)], [Some(0), Some(1), Some(2)]);
}

#[test]
fn a_curve_ends_at_the_loss_that_is_scored() {
    for fold in run(&example("titanic.py"), "").folds {
        assert_eq!(fold.curve.iter().map(|point| point.epoch).collect_vec(), (1..=20).collect_vec());
        assert!((fold.curve[19].validation.unwrap() - fold.scores["log_loss"].unwrap()).abs() < 1e-5);
    }
}

#[test]
fn a_comparison_tells_a_real_gap_from_noise() {
    let verdict = |rates: &str| run(&example("blobs.py").replace("0.05", rates), "").comparison.unwrap();
    let clear = verdict("choice(0.00001, 0.05)");
    assert_eq!(clear.best, 1);
    assert!(clear.differences[0].interval.as_ref().unwrap().high < 0.0 && clear.verdict.contains("beats"));
    assert!(verdict("choice(0.04, 0.05)").verdict.contains("is not clearly better than the next"));
}

#[test]
fn downloads_hold_every_prediction_and_keep_text_as_text() {
    let table =
        format!("x,y\n{}", (0..12).map(|n| format!("{},{}\n", n * n, ["=1+1", "\"a,b\""][n % 2])).join(""));
    let plan = plan(
        "data = read_csv(\"t.csv\")\ntarget = \"y\"\ncv = KFold(3)\nmodel = Sequential([Dense(1)])",
        &table,
    );
    let results = Results::new(&plan, outcomes(&plan));
    let predictions = results.predictions_csv().unwrap();
    assert_eq!(predictions.lines().count(), 13);
    assert!(
        predictions
            .starts_with("\u{feff}fold,row,row_in_file,actual,predicted,p(=1+1),\"p(a,b)\"\n1,0,2,'=1+1,")
    );
    let first_cells = results
        .scores_csv()
        .strip_prefix('\u{feff}')
        .unwrap()
        .lines()
        .map(|line| line.split(',').next().unwrap())
        .join(" ");
    assert_eq!(first_cells, "fold 1 2 3 mean std interval_low interval_high baseline pooled estimate");
}
