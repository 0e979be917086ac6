//! All that happens before training: checking the model, choosing a device, the diagram and the exercise.

mod exercise;
mod mistakes;
mod placement;
mod preview;

use foldlab::data::{FileName, Files};
use foldlab::diagnostic::Result;
use foldlab::plan::Plan;

fn try_plan(settings: &str) -> Result<Plan> {
    let mut files = Files::default();
    for name in ["iris.csv", "titanic.csv", "diabetes.csv"] {
        files.insert(FileName::new(name), std::fs::read(format!("data/{name}")).unwrap());
    }
    files.insert(FileName::new("mnist/labels"), (0..60_000).map(|row| (row % 10) as u8).collect());
    Plan::new(foldlab::settings::parse(settings).unwrap(), &files)
}

fn plan(settings: &str) -> Plan {
    try_plan(settings).unwrap()
}

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("tests/recorded/examples/{name}.py")).unwrap()
}
