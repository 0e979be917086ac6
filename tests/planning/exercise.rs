use crate::plan;
use foldlab::exercise::Exercise;
use itertools::Itertools;

fn exercise(cv: &str) -> Exercise {
    Exercise::new(&plan(&format!("data = range(30)\ncv = {cv}")))
}

const ANSWERS: [(&str, &str); 10] = [
    ("KFold(n_splits=5)", "Exactly once"),
    ("RepeatedKFold(n_splits=5, n_repeats=3)", "Three times"),
    ("ShuffleSplit(n_splits=5, test_size=0.2)", "It varies at random"),
    ("TimeSeriesSplit(n_splits=5)", "Some rows never, the others once"),
    ("KFold(n_splits=7, shuffle=True)", "Exactly once"),
    ("RepeatedKFold(n_splits=2, n_repeats=2)", "Twice"),
    ("ShuffleSplit(n_splits=1)", "It varies at random"),
    ("LeaveOneOut()", "Exactly once"),
    ("LeavePOut(2)", "29 times"),
    ("PredefinedSplit([-1, 0, 1] * 10)", "Some rows never, the others once"),
];

#[test]
fn the_right_answer_is_counted_and_each_wrong_one_has_its_own_feedback() {
    for (cv, answer) in ANSWERS {
        let options = exercise(cv).options;
        assert_eq!(
            options.iter().filter(|one| one.correct).map(|one| &one.label).collect_vec(),
            [answer],
            "{cv}"
        );
        assert!(options.len() >= 3 && options.iter().map(|one| &one.feedback).all_unique(), "{cv}");
    }
}

#[test]
fn the_wording() {
    let describe = |(cv, _): &(&str, &str)| {
        let Exercise { question, options, .. } = exercise(cv);
        format!(
            "{question}\n{}",
            options.iter().map(|one| format!("  {}: {}", one.label, one.feedback)).join("\n")
        )
    };
    insta::assert_snapshot!(ANSWERS[..4].iter().map(describe).join("\n"));
}
