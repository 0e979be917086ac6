//! Ridge against scikit-learn, and beside networks.

use crate::{plan, run};
use foldlab::data::{FileName, Files};
use foldlab::plan::Plan;
use foldlab::schedule::{Build, Gpu};
use foldlab::settings::{apply, parse};
use serde_json::Value;

const DIABETES: &str = "data = read_csv('diabetes.csv')\ntarget = 'progression'\ncv = KFold(3)\n";

fn report(settings: &str, table: &str) -> Value {
    serde_json::to_value(run(settings, table)).unwrap()
}

fn scores(report: &Value, name: &str) -> Vec<f64> {
    report["folds"].as_array().unwrap().iter().map(|fold| fold["scores"][name].as_f64().unwrap()).collect()
}

#[test]
fn it_gives_scikit_learns_scores() {
    for line in include_str!("../recorded/ridge.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let [settings, table] = ["settings", "table"].map(|field| case[field].as_str().unwrap());
        let found = scores(&report(settings, table), "neg_mean_squared_error");
        let wanted: Vec<f64> = serde_json::from_value(case["scores"].clone()).unwrap();
        let is_close =
            itertools::zip_eq(&found, &wanted).all(|(found, wanted)| (found / wanted - 1.0).abs() < 1e-7);
        assert!(is_close, "{settings}{table}{found:?}\n{wanted:?}");
    }
}

#[test]
fn a_choice_may_mix_it_with_a_network() {
    let network = "nn.Sequential(nn.LazyLinear(1))";
    let mixed = format!("{DIABETES}model = choice(Ridge(), {network})\nepochs = 2\n");
    let candidates = &report(&mixed, "")["candidates"];
    for (index, alone) in ["Ridge()".into(), format!("{network}\nepochs = 2")].iter().enumerate() {
        let alone = report(&format!("{DIABETES}model = {alone}"), "");
        assert_eq!(scores(&candidates[index], "r2"), scores(&alone, "r2"));
    }
    // Two epochs leave the network far behind, so every fold selects Ridge.
    let nested = report(&format!("{mixed}inner_cv = KFold(2)"), "");
    assert_eq!(scores(&nested, "r2"), scores(&candidates[0], "r2"));
}

#[test]
fn nothing_that_is_said_of_it_is_about_networks() {
    let text = format!("{DIABETES}model = Ridge(alpha=1e30)\ndevice = 'gpu'");
    let report = report(&text, "");
    let notes = report["notes"].to_string();
    assert!(notes.contains("no_better_than_baseline"), "{notes}");
    assert!(!["epoch", "learning rate", "optimizer"].iter().any(|word| notes.contains(word)), "{notes}");
    assert_eq!(plan(&text, "").place(&Gpu::Unasked, 2).unwrap().build, Build::Cpu);
}

#[test]
fn a_target_of_classes_is_a_mistake() {
    let mut files = Files::default();
    files.insert(FileName::new("titanic.csv"), std::fs::read("data/titanic.csv").unwrap());
    let check = |text: &str| Plan::new(parse(text).unwrap(), &files).err();
    let text = |target| {
        format!("data = read_csv('titanic.csv')\nfeatures = ['Age']\ntarget = {target}\nmodel = Ridge()")
    };
    let words = check(&text("'Sex'")).unwrap();
    assert_eq!(words.message, "Ridge predicts amounts, but the target has classes: \"female\" and \"male\".");
    assert!(words.fixes.is_empty());
    let numbers = text("category('Pclass')");
    assert_eq!(check(&apply(&numbers, &check(&numbers).unwrap().fixes[0])), None);
}

#[test]
fn features_that_never_vary_give_the_training_mean() {
    let text = "data = read_csv('t.csv')\nfeatures = ['a', 'b', 'c']\ntarget = 'y'\ncv = KFold(2)\n\
                scoring = 'mean_absolute_error'\nmodel = Ridge(alpha=0)";
    let table = "a,b,c,y\n0.1,7,2,1.5\n0.1,7,2,2.5\n0.1,7,2,5.5\n0.1,7,2,8.5\n";
    assert_eq!(scores(&report(text, table), "mean_absolute_error"), [5.0, 5.0]);
}
