//! What each fuzzer does with one input: all that the page would do with it, short of training.
//! `tests/fuzzing.rs` runs these too, so they need nothing but `foldlab`.

pub mod codes;
pub mod lessons;
pub mod settings;
pub mod tables;

use foldlab::data::{FileName, Files};

/// The first rows of the bundled tables, since every row more slows each try.
fn small_files() -> Files {
    let tables = [
        ("diabetes.csv", include_str!("../../data/diabetes.csv")),
        ("faults.csv", include_str!("../../data/faults.csv")),
        ("iris.csv", include_str!("../../data/iris.csv")),
        ("patients.csv", include_str!("../../data/patients.csv")),
        ("prices.csv", include_str!("../../data/prices.csv")),
        ("titanic.csv", include_str!("../../data/titanic.csv")),
    ];
    let mut files = Files::default();
    for (name, text) in tables {
        files.insert(FileName::new(name), text.split_inclusive('\n').take(61).collect::<String>().into());
    }
    files
}
