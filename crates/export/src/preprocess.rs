//! scikit-learn's transformers for a candidate's inputs, in the order that `foldlab::preprocess` gives them.

use super::job::{Candidate, Job};
use super::python::{bracketed, call, float, list, string};
use super::script::Script;
use foldlab::data::{Feature, Fill, Values};
use foldlab::split::Fold;
use std::collections::HashMap;

/// The `ColumnTransformer`. Neighbours that are treated alike share a step.
pub fn columns(script: &mut Script, job: &Job, columns: &[Feature]) -> String {
    let mut steps: Vec<(String, Vec<String>)> = Vec::new();
    let mut last_steps = HashMap::new();
    for column in columns {
        let (transformer, name) = (transformer(script, &column.values, &job.rounds), string(&column.name));
        let is_new = last_steps.get(&column.name[..]) != Some(&steps.len());
        match steps.last_mut() {
            Some((last, names)) if *last == transformer && !takes_one(last) && is_new => {
                names.push(name);
            }
            _ => steps.push((transformer, vec![name])),
        }
        last_steps.insert(&column.name[..], steps.len());
    }
    let step = |(transformer, names): (String, Vec<String>)| {
        let names = if takes_one(&transformer) { names.concat() } else { list(&names) };
        bracketed("(", &[transformer, names], ")")
    };
    call("make_column_transformer", &steps.into_iter().map(step).collect::<Vec<_>>())
}

/// All that comes before the network, given the name of the candidate's `ColumnTransformer` if it has one.
pub fn pipeline(script: &mut Script, job: &Job, candidate: &Candidate, columns: Option<&String>) -> String {
    let Some(select) = candidate.recipe.select.as_ref().map(|select| select.value) else {
        return columns.map_or("FunctionTransformer()".into(), String::clone);
    };
    let has_levels = |column: &Feature| matches!(column.values, Values::Levels(_));
    let test = match (job.is_regression(), candidate.columns().iter().any(has_levels)) {
        (false, _) => "f_classif",
        (true, false) => "f_regression",
        (true, true) => "rounded_f",
    };
    script.flag("rounded_f", test == "rounded_f");
    let selector = format!("SelectKBest({test}, k={})", select.k);
    if columns.is_none() && !select.before_split {
        return selector;
    }
    // The inputs are ranked as the network will see them, since rounding settles a tie.
    let steps = columns.cloned().into_iter().chain(["FunctionTransformer(np.float32)".into(), selector]);
    call("make_pipeline", &steps.collect::<Vec<_>>())
}

fn transformer(script: &mut Script, values: &Values, rounds: &[Fold]) -> String {
    let Values::Numbers { values, fill } = values else {
        return "OneHotEncoder(handle_unknown=\"ignore\", sparse_output=False)".into();
    };
    let (filler, imputer) = match *fill {
        Fill::Mean => (string("mean"), String::new()),
        Fill::Median => (string("median"), "strategy=\"median\"".into()),
        Fill::Value(value) => (float(value), format!("strategy=\"constant\", fill_value={}", float(value))),
    };
    if rounds.iter().any(|round| round.train.iter().all(|&row| values[row as usize].is_nan())) {
        script.flag("standardize", true);
        format!("Standardize(fill={filler})")
    } else if values.iter().any(|value| value.is_nan()) {
        call("make_pipeline", &[format!("SimpleImputer({imputer})"), "StandardScaler()".into()])
    } else {
        "StandardScaler()".into()
    }
}

fn takes_one(transformer: &str) -> bool {
    transformer.starts_with("Standardize")
}
