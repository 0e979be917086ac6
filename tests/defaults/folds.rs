//! Default groups and time.

use super::*;

fn splitter(table: &str, target: &str, more: &str) -> &'static str {
    plan(table, target, more).data.splitter.name()
}

fn with_rows(table: &str, order: impl FnOnce(&mut Vec<&str>)) -> String {
    let (header, body) = table.split_once('\n').unwrap();
    let mut rows = body.lines().collect_vec();
    order(&mut rows);
    format!("{header}\n{}\n", rows.join("\n"))
}

fn shuffled(table: &str) -> String {
    with_rows(table, |rows| rows.sort_by_key(|row| foldlab::random::fnv(row)))
}

/// Twelve shops, each on the same 28 days.
fn shops() -> String {
    generated("date,store,x,y", 336, |row, next| {
        format!("2024-02-{:02},{},{:.3},{:.3}", row / 12 + 1, row % 12, next(), next())
    })
}

#[test]
fn a_repeating_identifier_is_the_groups() {
    let repeated = table("repeated_patients");
    let cases = [
        (table("patients"), "diagnosis", "patient"),
        (shuffled(&repeated), "y", "patient_id"),
        (repeated.replace("\nP", "\n1"), "y", "patient_id"),
        (repeated.replace("patient_id", "Versuchsperson"), "y", "Versuchsperson"),
        (shuffled(&repeated.replace("\nP", "\n7").replace("patient_id", "chart")), "y", "chart"),
        (repeated, "y", "patient_id"),
    ];
    for (table, target, name) in cases {
        let plan = plan(&table, target, "");
        assert_eq!(
            (plan.data.dataset.groups_name(), plan.data.splitter.name()),
            (Some(name), "StratifiedGroupKFold")
        );
        assert_eq!((features(&plan).len(), codes(&plan.notes)), (6, vec!["default_groups"]));
        assert_eq!(leaks(&plan), []);
    }
}

#[test]
fn labels_that_each_have_one_outcome_are_the_groups() {
    let table = generated("who,x,y", 120, |row, next| format!("{}q,{:.3},{}", row / 3, next(), row / 3 % 3));
    assert_eq!(plan(&table, "y", "").data.dataset.groups_name(), Some("who"));
}

#[test]
fn quarters_and_years_with_months_are_times() {
    let quarters = generated("quarter,x,y", 120, |row, next| {
        format!("{}-Q{},{:.3},{:.3}", 2010 + row / 12, row / 3 % 4 + 1, next(), next())
    });
    let months = generated("year,month,y", 120, |row, next| {
        format!("{},{},{:.3}", 2010 + row / 12, row % 12 + 1, next())
    });
    assert_eq!([quarters, months].map(|table| splitter(&table, "y", "")), ["TimeSeriesSplit"; 2]);
}

#[test]
fn groups_within_groups_take_the_outer_ones() {
    let table = generated("patient_id,clinic,x,y", 120, |row, next| {
        format!("{},c{},{:.3},{:.3}", row / 3, row / 15, next(), next())
    });
    assert_eq!(plan(&table, "y", "").data.dataset.groups_name(), Some("clinic"));
}

#[test]
fn an_empty_group_cell_is_named() {
    let mistake = refusal(&table("repeated_patients").replacen("\nP003", "\n", 1), "y", "");
    assert!(mistake.message.ends_with("column \"patient_id\": the group is missing."), "{}", mistake.message);
}

#[test]
fn a_time_series_is_split_by_time() {
    let walks = table("random_walks");
    let cases = [table("repeated_dates"), with_rows(&walks, |rows| rows.reverse()), shuffled(&walks), walks];
    for table in cases {
        let plan = plan(&table, "y", "");
        assert_eq!(
            (plan.data.dataset.order_name(), plan.data.splitter.name()),
            (Some("date"), "TimeSeriesSplit")
        );
        assert!(plan.data.dataset.times.as_ref().unwrap().is_sorted() && !features(&plan).contains(&"date"));
        assert_eq!((codes(&plan.notes), leaks(&plan)), (vec!["default_time"], vec![]));
    }
}

#[test]
fn one_bad_date_does_not_hide_a_time_series() {
    let mistake = refusal(&table("random_walks").replace("2023-02-03", "2023-02-30"), "y", "");
    assert!(mistake.message.ends_with("\"2023-02-30\" is not a date."), "{}", mistake.message);
}

#[test]
fn other_dates_and_years_decide_nothing() {
    let born = generated("born,x,y", 200, |_, next| {
        format!("19{}-01-1{},{:.3},{:.3}", 50 + (next() * 5.0) as u8, (next() * 5.0) as u8, next(), next())
    });
    assert_eq!((splitter(&born, "y", ""), features(&plan(&born, "y", ""))), ("KFold", vec!["x"]));
    let cars =
        generated("year,x,y", 200, |row, next| format!("{},{:.3},{:.3}", 70 + row / 16, next(), next()));
    assert_eq!((splitter(&cars, "y", ""), features(&plan(&cars, "y", ""))), ("KFold", vec!["year", "x"]));
}

#[test]
fn with_groups_and_time_it_asks_what_will_be_new() {
    let question = refusal(&shops(), "y", "");
    assert_eq!(question.code, Some("question"));
    let plans =
        question.fixes.iter().map(|fix| plan_text(&shops(), &settings::apply(&text("y", ""), fix)).unwrap());
    let answers = plans.map(|plan| (plan.data.splitter.name(), leaks(&plan).len())).collect_vec();
    assert_eq!(answers, [("TimeSeriesSplit", 0), ("GroupKFold", 0)]);
}

#[test]
fn a_written_setting_wins() {
    assert_eq!(splitter(&table("patients"), "diagnosis", "groups = None"), "StratifiedKFold");
    assert_eq!(splitter(&table("random_walks"), "y", "order_by = None"), "KFold");
    assert_eq!(splitter(&table("patients"), "diagnosis", "cv = GroupKFold(3)"), "GroupKFold");
    let newest_first = with_rows(&table("random_walks"), |rows| rows.reverse());
    assert!(plan(&newest_first, "y", "cv = KFold(5)").data.dataset.file_rows.as_ref().unwrap().is_sorted());
}

#[test]
fn ordinary_tables_run_with_no_question_and_no_leak() {
    let three = "model = nn.Sequential(nn.LazyLinear(3))";
    for (name, target, more) in [
        ("iris", "species", three),
        ("titanic", "Survived", ""),
        ("diabetes", "progression", ""),
        ("faults", "faulty", ""),
        ("noise", "coin", ""),
    ] {
        let plan = plan(&table(name), target, more);
        assert!(plan.data.dataset.groups.is_none() && plan.data.dataset.times.is_none(), "{name}");
        assert_eq!((plan.data.folds.len(), leaks(&plan)), (5, vec![]), "{name}");
    }
}
