//! A first settings text for a file, from the columns that the reader picked.

use super::cell::shown;
use super::column::{Column, ColumnKind};
use super::dataset::{Dataset, unfit};
use super::features::{Features, Target};
use super::files::Files;
use super::request::{ColumnChoice, Fill, Reading, Request, Source};
use super::selection::Selection;
use crate::diagnostic::{Diagnostic, Result, Spanned, counted, quoted};
use crate::limits;
use itertools::Itertools;

/// A category with more levels than this makes a wide, slow network that learns little from it.
const MOST_LEVELS: usize = 100;
/// About as many steps as the suggested network needs to settle, and too few for it to memorise rows.
const STEPS: usize = 300;
const LINE_WIDTH: usize = 80;

/// The text runs as written, unless a picked column holds ambiguous dates: only the reader can settle
/// those, and checking the text asks them to.
pub fn suggest(
    source: &Source,
    files: &Files,
    target: &str,
    groups: Option<&str>,
    order_by: Option<&str>,
) -> Result<String> {
    let table = files.table(source)?;
    let find =
        |name: &str| table.find(&Spanned::unwritten(ColumnChoice { name: name.into(), reading: None }));
    let (target, groups, order_by) =
        (find(target)?, groups.map(find).transpose()?, order_by.map(find).transpose()?);
    let request = Request {
        source: Spanned::unwritten(source.clone()),
        target: Some(settled(target)),
        groups: groups.map(settled),
        order_by: order_by.map(settled),
    };
    check_kind(target)?;
    let dataset = Dataset::load(&request, files)?;
    let sizes = class_sizes(&dataset.target);
    check_sizes(&dataset, &sizes)?;

    let mut lines = vec![format!("data = {}", source.call()), target_line(target, &sizes)];
    lines.extend(feature_lines(&dataset)?);
    lines.extend(groups.map(|column| format!("groups = {}", quoted(column.name()))));
    lines.extend(order_by.map(|column| format!("order_by = {}", quoted(column.name()))));
    lines.extend([String::new(), cv_lines(&dataset, &sizes), String::new()]);
    lines.extend(training_lines(dataset.rows, &sizes));
    Ok(lines.join("\n") + "\n")
}

/// The column with any doubt about its dates put aside: the suggestion is the same either way.
fn settled(column: Column) -> Spanned<ColumnChoice> {
    let reading = column.has_ambiguous_dates().then_some(Reading::Date { dayfirst: Some(true) });
    Spanned::unwritten(ColumnChoice { name: column.name().into(), reading })
}

fn check_kind(target: Column) -> Result<()> {
    let holds = match target.kind() {
        ColumnKind::Text => "names or free text",
        ColumnKind::Date => "dates",
        _ => return Ok(()),
    };
    Err(Diagnostic::new(format!(
        "The column {} holds {holds}, which a model cannot predict.",
        shown(target.name())
    ))
    .hint("Pick a column of numbers, or one with a few different values."))
}

fn check_sizes(dataset: &Dataset, sizes: &[usize]) -> Result<()> {
    if sizes.len() == 1 || dataset.rows < 2 {
        let message = format!(
            "Every row has the same {}, so there is nothing to predict.",
            shown(dataset.target_name())
        );
        return Err(Diagnostic::new(message).hint("Pick a column whose values differ."));
    }
    match dataset.groups.as_ref().zip(dataset.groups_name()) {
        Some((groups, name)) if groups.names.len() < 2 => Err(Diagnostic::new(format!(
            "Every row has the same {}, so no group can be held out.",
            shown(name)
        ))
        .hint("Pick another column for the groups, or none.")),
        _ => Ok(()),
    }
}

/// The rows of each class. Empty for a regression.
fn class_sizes(target: &Target) -> Vec<usize> {
    if let Target::Classes(classes) = target { classes.counts() } else { Vec::new() }
}

fn target_line(column: Column, sizes: &[usize]) -> String {
    let (reading, remark) = match sizes.len() {
        0 => (Reading::Number(Fill::Mean), ""),
        2 => (Reading::Binary, ""),
        _ if column.is_numeric() => (Reading::Category, "  # for an amount: number(...), 1 output and r2"),
        _ => (Reading::Category, ""),
    };
    format!("target = {}{remark}", reading.call(column.name()))
}

