//! The limits: that they are written down, and that they refuse early. `tests/node/growth.test.ts` tries input below them.

mod capped;
mod memory;
mod pages;
mod refusals;

use foldlab::data::{FileName, Files};
use foldlab::diagnostic::Result;
use foldlab::plan::Plan;
use itertools::Itertools;

const MB: usize = 1 << 20;

/// The settings can read `table` as "t.csv".
fn try_plan(settings: &str, table: &str) -> Result<Plan> {
    let mut files = Files::default();
    files.insert(FileName::new("t.csv"), table.into());
    Plan::new(foldlab::settings::parse(settings).map_err(|mut mistakes| mistakes.remove(0))?, &files)
}

/// The columns c0, c1... hold small whole numbers, and `y` two classes.
fn table(rows: usize, columns: usize) -> String {
    let line = |row: usize| {
        let cells = (0..columns).map(|column| (row * row + 3 * column * row + column) % 97);
        format!("{},{}\n", cells.format(","), ["no", "yes"][row % 2])
    };
    format!("{},y\n{}", numbered(columns, "c#", ","), (0..rows).map(line).join(""))
}

/// `pattern` so many times, with its number in place of each `#`.
fn numbered(count: usize, pattern: &str, between: &str) -> String {
    (0..count).map(|number| pattern.replace('#', &number.to_string())).join(between)
}
