//! The settings that suit a table. Its groups, time, features and splitter are those that it would get by default.

use crate::data::{ColumnChoice, Files, Request, TableDefaults};
use crate::diagnostic::Result;
use crate::limits;
use crate::split::{Splitter, Structure};
use itertools::Itertools;

/// About as many steps as the suggested network needs to converge, and too few for it to overfit.
const STEPS: usize = 300;
const LINE_WIDTH: usize = 80;

pub struct Suggestion {
    /// Each setting that a suggestion can have, with its source text.
    pub lines: Vec<(&'static str, Option<String>)>,
    pub cv: Option<Splitter>,
}

impl Suggestion {
    /// Without a target, there is a model all the same, so that Run asks for one.
    pub fn new(request: &Request, files: &Files, folds: usize) -> Result<Self> {
        let defaults = TableDefaults::new(request, files)?;
        let is_settled = defaults.target.is_some() && !defaults.has_question;
        let cv = is_settled.then(|| structure(&defaults).splitter(folds, 0));
        let role = |written: bool, found: Option<&ColumnChoice>, is_off: bool| match found {
            Some(column) => (written || is_settled).then(|| column.written()),
            None => is_off.then(|| "None".into()),
        };
        let groups = defaults.groups.as_ref().map(|(column, _)| column);
        let mut lines = vec![
            ("data", Some(request.source.value.call())),
            ("target", defaults.target.as_ref().map(ColumnChoice::written)),
            ("features", defaults.target.as_ref().and_then(|_| features(&defaults))),
            ("groups", role(request.groups.is_some(), groups, request.context.has_no_groups)),
            (
                "order_by",
                role(request.order_by.is_some(), defaults.time.as_ref(), request.context.has_no_time),
            ),
            ("cv", cv.as_ref().map(Splitter::to_string)),
        ];
        let is_written = |name: &str| defaults.target.is_some() || name == "model";
        lines.extend(
            training(defaults.rows, &defaults.class_sizes)
                .map(|(name, source)| (name, is_written(name).then_some(source))),
        );
        Ok(Self { lines, cv })
    }

    pub fn text(&self) -> String {
        let line = |(name, source): &(&str, Option<String>)| {
            let gap = if matches!(*name, "cv" | "model") { "\n" } else { "" };
            Some(format!("{gap}{name} = {}\n", source.as_ref()?))
        };
        self.lines.iter().filter_map(line).collect()
    }
}

fn structure(defaults: &TableDefaults) -> Structure {
    Structure {
        rows: defaults.rows,
        largest_class: defaults.class_sizes.iter().max().copied(),
        groups: defaults.groups.as_ref().map(|&(_, count)| count),
        is_in_time: defaults.time.is_some(),
    }
}

/// The comments are inside the list, so that they change with it. A list that is empty or too long is left to the default.
fn features(defaults: &TableDefaults) -> Option<String> {
    let items = defaults.features.iter().map(ColumnChoice::written).collect_vec();
    let one_line = format!("[{}]", items.join(", "));
    if items.is_empty() || one_line.len() > limits::SETTINGS_BYTES / 2 {
        return None;
    }
    if "features = ".len() + one_line.len() <= LINE_WIDTH && defaults.left_out.is_empty() {
        return Some(one_line);
    }
    let fits = |line: String, next: String| match line.len() + next.len() + 5 <= LINE_WIDTH {
        true => Ok(format!("{line} {next}")),
        false => Err((line, next)),
    };
    let wrapped = items.into_iter().map(|item| item + ",").coalesce(fits);
    let comments = defaults.left_out.iter().map(|reason| format!("# Left out: {reason}"));
    Some(format!("[\n    {}\n]", wrapped.chain(comments).join("\n    ")))
}

fn training(rows: usize, sizes: &[usize]) -> [(&'static str, String); 5] {
    let (units, batch_size, weight_decay): (usize, usize, f64) = match rows {
        ..2_000 => (16, 32, 0.3),
        2_000..20_000 => (32, 128, 0.03),
        _ => (64, 256, 0.01),
    };
    let batches = (rows * 4 / 5).div_ceil(batch_size).max(1);
    let epochs = STEPS.div_ceil(batches).clamp(if rows < 20_000 { 15 } else { 5 }, 100);
    let is_imbalanced =
        sizes.iter().minmax().into_option().is_some_and(|(rarest, commonest)| rarest * 3 < *commonest);
    let (outputs, scoring) = match (sizes.len(), is_imbalanced) {
        (0, _) => (1, r#"["r2", "mean_absolute_error"]"#),
        (2, false) => (1, r#"["accuracy", "roc_auc"]"#),
        (2, true) => (1, r#"["roc_auc", "balanced_accuracy", "accuracy"]"#),
        (classes, false) => (classes, r#"["accuracy", "log_loss"]"#),
        (classes, true) => (classes, r#"["balanced_accuracy", "accuracy"]"#),
    };
    [
        ("model", format!("nn.Sequential(nn.LazyLinear({units}), nn.ReLU(), nn.Linear({units}, {outputs}))")),
        ("optimizer", format!("AdamW(lr=0.01, weight_decay={weight_decay})")),
        ("epochs", epochs.next_multiple_of(5).to_string()),
        ("batch_size", batch_size.to_string()),
        ("scoring", scoring.into()),
    ]
}