/// The list of features, under a comment for each column that is left out of it.
fn feature_lines(dataset: &Dataset) -> Result<Vec<String>> {
    let (mut lines, mut features) = (Vec::new(), Vec::new());
    for column in dataset.view().into_iter().flat_map(|view| view.others()) {
        match objection(dataset, column) {
            Some(reason) => lines.push(format!("# Left out {}: {reason}", shown(column.name()))),
            None if column.is_numeric() => features.push(quoted(column.name())),
            None => features.push(Reading::Category.call(column.name())),
        }
    }
    if features.is_empty() {
        let hint = lines.first().map_or("A model needs a column besides the ones picked.", |line| &line[2..]);
        return Err(Diagnostic::new("The file has no column for a model to learn from.").hint(hint));
    }
    if lines.len() > 10 {
        let more = lines.split_off(8).len();
        lines.push(format!("# Left out {}", counted(more, "more column")));
    }
    let one_line = format!("features = [{}]", features.join(", "));
    if one_line.len() > limits::SETTINGS_BYTES / 2 {
        return Ok(vec!["# The features are the other columns, which are too many to list.".into()]);
    }
    if one_line.len() <= LINE_WIDTH {
        lines.push(one_line);
        return Ok(lines);
    }
    let fits = |line: String, next: String| match line.len() + next.len() + 5 <= LINE_WIDTH {
        true => Ok(format!("{line} {next}")),
        false => Err((line, next)),
    };
    let wrapped = features.into_iter().map(|feature| feature + ",").coalesce(fits).join("\n    ");
    lines.push(format!("features = [\n    {wrapped}\n]"));
    Ok(lines)
}

fn objection(dataset: &Dataset, column: Column) -> Option<String> {
    if let Some(reason) = unfit(column) {
        return Some(reason.into());
    }
    let selection = Selection { column, reading: None, span: None };
    let feature = match selection.feature(&dataset.view()?.rows, &mut Vec::new()) {
        Ok(feature) => feature,
        Err(error) => return Some(error.message),
    };
    if column.kind() == ColumnKind::Date {
        Some("dates, which order_by can use".into())
    } else if !column.is_numeric() && column.levels().names.len() > MOST_LEVELS {
        Some(counted(column.levels().names.len(), "different value"))
    } else {
        Features::Columns(vec![feature])
            .copies_target(&dataset.target)
            .pop()
            .map(|_| "it copies the target".into())
    }
}

fn cv_lines(dataset: &Dataset, sizes: &[usize]) -> String {
    let (rows, rarest, commonest) = (dataset.rows, sizes.iter().min(), sizes.iter().max());
    let stratified = |k: usize| if commonest.is_some_and(|&size| size >= k) { "Stratified" } else { "" };
    let by_group = dataset.groups.as_ref().map(|groups| {
        let k = groups.names.len().min(5);
        // With few groups, evening out the classes can leave a fold empty.
        let kind = if groups.names.len() >= 2 * k { stratified(k) } else { "" };
        format!("cv = {kind}GroupKFold(n_splits={k})")
    });
    let by_time =
        dataset.times.as_ref().map(|_| format!("cv = TimeSeriesSplit(n_splits={})", (rows - 1).clamp(2, 5)));
    match (by_time, by_group) {
        (Some(by_time), Some(by_group)) => {
            format!("{by_time}  # scores later rows\n# {by_group}  # scores new groups")
        }
        (Some(only), None) | (None, Some(only)) => only,
        (None, None) if rows > 50_000 => {
            let kind = if rarest.is_some_and(|&size| size >= 5) { "Stratified" } else { "" };
            format!(
                "cv = {kind}ShuffleSplit(n_splits=1, test_size=0.2, random_state=0)  # enough, at this size"
            )
        }
        (None, None) => {
            let k = if (50..500).contains(&rows) && rarest.is_none_or(|&size| size >= 10) {
                10
            } else {
                rows.min(5)
            };
            format!("cv = {}KFold(n_splits={k}, shuffle=True, random_state=0)", stratified(k))
        }
    }
}

fn training_lines(rows: usize, sizes: &[usize]) -> [String; 5] {
    let (units, batch_size, weight_decay): (usize, usize, f64) = match rows {
        ..2_000 => (16, 32, 0.3),
        2_000..20_000 => (32, 128, 0.03),
        _ => (64, 256, 0.01),
    };
    let epochs =
        STEPS.div_ceil((rows * 4 / 5).div_ceil(batch_size)).clamp(if rows < 20_000 { 15 } else { 5 }, 100);
    let is_lopsided =
        sizes.iter().minmax().into_option().is_some_and(|(rarest, commonest)| rarest * 3 < *commonest);
    let (outputs, scoring) = match (sizes.len(), is_lopsided) {
        (0, _) => (1, r#"["r2", "mean_absolute_error"]"#),
        (2, false) => (1, r#"["accuracy", "roc_auc"]"#),
        (2, true) => (1, r#"["roc_auc", "balanced_accuracy", "accuracy"]"#),
        (classes, false) => (classes, r#"["accuracy", "log_loss"]"#),
        (classes, true) => (classes, r#"["balanced_accuracy", "accuracy"]"#),
    };
    [
        format!("model = nn.Sequential(nn.LazyLinear({units}), nn.ReLU(), nn.Linear({units}, {outputs}))"),
        format!("optimizer = AdamW(lr=0.01, weight_decay={weight_decay})"),
        format!("epochs = {}", epochs.next_multiple_of(5)),
        format!("batch_size = {batch_size}"),
        format!("scoring = {scoring}"),
    ]
}
