//! Identifiers, codes, letter case, the kind of target, the positive class and far values.

use super::*;
use foldlab::data::Values;

/// Whether a first column of this name and these cells is a default feature.
fn is_feature(name: &str, cell: impl Fn(usize) -> String) -> bool {
    let table = generated(&format!("{name},x,y"), 60, |row, next| {
        format!("{},{:.3},{:.3}", cell(row), next(), next())
    });
    features(&plan(&table, "y", "")).len() == 2
}

#[test]
fn no_identifier_is_a_default_feature() {
    assert_eq!(features(&plan(&table("id_with_gap"), "kind", "")), ["noise"]);
    assert!(!is_feature("k", |row| (row + row / 25).to_string()), "with gaps");
    assert!(!is_feature("k", |row| (row % 2 * 5000 + row / 2).to_string()), "in two series");
    assert!(!is_feature("k", |row| (if row == 30 { 29 } else { row }).to_string()), "with a repeat");
    assert!(!is_feature("k", |row| (1000 + row * 17 + row * row % 9).to_string()), "rising in wide steps");
    assert!(!is_feature("k", |row| (row * 37 % 61).to_string()), "shuffled");
    assert!(
        !is_feature("k", |row| if row == 9 { String::new() } else { row.to_string() }),
        "with an empty cell"
    );
    for name in [
        "id",
        "PassengerId",
        "customerID",
        "userid",
        "Patient No.",
        "Unnamed: 0",
        "",
        "index",
        "Number",
        "ref",
        "S.No",
    ] {
        assert!(!is_feature(name, |row| (row * row * 1009 % 100_003).to_string()), "{name}");
    }
}

#[test]
fn measurements_stay_features() {
    assert!(is_feature("k", |row| (500 + row * row * 1009 % 5003).to_string()), "all different");
    assert!(is_feature("age", |row| (20 + row * 7 % 61).to_string()), "by its name");
    assert!(is_feature("k", |row| (row * 5).to_string()), "in even steps");
    assert!(is_feature("student", |row| ["yes", "no"][row % 2].into()));
    for name in ["acid", "paid", "patient_age", "customers", "uv index"] {
        assert!(is_feature(name, |row| (row * 7 % 23).to_string()), "{name}");
    }
}

#[test]
fn a_named_feature_is_used_whatever_it_holds() {
    assert_eq!(features(&plan(&table("id_with_gap"), "kind", "features = [\"id\"]")), ["id"]);
}

#[test]
fn postcodes_are_categories() {
    let is_category = |table: &str, more: &str| {
        matches!(plan(table, "y", more).candidates[0].features.columns()[0].values, Values::Levels(_))
    };
    let postcodes = table("postcodes");
    assert!(is_category(&postcodes, ""));
    assert!(is_category(&postcodes.replace("zip", "area"), ""), "by the zeros alone");
    assert!(is_category(&postcodes.replace("\n0", "\n1"), ""), "by the name alone");
    assert!(!is_category(&postcodes.replace("\n0", "\n1").replace("zip", "area"), ""));
    assert!(!is_category(&postcodes, "features = [number(\"zip\")]"));
}

fn classes(cells: &str, target: &str) -> Vec<String> {
    let table = format!("y\n{}\n", cells.split(' ').cycle().take(60).join("\n"));
    let text = format!("data = read_csv(\"t.csv\")\ntarget = {target}");
    plan_text(&table, &text).unwrap().data.class_names().to_vec()
}

#[test]
fn letter_case_counts_in_codes_but_not_in_words() {
    assert_eq!(classes("AA Aa aa", "\"y\""), ["AA", "Aa", "aa"]);
    assert_eq!(classes("AaBb aabb AABB", "\"y\"").len(), 3);
    assert_eq!(classes("hid hId had hAd", "\"y\"").len(), 4);
    assert_eq!(classes("A a B b", "\"y\"").len(), 4);
    assert_eq!(classes("Male male MALE Female", "\"y\""), ["Female", "Male"]);
    assert_eq!(classes("M m F f", "\"y\"").len(), 2);
    assert_eq!(classes("AA Aa aa Bb", "category(\"y\", case_sensitive=False)").len(), 2);
    assert_eq!(classes("Male male", "category(\"y\", case_sensitive=True)").len(), 2);
}

