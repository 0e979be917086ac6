//! The settings language, through its public functions.

mod assist;
mod edits;
mod meaning;
mod messages;
mod properties;

use foldlab::diagnostic::Diagnostic;
use foldlab::plan::Settings;
use foldlab::settings::{parse, reference};
use std::fs;

fn settings(text: &str) -> Settings {
    parse(text).unwrap_or_else(|mistakes| panic!("{text}\n{mistakes:#?}"))
}

fn mistakes(text: &str) -> Vec<Diagnostic> {
    parse(text).err().unwrap_or_else(|| panic!("no mistake was found in\n{text}"))
}

/// The recorded examples and the page's.
fn examples() -> Vec<String> {
    let entries = ["tests/recorded/examples", "www/examples"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "py"));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn the_reference_page_is_up_to_date() {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write("docs/settings.md", reference()).unwrap();
    }
    let page = fs::read_to_string("docs/settings.md").unwrap();
    assert!(page == reference(), "docs/settings.md is stale. Run: UPDATE_DOCS=1 cargo test --test lang");
    let blocks: Vec<&str> =
        page.split("```python\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    assert_eq!(blocks.iter().map(|block| settings(block).candidates.len()).collect::<Vec<_>>(), [1, 4]);
}
