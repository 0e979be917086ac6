//! Names the columns as pandas does, and keeps those that `usecols` asks for.

use super::cell::{listed, normalized, shown, unpadded};
use super::grid::{Grid, Line};
use super::options::{ColumnKey, ReadOptions, Separator};
use crate::diagnostic::{Diagnostic, Note, Result, counted};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

pub struct Columns {
    /// No two alike, and none empty.
    pub names: Vec<String>,
    /// Each one's place in the grid.
    pub places: Vec<usize>,
    /// Whether each one labels the rows.
    pub is_index: Vec<bool>,
    pub notes: Vec<Note>,
}

impl Columns {
    pub fn of(grid: &Grid, header: Option<Line>, lines: &[Line], options: &ReadOptions) -> Result<Self> {
        let mut written = written_names(grid, header, lines, options);
        let has_row_names = has_row_names(grid, &written, lines, options);
        if has_row_names {
            written.insert(0, String::new());
        }
        check_rows(grid, &written, lines, options)?;

        let is_filled = |place| lines.iter().any(|&line| !grid.cell(line, place).is_empty());
        let places = (0..written.len()).filter(|&place| !written[place].is_empty() || is_filled(place));
        let mut places = places.collect_vec();
        let mut names = distinct_names(&written, &places);
        if let Some(keys) = &options.usecols {
            let kept: HashSet<usize> = find("usecols", keys, &names, &places)?.into_iter().collect();
            let columns = names.into_iter().zip(places).enumerate().filter(|(index, _)| kept.contains(index));
            (names, places) = columns.map(|(_, column)| column).unzip();
        }

        let mut is_index = vec![false; names.len()];
        match &options.index_col {
            // pandas counts these among the columns that `usecols` keeps.
            Some(keys) => {
                let counted = if options.usecols.is_some() { &(0..names.len()).collect() } else { &places };
                find("index_col", keys, &names, counted)?
                    .into_iter()
                    .for_each(|index| is_index[index] = true);
            }
            None => {
                is_index.iter_mut().zip(&names).for_each(|(is_index, name)| *is_index = name == "Unnamed: 0")
            }
        }
        let notes = [
            has_row_names.then(|| {
                let message = "The rows have one more cell than there are column names, so the first cell is the row's name.";
                Note::new("row_names", message)
            }),
            short_rows(&written, lines, &names, &places),
            repeated_names(&written, &names, &places),
        ];
        Ok(Self { names, places, is_index, notes: notes.into_iter().flatten().collect() })
    }
}

/// Where the columns that an argument names are in `names`.
pub fn find<'a>(
    argument: &str,
    keys: impl IntoIterator<Item = &'a ColumnKey>,
    names: &[String],
    places: &[usize],
) -> Result<Vec<usize>> {
    let by_name: HashMap<String, usize> = names.iter().map(|name| normalized(name)).zip(0..).collect();
    let exactly: HashMap<&str, usize> = names.iter().map(String::as_str).zip(0..).collect();
    let find = |key: &ColumnKey| {
        let found = match key {
            ColumnKey::Place(place) => places.binary_search(place).ok(),
            ColumnKey::Name(name) => {
                exactly.get(unpadded(name)).or_else(|| by_name.get(&normalized(name))).copied()
            }
        };
        found.ok_or_else(|| {
            let names = listed(&names.iter().map(String::as_str).collect_vec());
            Diagnostic::new(format!("`{argument}` has {}, and there is no such column.", key.written()))
                .hint(format!("The columns are {names}. Their numbers start at 0."))
        })
    };
    keys.into_iter().map(find).collect()
}

/// A name for each place in the grid, which may be empty or a repeat.
fn written_names(grid: &Grid, header: Option<Line>, lines: &[Line], options: &ReadOptions) -> Vec<String> {
    let width = lines.iter().map(|line| line.reach as usize).max().unwrap_or(0);
    let place = |key: &ColumnKey| if let ColumnKey::Place(place) = key { Some(*place) } else { None };
    let used = options.usecols.iter().flatten().filter_map(place).sorted_unstable().dedup().collect_vec();
    match (&options.names, header) {
        // The names may be for the used columns alone.
        (Some(names), _) if names.len() == used.len() && names.len() < width => {
            let name = |place| used.binary_search(&place).map_or(String::new(), |index| names[index].clone());
            (0..width).map(name).collect()
        }
        (Some(names), _) => names.iter().map(|name| unpadded(name).to_owned()).collect(),
        (None, Some(header)) => {
            (0..header.length as usize).map(|place| grid.cell(header, place).into()).collect()
        }
        (None, None) => {
            let usual = lines.iter().map(|line| line.length).counts();
            let usual =
                usual.into_iter().max_by_key(|&(length, rows)| (rows, length)).map_or(0, |most| most.0);
            (0..width.min(usual as usize)).map(|place| place.to_string()).collect()
        }
    }
}