#[test]
fn the_model_and_the_scores_settle_whole_numbers() {
    let class_count = |table: &str, more: &str| plan(table, "y", more).class_count();
    assert_eq!(class_count(&table("twelve_prices"), ""), None);
    assert_eq!(class_count(&table("counts"), ""), None);
    assert_eq!(codes(&plan(&table("counts"), "y", "").notes), ["target_as_amount"]);
    assert_eq!(class_count(&table("counts"), "model = nn.Sequential(nn.LazyLinear(17))"), Some(17));
    let letters = generated("x,y", 260, |row, next| format!("{:.3},{}", next(), row % 26));
    assert_eq!(class_count(&letters, "model = nn.Sequential(nn.LazyLinear(26))"), Some(26));
    let mistake = refusal(&table("counts"), "y", "scoring = \"accuracy\"");
    assert_eq!(mistake.message, "The last layer gives 1 output, but the target has 17 classes.");
}

#[test]
fn the_positive_class_is_one_or_yes_or_else_the_rarer() {
    let positive = |cells: [&str; 3], more: &str| {
        let table = generated("x,y", 60, |row, next| format!("{:.3},{}", next(), cells[row % 3]));
        let plan = plan(&table, "y", &format!("scoring = \"recall\"\n{more}"));
        let class = plan.data.class_names()[plan.positive_class().unwrap()].clone();
        assert!(plan.notes.iter().any(|note| note.code == "positive_class" && note.message.contains(&class)));
        class
    };
    assert_eq!(positive(["disease", "healthy", "healthy"], ""), "disease");
    assert_eq!(positive(["1", "1", "2"], ""), "1");
    assert_eq!(positive(["No", "Yes", "Yes"], ""), "Yes");
    assert_eq!(positive(["disease", "healthy", "healthy"], "pos_label = \"Healthy\""), "healthy");
    assert_eq!(positive(["1", "1", "2"], "pos_label = 2"), "2");
    assert_eq!(refusal(&table("patients"), "diagnosis", "pos_label = \"sick\"").fixes.len(), 2);
}

#[test]
fn a_far_value_is_asked_about_and_either_answer_runs() {
    for (name, target, cell) in
        [("sentinel", "level", "Row 2, column \"level\": -200"), ("outlier", "y", "9999")]
    {
        let question = refusal(&table(name), target, "");
        assert_eq!(question.code, Some("question"));
        assert!(question.message.contains(cell), "{}", question.message);
        let answered = question.fixes.iter().map(|fix| settings::apply(&text(target, ""), fix));
        let rows =
            answered.map(|text| plan_text(&table(name), &text).unwrap().data.dataset.rows).collect_vec();
        assert_eq!(rows, if name == "sentinel" { [50, 60] } else { [500, 500] });
    }
}

#[test]
fn one_answer_settles_a_code_in_every_column() {
    let cell = |row: usize, every: usize, value: f64| {
        if row.is_multiple_of(every) { "-999".into() } else { format!("{value:.2}") }
    };
    let table = generated("a,b,y", 80, |row, next| {
        format!("{},{},{:.2}", cell(row, 9, next()), cell(row, 7, next()), next())
    });
    let answered = settings::apply(&text("y", ""), &refusal(&table, "y", "").fixes[0]);
    assert!(answered.contains(r#"na_values={"a": [-999], "b": [-999]}"#), "{answered}");
    assert!(plan_text(&table, &answered).is_ok());
}

#[test]
fn the_usual_codes_stand_out_on_any_scale() {
    for (code, least, values) in [(99, 1, 5), (-9, 0, 2), (999, 20, 60), (-1, 18, 50)] {
        let table = generated("a,y", 200, |row, next| {
            format!(
                "{},{:.2}",
                if row % 20 == 0 { code } else { least + (next() * f64::from(values)) as i32 },
                next()
            )
        });
        assert_eq!(refusal(&table, "y", "").fixes[0].label, format!("Treat {code} as missing"));
    }
    let signs = generated("a,y", 200, |row, next| format!("{},{:.2}", row as i32 % 3 - 1, next()));
    assert_eq!(features(&plan(&signs, "y", "")), ["a"]);
}

#[test]
fn a_long_tail_is_not_asked_about() {
    let table =
        generated("income,y", 2000, |_, next| format!("{:.0},{:.2}", 20_000.0 / next().powf(0.7), next()));
    assert_eq!(features(&plan(&table, "y", "")), ["income"]);
}

#[test]
fn a_column_with_a_slip_can_be_left_out() {
    let table = generated("a,b,y", 40, |row, next| {
        format!("{},{:.2},{:.2}", if row == 3 { "low".into() } else { next().to_string() }, next(), next())
    });
    let fixed = settings::apply(&text("y", ""), refusal(&table, "y", "").fixes.last().unwrap());
    assert_eq!(features(&plan_text(&table, &fixed).unwrap()), ["b"]);
}
