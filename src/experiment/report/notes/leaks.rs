//! Ways in which a round can know its validation rows beforehand.

use super::offers::{folds_to_keep, switch_to};
use crate::data::{Features, Target, listed};
use crate::diagnostic::{Edit, Fix, Note, counted, quoted};
use crate::experiment::plan::{Candidate, Folds, Plan};
use crate::split::Round;
use itertools::{Itertools, chain};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

pub fn all(plan: &Plan) -> impl Iterator<Item = Note> {
    let feature_sets = plan.candidates.iter().unique_by(|candidate| Rc::as_ptr(&candidate.features));
    let copies = feature_sets.filter_map(|candidate| target_copies(plan, candidate));
    chain!(deliberate(plan), copies, groups(plan), time(plan), duplicates(plan))
}

fn deliberate(plan: &Plan) -> Vec<Note> {
    let rounds = plan.folds.rounds.len();
    let reused = (!plan.settings.fresh_model.value && !plan.candidates.is_empty()).then(|| {
        let message = "each round began with the weights of the one before, which had trained on the rows \
                       that it now validates. These scores do not say how the model does on new rows.";
        let fix = Fix { label: "Use a fresh model".into(), edits: vec![Edit::Unset("fresh_model")] };
        Note::leak("reused_weights", message).count(rounds - 1).fix(fix)
    });
    let early = plan
        .candidates
        .iter()
        .filter_map(|one| one.recipe.select.as_ref())
        .find(|one| one.value.before_split);
    let selected = early.map(|select| {
        let message = "the features were selected on all rows, the validation rows among them. These \
                       scores do not say how the model does on new rows.";
        let honest = format!("SelectKBest(k={})", select.value.k);
        let fix =
            (plan.candidates.len() == 1).then(|| Fix::set("Select within each round", "select", honest));
        Note::leak("selected_before_split", message).count(rounds).fix(fix)
    });
    chain!(reused, selected).collect()
}

fn target_copies(plan: &Plan, candidate: &Candidate) -> Option<Note> {
    let copies = candidate.features.copies_target(&plan.folds.dataset.target);
    let Features::Columns(features) = &*candidate.features else { return None };
    let written =
        |index: usize| match candidate.recipe.features.as_ref().and_then(|chosen| chosen.value.get(index)) {
            Some(chosen) => chosen.value.written(),
            None => quoted(&features[index].name),
        };
    let is_copy: HashSet<&str> = copies.iter().map(String::as_str).collect();
    let others =
        features.iter().positions(|feature| !is_copy.contains(&feature.name[..])).map(written).join(", ");
    let is_the_only_set =
        plan.candidates.iter().all(|other| Rc::ptr_eq(&other.features, &candidate.features));
    let fix = (is_the_only_set && !others.is_empty())
        .then(|| Fix::set("Leave it out", "features", format!("[{others}]")));
    let message = format!(
        "the target is copied by {}, so the model is told the answer. New rows will not come with it.",
        listed(&copies.iter().map(String::as_str).collect_vec())
    );
    (!copies.is_empty()).then(|| Note::leak("target_copy", message).count(copies.len()).fix(fix))
}

fn groups(plan: &Plan) -> Option<Note> {
    let groups = plan.folds.dataset.groups.as_ref()?;
    let leaked = on_both_sides(&plan.folds.rounds, &groups.codes);
    let count = leaked.iter().positions(|&leaked| leaked).map(|row| groups.codes[row]).unique().count();
    let message = format!(
        "{} of {} had rows on both sides of a round. The model can recognise a group, so the score is likely \
         too good for new ones.",
        counted(count, "group"),
        groups.names.len()
    );
    let suited = plan.folds.suited_splitter(folds_to_keep(plan).min(groups.names.len()), plan.settings.seed);
    (count > 0).then(|| Note::leak("group_leak", message).count(count).fix(switch_to(plan, suited)))
}

fn time(plan: &Plan) -> Option<Note> {
    // The rows are in time order.
    let times = plan.folds.dataset.times.as_ref()?;
    let peeks = |round: &&Round| {
        let ends = round.train.iter().max().zip(round.validation.iter().min());
        ends.is_some_and(|(&last, &first)| times[last as usize] > times[first as usize])
    };
    let count = plan.folds.rounds.iter().filter(peeks).count();
    let message = format!(
        "{} trained on rows that are later than validation rows. A forecast cannot see the future, so the \
         score is likely too good.",
        counted(count, "round")
    );
    let fix = || switch_to(plan, Folds::by_time(folds_to_keep(plan)));
    (count > 0).then(|| Note::leak("time_leak", message).count(count).fix(fix()))
}

fn duplicates(plan: &Plan) -> Option<Note> {
    let leaked = on_both_sides(&plan.folds.rounds, &records(plan, &plan.candidates.first()?.features));
    let count = leaked.iter().filter(|&&leaked| leaked).count();
    let message = format!(
        "{} validated while an identical row trained. If those are one record entered twice, the score is \
         too good: remove the copies from the file, or give them the same group.",
        counted(count, "row")
    );
    (count > 0).then(|| Note::new("duplicate_rows", message).count(count))
}

/// Gives identical rows the same number. They must agree in the unused columns too, since different people
/// often share an age and a sex, but for one column that may be an identifier.
fn records(plan: &Plan, features: &Features) -> Vec<u32> {
    let dataset = &plan.folds.dataset;
    let target = |row: usize| match &dataset.target {
        Target::Classes(labels) => u64::from(labels.codes[row]),
        Target::Numbers(numbers) => numbers[row].to_bits(),
        Target::None => 0,
    };
    let hashes = features.fingerprints(dataset.rows).into_iter().enumerate();
    let keyed = hashes.map(|(row, hash)| ((hash, target(row)), row)).sorted_unstable().collect_vec();
    let alike = keyed.chunk_by(|one, next| one.0 == next.0).filter(|keyed| keyed.len() > 1);
    let alike = alike.map(|keyed| keyed.iter().map(|&(_, row)| row).collect_vec()).collect_vec();
    let columns = if let Features::Columns(columns) = features { &columns[..] } else { &[] };
    let used: HashSet<&str> = columns.iter().map(|column| &column.name[..]).collect();
    let mut unused = dataset.column_names().iter().filter(|name| !used.contains(&name[..])).collect_vec();
    let is_identifier =
        |name: &&String| alike.iter().flatten().map(|&row| dataset.cell(row, name)).all_unique();
    if let Some(identifier) = unused.iter().position(is_identifier) {
        unused.remove(identifier);
    }
    let mut records = (0..dataset.rows as u32).collect_vec();
    for rows in &alike {
        let mut first_with = HashMap::new();
        for &row in rows {
            let rest = unused.iter().map(|name| dataset.cell(row, name)).collect_vec();
            records[row] = *first_with.entry(rest).or_insert(row as u32);
        }
    }
    records
}

/// For each row, whether it ever validates while a row of its kind trains. Kinds are numbered below the rows.
fn on_both_sides(rounds: &[Round], kinds: &[u32]) -> Vec<bool> {
    let (mut leaked, mut last_trained) = (vec![false; kinds.len()], vec![usize::MAX; kinds.len()]);
    for (index, round) in rounds.iter().enumerate() {
        round.train.iter().for_each(|&row| last_trained[kinds[row as usize] as usize] = index);
        for &row in round.validation.iter() {
            leaked[row as usize] |= last_trained[kinds[row as usize] as usize] == index;
        }
    }
    leaked
}
