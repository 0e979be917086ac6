//! What a valid text means.

use crate::{examples, mistakes, settings};

#[test]
fn every_example_parses() {
    let candidates: Vec<usize> = examples().iter().map(|text| settings(text).recipes.len()).collect();
    assert!(candidates.contains(&1) && candidates.contains(&6));
}

#[test]
fn every_recorded_splitter_parses_and_reads_back() {
    for line in include_str!("../recorded/splits.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let cv = |source: &str| settings(&format!("data = range(9)\ncv = {source}")).cv.unwrap().value;
        let splitter = cv(case["cv"].as_str().unwrap());
        assert_eq!(cv(&splitter.to_string()), splitter);
    }
    assert_eq!(mistakes("").len(), 1);
}
