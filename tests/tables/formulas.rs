//! No cell of a downloaded spreadsheet is a formula, whichever mark the spreadsheet splits at.

use foldlab::data::{FileName, Files};
use foldlab::sheet::{Sheet, inert};
use foldlab_export::{Runner, export};
use itertools::Itertools;

const HOSTILE: [&str; 14] = [
    "=1+1", "+1+1", "-1+1", "@SUM(1)", "-inf", "+NaN", " =1+1", "\t=1+1", "a;=1+1;b", "a;\"=1+1", "a\t@b",
    "a\n=1+1", "a\r-b", "a\",=1+1",
];

fn assert_no_formula(csv: &str) {
    for mark in *b",;\t" {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.delimiter(mark).has_headers(false).flexible(true).from_reader(csv.as_bytes());
        for record in reader.into_records().map(Result::unwrap) {
            assert!(!record.iter().any(|cell| cell.trim().starts_with(['=', '+', '-', '@'])), "{record:?}");
        }
    }
}

#[test]
fn in_any_sheet() {
    for text in HOSTILE {
        let cells = || [text, "a", text].map(String::from).into_iter();
        assert_no_formula(&(Sheet::new(cells()).finish() + &Sheet::quoted(cells()).finish()));
    }
    for text in ["-1.5", "+2e-3", "a-b", "a; b", "'s-Hertogenbosch", "1+1"] {
        assert_eq!(inert(text.into()), text);
    }
}

#[test]
fn in_the_table_that_comes_with_a_script() {
    let line = |text: &str| format!("\"{}\",{}\n", text.replace('"', "\"\""), text.len() % 2);
    let mut files = Files::default();
    files.insert(FileName::new("t.csv"), format!("=x,@y\n{}", HOSTILE.map(line).iter().join("")).into());
    let text =
        "data = read_csv('t.csv', sep=',')\ntarget = '@y'\ncv = KFold(2)\nmodel = Sequential([Dense(1)])";
    let exported = export(&foldlab::settings::parse(text).unwrap(), &files, Runner::PyTorch, false).unwrap();
    assert_no_formula(&exported.cleaned.unwrap().text);
}