/// R writes no name above its rows' names.
fn has_row_names(grid: &Grid, written: &[String], lines: &[Line], options: &ReadOptions) -> bool {
    let is_one_longer = lines.iter().all(|line| line.length as usize == written.len() + 1)
        && lines.iter().any(|line| line.reach == line.length);
    match &options.index_col {
        Some(keys) => is_one_longer && !keys.is_empty(),
        None => is_one_longer && lines.iter().map(|&line| grid.cell(line, 0)).all_unique(),
    }
}

fn check_rows(grid: &Grid, written: &[String], lines: &[Line], options: &ReadOptions) -> Result<()> {
    let named = written.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let is_long = |line: &&Line| line.length as usize > written.len() && line.reach as usize > named;
    // Between spaces an empty cell cannot be seen, and the cells after it would move to the wrong columns.
    let is_spaced = grid.separator == Separator::Spaces;
    let is_short = |line: &&Line| is_spaced && options.separator.is_none() && (line.reach as usize) < named;
    let Some(&line) = lines.iter().find(|line| is_long(line) || is_short(line)) else { return Ok(()) };
    let (cells, columns) = (counted(line.reach as usize, "cell"), counted(named, "column"));
    let count = format!("Row {} has {cells}, but the table has {columns}", line.number);
    let extra =
        format!("{count}: column {} holds {}.", line.reach, shown(grid.cell(line, line.reach as usize - 1)));
    Err(match grid.separator {
        _ if is_short(&&line) => Diagnostic::new(format!("{count}."))
            .hint("Spaces separate the cells. Write NA in an empty one, and put quotes around a name with a space in it."),
        Separator::Spaces => Diagnostic::new(extra).hint("Put quotes around a value with a space in it."),
        Separator::Letter(letter) => Diagnostic::new(extra)
            .hint(format!("Put quotes around a value with {} in it, or name the column.", shown(&letter.to_string()))),
    })
}

fn distinct_names(written: &[String], places: &[usize]) -> Vec<String> {
    let taken: HashSet<&String> = written.iter().collect();
    let mut copies = HashMap::new();
    let name = |&place: &usize| {
        let cell = &written[place];
        let base = if cell.is_empty() { format!("Unnamed: {place}") } else { cell.clone() };
        let copy: &mut usize = copies.entry(base.clone()).or_default();
        loop {
            let name = if *copy == 0 { base.clone() } else { format!("{base}.{copy}") };
            *copy += 1;
            if name == *cell || !taken.contains(&name) {
                return name;
            }
        }
    };
    places.iter().map(name).collect()
}

fn short_rows(written: &[String], lines: &[Line], names: &[String], places: &[usize]) -> Option<Note> {
    let last = *places.iter().rfind(|&&place| !written[place].is_empty())?;
    let short = lines.iter().filter(|line| line.length as usize <= last).collect_vec();
    let first = short.first()?;
    let lost = places.partition_point(|&place| place < first.length as usize);
    let (name, rows) = (shown(&names[lost]), counted(short.len(), "row"));
    let message = format!(
        "Row {} ends before the column {name}. The absent cells of {rows} count as missing: \
         check that none was lost from the middle of a row.",
        first.number
    );
    Some(Note::new("short_rows", message).count(short.len()))
}

fn repeated_names(written: &[String], names: &[String], places: &[usize]) -> Option<Note> {
    let pairs = places.iter().map(|&place| &written[place]).zip(names);
    let renamed = pairs.filter(|(old, new)| !old.is_empty() && old != new).collect_vec();
    let (old, new) = renamed.first()?;
    let message =
        format!("More than one column is named {}, so the second is called {}.", shown(old), shown(new));
    Some(Note::new("repeated_names", message).count(renamed.len()))
}
