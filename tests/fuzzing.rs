//! The fuzzers' own code, over the inputs that they start from, so that it cannot rot between their runs.

#[path = "../fuzz/src/lib.rs"]
mod fuzz;

use foldlab_course::classroom::{RejectionReason, read_codes};
use foldlab_course::lesson::Lesson;
use std::fs;

/// The files that `fuzz/seeds.txt` names for a target, cut as the fuzzer cuts them.
fn seeds(target: &str) -> Vec<Vec<u8>> {
    let patterns = include_str!("../fuzz/seeds.txt").lines().find_map(|line| line.strip_prefix(target));
    let files = |pattern: &str| {
        let (folder, ending) = pattern.split_once("/*").unwrap();
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let paths: Vec<_> = paths.filter(|path| path.to_str().unwrap().ends_with(ending)).collect();
        assert!(!paths.is_empty(), "nothing matches {pattern}");
        paths
    };
    let read = |path| fs::read(path).unwrap().into_iter().take(4096).collect();
    patterns.unwrap().split_whitespace().flat_map(files).map(read).collect()
}

#[test]
fn settings() {
    seeds("settings:").iter().for_each(|seed| fuzz::settings::try_input(seed));
}

#[test]
fn lessons() {
    seeds("lessons:").iter().for_each(|seed| fuzz::lessons::try_input(seed));
}

#[test]
fn codes() {
    seeds("codes:").iter().for_each(|seed| fuzz::codes::try_input(seed));
}

#[test]
fn tables() {
    seeds("tables:").iter().for_each(|seed| fuzz::tables::try_input(seed));
}

#[test]
fn the_fuzzer_of_codes_gets_past_the_checksum() {
    let quiz = [Lesson::parse(include_str!("classroom/quiz.md")).unwrap()];
    // Seed 0, the name "A" and no answers, which start two bits into a symbol.
    let (counted, _) = read_codes(&quiz, &fuzz::codes::sealed(&[0, 0, 0, 7, 24, 0]));
    assert_eq!(counted[0].hand_in.name, "A");
    assert_eq!(read_codes(&quiz, &fuzz::codes::sealed(&[0; 20])).1[0].why, RejectionReason::Unreadable);
}
