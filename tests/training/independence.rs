//! What a fold's result must not depend on: its own validation rows, and the folds beside it.

use crate::{example, outcomes, outcomes_in_tasks, outcomes_of, plan, seeded};
use foldlab::schedule::{Checkpoint, Outcome, Task};
use itertools::Itertools;
use proptest::prelude::*;

type Row = (Option<i16>, i16, Option<char>, i16);

fn row() -> impl Strategy<Value = Row> {
    (
        prop::option::weighted(0.9, any::<i16>()),
        any::<i16>(),
        prop::option::weighted(0.9, prop::char::range('a', 'f')),
        any::<i16>(),
    )
}

fn table(rows: &[Row]) -> String {
    let line = |(a, b, level, y): &Row| {
        format!(
            "{},{b},{},{y}\n",
            a.map_or("NA".into(), |a| a.to_string()),
            level.map_or("NA".into(), String::from)
        )
    };
    format!("a,b,level,y\n{}", rows.iter().map(line).join(""))
}

const TABLE: &str = r#"
data = read_csv("t.csv", na_values=[])
features = [number("a", fill="median"), "b", category("level")]
target = number("y")
cv = KFold(n_splits=3)
model = nn.Sequential(nn.LazyLinear(5), nn.Tanh(), nn.LazyLinear(1))
epochs = 3
batch_size = 6
"#;

/// All that the first fold learned, as far as it shows: its choice, its training losses, and what it says
/// of its validation rows other than row 0. Any change to preprocessing, selection or weights moves these.
fn learned(settings: &str, rows: &[Row]) -> String {
    let Outcome { fold, predicted, .. } = outcomes(&plan(settings, &table(rows))).swap_remove(0);
    let losses = fold.curve.iter().map(|point| point.train).collect_vec();
    format!("{:?}", (fold.chosen, fold.inner_scores, losses, &predicted[1..]))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_validation_row_never_changes_what_its_fold_learns(
        rows in prop::collection::vec(row(), 24..40),
        other in row(),
        more in prop::sample::select(vec!["", "select = SelectKBest(k=3)", "select = SelectKBest(k=choice(1, 4))\ninner_cv = KFold(2)"]),
    ) {
        let settings = format!("{TABLE}{more}");
        let changed = [&[other], &rows[1..]].concat();
        prop_assert_eq!(learned(&settings, &rows), learned(&settings, &changed));
    }
}

#[test]
fn the_same_check_catches_selection_before_the_split() {
    let settings = format!("{TABLE}select = SelectKBest(k=1, before_split=True)");
    let mut rows = (0..30).map(|n| (Some(n), n * n % 7, Some('a'), n + n % 3)).collect_vec();
    let honest = learned(&settings, &rows);
    rows[0] = (Some(0), 30_000, Some('a'), 30_000);
    assert_ne!(learned(&settings, &rows), honest);
}

#[test]
fn a_fold_gives_the_same_bits_alone_and_in_a_stack() {
    let uneven = r#"
data = read_csv("titanic.csv")
features = [category("SibSp"), category("Parch"), "Embarked"]
target = "Survived"
cv = TimeSeriesSplit(n_splits=6, test_size=140, max_train_size=90)
model = nn.Sequential(nn.LazyLinear(5), nn.Sigmoid(), nn.LazyLinear(2))
optimizer = Adam(lr=choice(0.01, 0.1))
epochs = 3
"#;
    for settings in [uneven, &example("blobs.py")] {
        let plan = plan(settings, "");
        assert_eq!(format!("{:?}", outcomes_in_tasks(&plan, 1)), format!("{:?}", outcomes(&plan)));
    }
}

#[test]
fn a_fold_gives_the_same_bits_when_it_moves_between_workers() {
    let plan = plan(&example("titanic.py"), "");
    let in_slices = |fold| Task {
        checkpoint: Some(Checkpoint { epochs_per_slice: 3, ..Checkpoint::default() }),
        ..Task::of(fold..fold + 1)
    };
    assert_eq!(
        format!("{:?}", outcomes_of(&plan, (0..5).map(in_slices).collect())),
        format!("{:?}", outcomes(&plan))
    );
}
