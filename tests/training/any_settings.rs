//! Whatever settings the language accepts either train to a report, or are refused at a place and with a hint.

use crate::{outcomes, seeded};
use foldlab::data::{FileName, Files};
use foldlab::plan::Plan;
use foldlab::report::{AppliedFix, Results};
use foldlab::schedule::Gpu;
use foldlab::settings;
use foldlab_export::{Runner, export};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use std::cell::Cell;
use std::rc::Rc;

const CASES: u32 = 600;

/// Each with the outputs that its target calls for.
const DATA: &[(&str, usize)] = &[
    ("data = blobs(per_class=4)", 3),
    ("data = blobs(per_class=5, centres=[[0], [0]], std=0)", 1),
    ("data = blobs(per_class=1, centres=[[1, 2, 3, 4, 5]] * 6, shuffle=False)", 6),
    ("data = read_csv('t.csv')\ntarget = 'ill'", 2),
    ("data = read_csv('t.csv')\ntarget = 'ill'\ngroups = 'patient'", 1),
    ("data = read_csv('t.csv')\ntarget = 'ward'\ngroups = 'patient'\nfeatures = ['dose', 'late']", 3),
    ("data = read_csv('t.csv')\ntarget = 'dose'\norder_by = 'day'", 1),
    ("data = read_csv('t.csv')\ntarget = number('flat')\ngroups = 'ward'", 1),
    ("data = read_csv('t.csv')\ntarget = 'late'\nfeatures = choice(['ward'], ['flat', 'dose'])", 1),
    ("data = read_csv('t.csv')\ntarget = 'ill'\nfeatures = [number('late', fill='median'), 'flat']", 1),
];
const SPLITTERS: &[&str] = &[
    "KFold(#)",
    "KFold(#, shuffle=True)",
    "StratifiedKFold(#)",
    "GroupKFold(#)",
    "StratifiedGroupKFold(#)",
    "RepeatedKFold(n_splits=#, n_repeats=2)",
    "RepeatedStratifiedKFold(n_splits=#, n_repeats=2)",
    "ShuffleSplit(1, test_size=#)",
    "ShuffleSplit(#, train_size=1)",
    "StratifiedShuffleSplit(#, test_size=0.5)",
    "GroupShuffleSplit(#)",
    "LeaveOneOut()",
    "LeavePOut(11)",
    "LeaveOneGroupOut()",
    "LeavePGroupsOut(#)",
    "PredefinedSplit([-1, 0, #] * 4)",
    "TimeSeriesSplit(#)",
    "TimeSeriesSplit(2, max_train_size=1, gap=#)",
];
const HIDDEN: &[&str] = &[
    "",
    "nn.LazyLinear(1), nn.Tanh(), ",
    "nn.LazyLinear(5), nn.GELU(), nn.ReLU(), ",
    "Dense(4, activation='sigmoid'), Dense(9), ",
    "nn.LazyLinear(choice(2, 7)), nn.LeakyReLU(), ",
];
const MORE: &[&str] = &[
    "optimizer = SGD(lr=1e12, momentum=0.9)",
    "optimizer = AdamW(lr=choice(0.1, 1e30))",
    "optimizer = Adam(lr=0.1, betas=(0, 0), eps=0)",
    "batch_size = 1",
    "batch_size = choice(None, 3)",
    "select = SelectKBest(k=1)",
    "select = SelectKBest(k=choice(2, 50), before_split=True)",
    "fresh_model = False",
    "seed = 4294967295",
    "scoring = ['roc_auc', 'f1', 'matthews_corrcoef']",
    "scoring = ['neg_log_loss', 'balanced_accuracy', 'precision_macro']",
    "scoring = ['neg_root_mean_squared_error', 'r2']",
];

fn files() -> Files {
    let line = |n: usize| {
        let (ward, late) = (["east", "west", "east", "annex"][n % 3 + n / 11], ["", "1.5", "2.5"][n / 5]);
        format!(
            "p{},2024-01-{:02},{}.5,{ward},7,{late},{}\n",
            n / 3,
            1 + n * 5 % 7,
            n * n,
            ["no", "yes"][n % 2]
        )
    };
    let mut files = Files::default();
    let table = format!("patient,day,dose,ward,flat,late,ill\n{}", (0..12).map(line).join(""));
    files.insert(FileName::new("t.csv"), table.into());
    files
}

fn settings() -> impl Strategy<Value = String> {
    let splitter =
        || (select(SPLITTERS), 2..5).prop_map(|(call, k): (&str, i32)| call.replace('#', &k.to_string()));
    let inner = prop::option::weighted(0.2, splitter());
    let more = prop::collection::vec(select(MORE), 0..3);
    (select(DATA), splitter(), inner, select(HIDDEN), more).prop_map(
        |((data, outputs), cv, inner, hidden, more)| {
            let epochs = inner.map_or("2".into(), |inner| format!("choice(1, 2)\ninner_cv = {inner}"));
            let model = format!("nn.Sequential({hidden}nn.LazyLinear({outputs}))");
            format!("{data}\ncv = {cv}\nmodel = {model}\nepochs = {epochs}\n{}", more.join("\n"))
        },
    )
}

#[test]
fn they_run_or_give_a_diagnostic() {
    let (files, trained) = (files(), Cell::new(0));
    let try_settings = |text: String| {
        let planned =
            settings::parse(&text).and_then(|settings| Plan::new(settings, &files).map_err(|one| vec![one]));
        let plan = match planned {
            Ok(plan) => Rc::new(plan),
            Err(mistakes) => {
                prop_assert!(
                    mistakes.iter().all(|one| one.span.is_some() && one.hint.is_some()),
                    "{mistakes:?}"
                );
                return Ok(());
            }
        };
        let results = Results::new(&plan, outcomes(&plan));
        let apply_fix = |fix: &_| AppliedFix { label: String::new(), settings: settings::apply(&text, fix) };
        let report = results.report(plan.place(&Gpu::Absent, 1).unwrap().device, true, &apply_fix);
        prop_assert_eq!(report.folds.len(), plan.data.folds.len());
        let is_noted = |code: &str| report.notes.iter().any(|note| note.code == code);
        for fold in &report.folds {
            let why_none = if fold.diverged { "diverged" } else { "undefined_score" };
            prop_assert!(fold.scores.values().all(|score| score.map_or(is_noted(why_none), f64::is_finite)));
        }
        for summary in report.summary.values() {
            prop_assert!(
                [summary.mean, summary.std, summary.baseline].into_iter().flatten().all(f64::is_finite)
            );
            prop_assert!(summary.interval.as_ref().is_none_or(|interval| interval.low <= interval.high));
        }
        for fix in report.notes.iter().flat_map(|note| &note.fix) {
            prop_assert!(settings::parse(&fix.settings).is_ok(), "a note offers\n{}", fix.settings);
        }
        prop_assert!(results.predictions_csv().is_ok() && !results.scores_csv().contains("NaN"));
        prop_assert!(export(&plan.settings, &files, Runner::PyTorch, true).is_ok());
        trained.set(trained.get() + 1);
        Ok(())
    };
    TestRunner::new(seeded(CASES)).run(&settings(), try_settings).unwrap();
    assert!(trained.get() > CASES / 3, "only {} trained", trained.get());
}
