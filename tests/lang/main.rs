//! The settings language, through its public functions.

mod meaning;

use foldlab::diagnostic::Diagnostic;
use foldlab::experiment::Settings;
use foldlab::lang::parse;
use std::fs;

fn settings(text: &str) -> Settings {
    parse(text).unwrap_or_else(|mistakes| panic!("{text}\n{mistakes:#?}"))
}

fn mistakes(text: &str) -> Vec<Diagnostic> {
    parse(text).err().unwrap_or_else(|| panic!("no mistake was found in\n{text}"))
}

fn examples() -> Vec<String> {
    let mut paths: Vec<_> =
        fs::read_dir("tests/recorded/examples").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "py"));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}
