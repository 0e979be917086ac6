use crate::properties::{case, seeded};
use foldlab::split::{Rows, Splitter};
use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};

fn read(call: &str) -> Option<Splitter> {
    let settings = foldlab::settings::parse(&format!("data = range(10)\ncv = {call}")).ok()?;
    Some(settings.cv?.value)
}

/// Each label's place in NumPy's order: numbers by value, and text by code point.
fn numbered(labels: &Value) -> Vec<u32> {
    let keys = labels.as_array().unwrap().iter().map(|label| (label.as_i64(), label.as_str())).collect_vec();
    let sorted = keys.iter().sorted().dedup().collect_vec();
    keys.iter().map(|key| sorted.binary_search(&key).unwrap() as u32).collect()
}

#[test]
fn folds_and_refusals_are_scikit_learns() {
    let recorded = include_str!("../recorded/splits.jsonl");
    assert_eq!(recorded.lines().count(), 145);
    for line in recorded.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (classes, groups) = (numbered(&case["y"]), numbered(&case["groups"]));
        let rows = Rows { count: classes.len(), classes: Some(&classes), groups: Some(&groups) };
        let folds = read(case["cv"].as_str().unwrap()).and_then(|splitter| splitter.split(rows).ok());
        let folds = folds.map(|folds| {
            folds.iter().map(|fold| json!({ "train": *fold.train, "validation": *fold.validation })).collect()
        });
        assert_eq!(folds.as_ref(), case.get("folds"), "{} on {} rows", case["cv"], rows.count);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_printed_splitter_reads_back(case in case()) {
        // With no rows there are no fold numbers, and the settings refuse an empty list of them.
        prop_assume!(case.rows().count > 0);
        for splitter in case.splitters() {
            prop_assert_eq!(read(&splitter.to_string()), Some(splitter));
        }
    }
}
