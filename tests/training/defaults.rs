//! Tables that once misled under default settings give their honest scores.

use crate::run;

fn score(name: &str, options: &str, target: &str) -> f64 {
    let table = std::fs::read_to_string(format!("tests/defaults/tables/{name}.csv")).unwrap();
    let model = "nn.Sequential(nn.LazyLinear(16), nn.ReLU(), nn.LazyLinear(1))";
    let report =
        run(&format!("data = read_csv(\"t.csv\"{options})\ntarget = \"{target}\"\nmodel = {model}"), &table);
    assert!(!report.leaked, "{name}");
    report.summary[&report.metrics[0]].mean.unwrap()
}

#[test]
fn identifiers_and_dates_give_nothing_away() {
    for (name, target) in [("id_with_gap", "kind"), ("repeated_patients", "y")] {
        let accuracy = score(name, "", target);
        assert!((0.35..0.65).contains(&accuracy), "{name}: {accuracy}");
    }
    for name in ["repeated_dates", "random_walks"] {
        assert!(score(name, "", "y") < 0.0, "{name}");
    }
}

#[test]
fn amounts_codes_and_missing_values_are_read_as_what_they_are() {
    let cases = [
        ("twelve_prices", "", "y", 0.75),
        ("counts", "", "y", 0.43),
        ("postcodes", "", "y", 0.86),
        ("sentinel", ", na_values=[-200]", "level", 0.98),
    ];
    for (name, options, target, r2) in cases {
        let score = score(name, options, target);
        assert!((score - r2).abs() < 0.01, "{name}: {score}");
    }
}
