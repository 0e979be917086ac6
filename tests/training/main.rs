//! Whole runs on the CPU, and what is said of them.

mod allocation;
mod any_settings;
mod defaults;
mod divergence;
mod early_stopping;
mod estimators;
mod examples;
mod independence;
mod notes;
mod report;
mod ridge;

use foldlab::data::{FileName, Files};
use foldlab::plan::Plan;
use foldlab::report::Report;
use foldlab::report::{AppliedFix, Results};
use foldlab::schedule::{DeviceKind, Event, Executor, Gpu, Outcome, Task};
use foldlab::{neural, settings};
use proptest::test_runner::{Config, RngSeed};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() }
}

/// The settings can read the bundled tables, and `table` as "t.csv".
fn plan(settings: &str, table: &str) -> Rc<Plan> {
    let mut files = Files::default();
    for name in ["iris.csv", "titanic.csv", "diabetes.csv"] {
        files.insert(FileName::new(name), std::fs::read(format!("data/{name}")).unwrap());
    }
    files.insert(FileName::new("t.csv"), table.into());
    Rc::new(Plan::new(settings::parse(settings).unwrap(), &files).unwrap())
}

fn outcomes_in_tasks(plan: &Rc<Plan>, pieces_per_task: usize) -> Vec<Outcome> {
    let starts = (0..plan.pieces()).step_by(pieces_per_task);
    outcomes_of(plan, starts.map(|from| Task::of(from..plan.pieces().min(from + pieces_per_task))).collect())
}

fn outcomes_of(plan: &Rc<Plan>, mut tasks: VecDeque<Task>) -> Vec<Outcome> {
    let executor = Executor::new(plan.clone(), neural::Device::cpu(), DeviceKind::Cpu, true);
    let events = Rc::new(RefCell::new(Vec::<Event>::new()));
    while let Some(task) = tasks.pop_front() {
        let heard = events.clone();
        tasks.extend(
            pollster::block_on(executor.run(task, move |event| heard.borrow_mut().push(event))).unwrap(),
        );
    }
    let done: f64 = events.borrow().iter().map(|event| event.advance).sum();
    assert!(plan.pieces() == 0 || (done - 1.0).abs() < 1e-6, "progress ended at {done}");
    events.take().into_iter().flat_map(|event| event.finished).collect()
}

fn outcomes(plan: &Rc<Plan>) -> Vec<Outcome> {
    outcomes_in_tasks(plan, plan.pieces().max(1))
}

fn run(settings: &str, table: &str) -> Report {
    let plan = plan(settings, table);
    let device = plan.place(&Gpu::Absent, 1).unwrap().device;
    let apply_fix = |fix: &_| AppliedFix { label: String::new(), settings: settings::apply(settings, fix) };
    Results::new(&plan, outcomes(&plan)).report(device, true, &apply_fix)
}

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("tests/recorded/examples/{name}")).unwrap()
}
