//! What marks a result as leaked, and what does not.

use super::*;
use foldlab_export::{Runner, export};

fn leak(table: &str, target: &str, more: &str) -> Option<String> {
    let plan = plan(table, target, more);
    let script = export(&plan.settings, &files(table), Runner::PyTorch, true).unwrap().script;
    let found = leaks(&plan).pop();
    assert_eq!(script.contains("LEAKED"), found.is_some());
    Some(found?.message)
}

/// Three features from 1 to 100, and a target made of them.
fn with_target(target: impl Fn(f64, f64, f64) -> String) -> String {
    generated("a,b,c,y", 400, |_, next| {
        let [a, b, c] = [next(), next(), next()].map(|share| (share * 9900.0 + 100.0).round() / 100.0);
        format!("{a},{b},{c},{}", target(a, b, c))
    })
}

/// The line with its first two numbers rounded.
fn whole(line: &str) -> String {
    let round = |cell: &str| cell.parse().map_or(cell.into(), |value: f64| value.round().to_string());
    line.split(',')
        .enumerate()
        .map(|(place, cell)| if place < 2 { round(cell) } else { cell.into() })
        .join(",")
}

#[test]
fn a_target_made_of_features_names_them() {
    let cases = [
        (table("parts_sum"), "total", "from \"walk_in\" and \"booked\","),
        (table("sign_of_feature"), "way", "from \"change\","),
        (with_target(|a, _, c| format!("{:.2}", 2.0 * a - c + 5.0)), "y", "from \"a\" and \"c\","),
        (with_target(|a, b, _| format!("{:.2}", a * b)), "y", "from \"a\" and \"b\","),
        (with_target(|a, b, _| format!("{:.0}", (a + b) / 2.0)), "y", "from \"a\" and \"b\","),
        (
            with_target(|a, b, _| (a.round() + b.round() > 120.0).to_string()).lines().map(whole).join("\n"),
            "y",
            "from \"a\" and \"b\",",
        ),
        (with_target(|_, b, _| format!("{:.8}", b.ln())), "y", "by \"b\","),
        (with_target(|a, _, _| (a > 60.0).to_string()), "y", "from \"a\","),
        (with_target(|_, b, c| (b > c).to_string()), "y", "from \"b\" and \"c\","),
    ];
    for (table, target, names) in cases {
        let message = leak(&table, target, "").unwrap_or_else(|| panic!("{names}"));
        assert!(message.contains(names), "{message}");
        let fix = leaks(&plan(&table, target, "")).remove(0).fix.unwrap();
        assert_eq!(leaks(&plan_text(&table, &settings::apply(&text(target, ""), &fix)).unwrap()), []);
    }
}

#[test]
fn a_strong_honest_feature_is_no_leak() {
    assert_eq!(leak(&with_target(|a, b, c| format!("{:.2}", a + b + (c * 1000.0).sin())), "y", ""), None);
    let two_species = table("iris").lines().take(101).join("\n");
    assert_eq!(leak(&two_species, "species", ""), None);
}

#[test]
fn a_splitter_that_ignores_the_tables_groups_or_time_leaks() {
    let shuffled = "cv = KFold(5, shuffle=True)";
    assert!(
        leak(&table("patients"), "diagnosis", shuffled).unwrap().contains("60 groups of 60 in \"patient\"")
    );
    assert!(
        leak(&table("random_walks"), "y", shuffled)
            .unwrap()
            .contains("5 folds trained on rows with a later \"date\"")
    );
    assert_eq!(leak(&table("patients"), "diagnosis", &format!("{shuffled}\ngroups = None")), None);
    assert_eq!(leak(&table("random_walks"), "y", &format!("{shuffled}\norder_by = None")), None);
}

#[test]
fn copied_records_leak_and_chance_repeats_do_not() {
    let diabetes = table("diabetes");
    let doubled = format!("{diabetes}{}", diabetes.lines().skip(1).take(100).join("\n"));
    assert!(leak(&doubled, "progression", "").unwrap().contains("identical row"));
    let numbered = doubled
        .lines()
        .enumerate()
        .map(|(row, line)| format!("{},{line}", if row == 0 { "id".into() } else { row.to_string() }))
        .join("\n");
    for table in [doubled, numbered] {
        let fix = leaks(&plan(&table, "progression", "")).remove(0).fix.unwrap();
        let fixed = plan_text(&table, &settings::apply(&text("progression", ""), &fix)).unwrap();
        assert_eq!((fixed.data.dataset.rows, leaks(&fixed)), (442, vec![]));
    }
    let answers = generated("a,b,c,d,e,y", 300, |_, next| (0..6).map(|_| u8::from(next() > 0.5)).join(","));
    assert_eq!(leak(&answers, "y", ""), None);
}
