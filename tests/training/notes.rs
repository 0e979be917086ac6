//! Each note appears with its count when it should, and its fix cures it.

use crate::{example, run};
use itertools::Itertools;

/// 40 visits of 10 patients. `copy` repeats the outcome, and three visits have the rare kind.
fn visits() -> String {
    let line = |n: usize| {
        let (outcome, kind) = (["no", "yes"][n % 2], if n % 13 == 1 { "rare" } else { "usual" });
        format!(
            "p{},2024-01-{:02},{},{},{outcome},{kind},{}\n",
            n / 4,
            1 + n / 2,
            n * n % 17 + 40 * (n % 2),
            n * 7 % 41,
            n % 2
        )
    };
    format!("patient,day,x,z,outcome,kind,copy\n{}", (0..40).map(line).join(""))
}

fn on_visits(more: &str) -> String {
    let base = "data = read_csv(\"t.csv\")\nfeatures = [\"x\", \"z\"]\ntarget = \"outcome\"\n\
                groups = None\norder_by = None\ncv = KFold(n_splits=4, shuffle=True)";
    let kept = base.lines().filter(|line| !more.contains(&line[..line.find('=').unwrap()])).join("\n");
    format!("{kept}\nmodel = nn.Sequential(nn.LazyLinear(1))\n{more}\n")
}

fn cases() -> Vec<(&'static str, String, usize)> {
    let blobs = example("blobs.py");
    vec![
        ("class_missing", example("iris-sorted.py"), 3),
        ("rare_class", on_visits("target = \"kind\""), 1),
        ("group_leak", on_visits("groups = \"patient\""), 10),
        ("time_leak", on_visits("order_by = \"day\""), 4),
        ("target_copy", on_visits("features = [\"x\", \"copy\", category(\"kind\")]"), 1),
        ("reused_weights", example("blobs-reused-weights.py"), 4),
        ("selected_before_split", on_visits("select = SelectKBest(k=1, before_split=True)"), 4),
        ("undefined_score", on_visits("cv = LeaveOneOut()\nscoring = \"roc_auc\""), 40),
        ("still_falling", blobs.replace("epochs = 40", "epochs = 8"), 5),
        ("diverged", on_visits("target = number(\"z\")\nfeatures = [\"x\"]\noptimizer = SGD(lr=1000)"), 4),
        ("flattered_winner", blobs.replace("0.05", "choice(0.05, 0.0001)"), 2),
        ("size_advice", blobs.replace("k = 5", "k = 2"), 150),
    ]
}

#[test]
fn each_note_counts_and_its_fix_cures_it() {
    let mut said = Vec::new();
    for (code, settings, count) in cases() {
        let note = run(&settings, &visits()).notes.into_iter().find(|note| note.code == code).expect(code);
        assert_eq!(note.count, Some(count), "{code}");
        let fixed = note.fix.expect(code).settings;
        assert!(
            run(&fixed, &visits()).notes.iter().all(|note| note.code != code),
            "{code} outlived\n{fixed}"
        );
        let new_lines = fixed.lines().filter(|line| !settings.contains(line)).join("; ");
        said.push(format!("{code}: {}\n  -> {new_lines}", note.message));
    }
    insta::assert_snapshot!(said.join("\n"));
}

fn count_of(code: &str, settings: &str, table: &str) -> Option<usize> {
    run(settings, table).notes.into_iter().find(|note| note.code == code)?.count
}

#[test]
fn a_sound_run_has_no_notes() {
    for name in ["titanic.py", "blobs.py"] {
        assert_eq!(run(&example(name), "").notes.len(), 0, "{name}");
    }
}

#[test]
fn a_useless_model_is_set_against_the_baseline() {
    assert_eq!(count_of("no_better_than_baseline", &example("iris-sorted.py"), ""), Some(3));
    assert_eq!(count_of("no_better_than_baseline", &example("blobs.py"), ""), None);
}

#[test]
fn records_entered_twice_are_found_despite_new_identifiers() {
    let settings = on_visits("cv = KFold(n_splits=2)");
    let table = |rows: &mut dyn Iterator<Item = usize>| {
        let lines = rows.enumerate().map(|(id, n)| format!("r{id},{n},{},{}\n", n % 5, n % 2));
        format!("id,x,z,outcome\n{}", lines.format(""))
    };
    assert_eq!(count_of("duplicate_rows", &settings, &table(&mut (0..20).chain(0..3))), Some(6));
    assert_eq!(count_of("duplicate_rows", &settings, &table(&mut (0..23))), None);
}
