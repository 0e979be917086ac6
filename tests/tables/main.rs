//! Reading tables, and turning them into a network's inputs.

mod columns;
mod formulas;
mod handover;
mod inputs;
mod layout;
mod messages;
mod saved;

use foldlab::data::{ColumnChoice, Dataset, FileName, Files, Reading, Request, Source};
use foldlab::diagnostic::{Note, Result, Span, Spanned};
use foldlab::picks::{Picker, with_file, with_pick};
use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { cases: 200, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() }
}

fn bundled(name: &str) -> String {
    std::fs::read_to_string(format!("{}/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn source() -> Source {
    Source::Csv { name: "t.csv".into(), options: Default::default() }
}

fn files(text: impl AsRef<[u8]>) -> Files {
    let mut files = Files::default();
    files.insert(FileName::new("t.csv"), text.as_ref().to_vec());
    files
}

fn column(name: &str, reading: impl Into<Option<Reading>>) -> Spanned<ColumnChoice> {
    Spanned::new(ColumnChoice { name: name.into(), reading: reading.into() }, Span { start: 1, end: 2 })
}

fn request(source: Source) -> Request {
    Request::new(Spanned::new(source, Span { start: 0, end: 1 }))
}

fn with_target(name: &str) -> Request {
    Request { target: Some(column(name, None)), ..request(source()) }
}

fn load(text: &str, request: &Request) -> Result<Dataset> {
    Dataset::load(request, &files(text))
}

/// The table as it was understood, with its default features.
fn understood(text: &str, request: &Request) -> Result<String> {
    let dataset = load(text, request)?;
    Ok(dataset.cleaned_csv(&[&dataset.features(None)?.0]))
}

/// The text after these picks.
fn suggested(files: &Files, target: &str, groups: Option<&str>, order_by: Option<&str>) -> String {
    let picks = [(Picker::Target, Some(target)), (Picker::Groups, groups), (Picker::OrderBy, order_by)];
    picks.into_iter().fold(with_file("", files, source()), |text, (picker, column)| {
        with_pick(&text, files, picker, column)
    })
}

fn codes(notes: &[Note]) -> Vec<(&str, usize)> {
    notes.iter().map(|note| (note.code, note.count.unwrap_or(0))).collect()
}
