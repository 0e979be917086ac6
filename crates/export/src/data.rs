//! How a script gets its rows, and how it cuts them.

use super::job::Job;
use super::python::{as_laid_out, bracketed, call, float, list, numbers, string};
use super::script::Script;
use foldlab::data::{Blobs, Features, Labels, Source, Values};
use foldlab::random::fnv;
use foldlab::sheet;
use foldlab::split::Splitter;
use itertools::Itertools;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct CleanedFile {
    pub name: String,
    pub text: String,
}

pub fn write(script: &mut Script, job: &Job, has_file: bool) -> Option<CleanedFile> {
    let (cv, inner_cv) = (&job.folds.splitter, job.settings.inner_cv.as_ref().filter(|_| job.trains()));
    script.set("cv", &splitter(cv));
    script.set("rows", &job.rows().to_string());
    script.flag("target", job.trains() || cv.is_stratified());
    script.flag("groups", cv.uses_groups());
    if let Some(inner_cv) = inner_cv {
        script.flag("nested", true);
        script.flag("groups", inner_cv.value.uses_groups());
        script.set("inner_cv", &splitter(&inner_cv.value));
        script.set("inner_splits", &splits("INNER_CV", &inner_cv.value, "rows", "[rows]"));
    }
    if !script.has("target") && !script.has("groups") {
        script.set("splits", &splits("CV", cv, &format!("range({})", job.rows()), ""));
        return None;
    }
    script.flag("loads", true);
    script.set("splits", &splits("CV", cv, "data.x", ""));
    match &job.settings.data.source.value {
        Source::Csv { name, .. } | Source::Excel { name, .. } => {
            return write_table(script, job, name, has_file);
        }
        Source::Blobs(blobs) => write_blobs(script, blobs),
        Source::Mnist { .. } => script.flag("mnist", true),
        Source::Range { .. } => script.flag("range", true),
    }
    script.set("x", "data.x");
    None
}

fn splitter(splitter: &Splitter) -> String {
    if let Splitter::PredefinedSplit { test_fold } = splitter {
        let folds: Vec<String> = test_fold.iter().map(i64::to_string).collect();
        return as_laid_out(format!("PredefinedSplit({})", numbers(&folds)));
    }
    let written = splitter.to_string();
    let arguments = written[splitter.name().len()..].trim_matches(['(', ')']);
    call(splitter.name(), &arguments.split(", ").map(String::from).collect::<Vec<_>>())
}

/// The call of `split`, with only what this splitter looks at.
fn splits(name: &str, splitter: &Splitter, x: &str, within: &str) -> String {
    let y = if splitter.is_stratified() { format!(", data.y{within}") } else { String::new() };
    let groups = if splitter.uses_groups() { format!(", groups=data.groups{within}") } else { String::new() };
    format!("{name}.split({x}{y}{groups})")
}

fn write_blobs(script: &mut Script, blobs: &Blobs) {
    let centre = |centre: &Vec<f64>| numbers(&centre.iter().map(|&at| float(at)).collect::<Vec<_>>());
    script.flag("blobs", true);
    script.flag("shuffled", blobs.shuffle);
    script.set("centres", &as_laid_out(list(&blobs.centres.iter().map(centre).collect::<Vec<_>>())));
    script.set("per_class", &blobs.per_class.to_string());
    script.set("std", &float(blobs.std));
    script.set("blob_seed", &blobs.seed.to_string());
}

fn write_table(script: &mut Script, job: &Job, name: &str, has_file: bool) -> Option<CleanedFile> {
    let dataset = &job.folds.dataset;
    let features: Vec<&Features> = job.candidates.iter().map(|candidate| &*candidate.features).collect();
    // pandas downloads a URL, and unpacks a file by its ending.
    let is_path = name.to_lowercase().ends_with(".csv") && !name.contains(':');
    let cleaned = (!(has_file && is_path && dataset.is_plain(&features))).then(|| {
        let text = dataset.cleaned_csv(&features);
        CleanedFile { name: cleaned_name(name, &text), text }
    });

    let mut arguments = match &cleaned {
        Some(file) => vec![string(&file.name), "keep_default_na=False".into(), "na_values=[\"\"]".into()],
        None => vec![string(name)],
    };
    let is_guarded = cleaned.as_ref().is_some_and(|file| sheet::has_guards(&file.text));
    script.flag("guarded", is_guarded);
    let texts = text_columns(job, is_guarded);
    if !texts.is_empty() {
        arguments.push(format!("dtype={}", bracketed("{", &texts, "}")));
    }
    script.flag("table", true);
    script.set("read", &call("pd.read_csv", &arguments));
    script.set("x", "data.x.iloc");
    script.flag("named_classes", script.has("target") && !job.is_regression());
    script.set("target", &string(dataset.target_name()));
    script.set("groups", &string(dataset.groups_name().unwrap_or_default()));
    if let Some(order_by) = dataset.order_name() {
        script.flag(if cleaned.is_some() { "in_order" } else { "sorts" }, true);
        script.set("order_by", &string(order_by));
    }
    let mut loaded = String::from("table");
    for (flag, field) in [("target", ", y"), ("named_classes", ", class_names"), ("groups", ", groups")] {
        loaded += if script.has(flag) { field } else { "" };
    }
    script.set("loaded", &loaded);
    cleaned
}

/// `visits.xlsx` gives `visits.cleaned-1f0c93ab.csv`, which is never the file's own name. The number comes
/// from the text, so that a later export with other columns leaves an earlier script its table.
fn cleaned_name(name: &str, text: &str) -> String {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let safe = |letter: char| if letter.is_alphanumeric() || letter == '.' { letter } else { '_' };
    format!("{}.cleaned-{:08x}.csv", stem.chars().take(50).map(safe).collect::<String>(), fnv(text))
}

/// The `dtype` entries for columns of words that pandas could take for numbers or booleans.
fn text_columns(job: &Job, is_guarded: bool) -> Vec<String> {
    let dataset = &job.folds.dataset;
    let mut columns = vec![
        (dataset.target_name(), job.folds.classes()),
        (dataset.groups_name().unwrap_or_default(), dataset.groups.as_ref()),
    ];
    for column in job.candidates.iter().flat_map(|candidate| candidate.columns()) {
        if let Values::Levels(levels) = &column.values {
            columns.push((&column.name, Some(levels)));
        }
    }
    let names = columns.into_iter().filter(|(_, levels)| levels.is_some_and(could_be_misread));
    let in_file = |name: &str| if is_guarded { sheet::inert(name.into()) } else { name.into() };
    names.map(|(name, _)| name).unique().map(|name| format!("{}: str", string(&in_file(name)))).collect()
}

fn could_be_misread(Labels { names, .. }: &Labels) -> bool {
    let number = |name: &String| name.parse::<f64>().unwrap_or(f64::NAN);
    let is_boolean = |name: &str| name.eq_ignore_ascii_case("true") || name.eq_ignore_ascii_case("false");
    let is_word = |name: &String| number(name).is_nan() && !is_boolean(name);
    let are_numbers = names.iter().all(|name| number(name).is_finite())
        && names.windows(2).all(|pair| number(&pair[0]) < number(&pair[1]));
    // Levels that are out of alphabetical order are in the order of their values.
    names.is_sorted() && !are_numbers && !names.iter().all(is_word)
}
