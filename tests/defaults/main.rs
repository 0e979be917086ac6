//! What foldlab decides about a table when the settings do not say, and what the pickers write.

mod columns;
mod folds;
mod leaks;
mod picks;

use foldlab::data::{FileName, Files};
use foldlab::diagnostic::{Diagnostic, Note, Result};
use foldlab::plan::Plan;
use foldlab::random::NumPy;
use foldlab::settings;
use itertools::Itertools;

const MODEL: &str = "model = nn.Sequential(nn.LazyLinear(1))";

/// A bundled table, or one of these tests' own.
fn table(name: &str) -> String {
    let read = |folder| std::fs::read_to_string(format!("{folder}/{name}.csv"));
    read("data").or_else(|_| read("tests/defaults/tables")).unwrap()
}

/// `line` gets the row's number and a source of numbers from 0 to 1.
fn generated(
    header: &str,
    rows: usize,
    mut line: impl FnMut(usize, &mut dyn FnMut() -> f64) -> String,
) -> String {
    let mut random = NumPy::new(7);
    format!(
        "{header}\n{}\n",
        (0..rows)
            .map(|row| line(row, &mut || f64::from(random.up_to(u32::MAX - 1)) / f64::from(u32::MAX)))
            .join("\n")
    )
}

fn files(table: &str) -> Files {
    let mut files = Files::default();
    files.insert(FileName::new("t.csv"), table.into());
    files
}

fn text(target: &str, more: &str) -> String {
    let model = if more.contains("model") { "" } else { MODEL };
    format!("data = read_csv(\"t.csv\")\ntarget = \"{target}\"\n{model}\n{more}\n")
}

fn plan_text(table: &str, text: &str) -> Result<Plan> {
    Plan::new(settings::parse(text).unwrap_or_else(|mistakes| panic!("{text}\n{mistakes:?}")), &files(table))
}

fn plan(table: &str, target: &str, more: &str) -> Plan {
    plan_text(table, &text(target, more)).unwrap()
}

fn refusal(table: &str, target: &str, more: &str) -> Diagnostic {
    plan_text(table, &text(target, more)).err().expect("a refusal")
}

fn features(plan: &Plan) -> Vec<&str> {
    plan.candidates[0].features.columns().iter().map(|feature| &feature.name[..]).collect()
}

fn leaks(plan: &Plan) -> Vec<Note> {
    plan.data.leaks(&plan.settings, &plan.features()).into_iter().filter(|note| note.is_leak).collect()
}

fn codes(notes: &[Note]) -> Vec<&str> {
    notes.iter().map(|note| note.code).collect()
}
