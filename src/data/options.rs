//! The arguments of `read_csv` and `read_excel`, which mean what they do in pandas, and how the settings spell them.

use super::cell::normalized;
use super::number;
use crate::diagnostic::quoted;
use itertools::Itertools;
use std::ops::RangeInclusive;

/// Whatever is `None` is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    pub separator: Option<Separator>,
    pub decimal: Option<char>,
    pub encoding: Option<String>,
    pub header: Option<Header>,
    pub names: Option<Vec<String>>,
    pub skiprows: Option<Skipped>,
    pub skipfooter: Option<usize>,
    pub nrows: Option<usize>,
    /// An empty list is `index_col=False`.
    pub index_col: Option<Vec<ColumnKey>>,
    pub usecols: Option<Vec<ColumnKey>>,
    pub na_values: Option<NaValues>,
    pub keep_default_na: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    Letter(char),
    /// Any run of spaces and tabs.
    Spaces,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Header {
    Absent,
    /// Counted from 0, without the skipped rows and the blank lines.
    Rows(RangeInclusive<usize>),
}

/// Rows of the file, counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Skipped {
    First(usize),
    /// In rising order.
    Listed(Vec<usize>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ColumnKey {
    Place(usize),
    Name(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum NaValues {
    Everywhere(Vec<Marker>),
    ByColumn(Vec<(ColumnKey, Vec<Marker>)>),
}

/// What a file writes for a missing value.
#[derive(Clone, Debug, PartialEq)]
pub enum Marker {
    Number(f64),
    Word(String),
}

impl ReadOptions {
    /// Each as `name=value`.
    pub(super) fn arguments(&self) -> impl Iterator<Item = String> {
        let flag = |flag: bool| if flag { "True" } else { "False" }.to_owned();
        let index_col = |keys: &Vec<ColumnKey>| match &keys[..] {
            [] => flag(false),
            [only] => only.written(),
            _ => list(keys, ColumnKey::written),
        };
        let arguments = [
            ("sep", self.separator.map(Separator::written)),
            ("decimal", self.decimal.map(|mark| quoted(&mark.to_string()))),
            ("encoding", self.encoding.as_deref().map(quoted)),
            ("header", self.header.as_ref().map(Header::written)),
            ("names", self.names.as_ref().map(|names| list(names, |name| quoted(name)))),
            ("skiprows", self.skiprows.as_ref().map(Skipped::written)),
            ("skipfooter", self.skipfooter.map(|rows| rows.to_string())),
            ("nrows", self.nrows.map(|rows| rows.to_string())),
            ("index_col", self.index_col.as_ref().map(index_col)),
            ("usecols", self.usecols.as_ref().map(|keys| list(keys, ColumnKey::written))),
            ("na_values", self.na_values.as_ref().map(NaValues::written)),
            ("keep_default_na", self.keep_default_na.map(flag)),
        ];
        arguments.into_iter().filter_map(|(name, value)| Some(format!("{name}={}", value?)))
    }

    /// A list for every column becomes an entry for each of `names`, so that one of them can differ.
    pub(super) fn add_missing(&mut self, names: &[String], column: &str, markers: Vec<Marker>) {
        let key = |name: &str| ColumnKey::Name(name.into());
        let mut entries = match self.na_values.take() {
            Some(NaValues::Everywhere(shared)) => {
                names.iter().map(|name| (key(name), shared.clone())).collect()
            }
            Some(NaValues::ByColumn(entries)) => entries,
            None => Vec::new(),
        };
        match entries.iter_mut().find(|(key, _)| key.names(column)) {
            Some((_, earlier)) => earlier.extend(markers),
            None => entries.push((key(column), markers)),
        }
        self.na_values = Some(NaValues::ByColumn(entries));
    }
}

impl Separator {
    fn written(self) -> String {
        match self {
            Self::Letter('\t') => r#""\t""#.into(),
            Self::Letter(letter) => quoted(&letter.to_string()),
            Self::Spaces => r#"r"\s+""#.into(),
        }
    }
}

impl Header {
    fn written(&self) -> String {
        match self {
            Self::Absent => "None".into(),
            Self::Rows(rows) if rows.start() == rows.end() => rows.start().to_string(),
            Self::Rows(rows) => format!("[{}]", rows.clone().format(", ")),
        }
    }
}

impl Skipped {
    pub(super) fn contains(&self, row: usize) -> bool {
        match self {
            Self::First(count) => row < *count,
            Self::Listed(rows) => rows.binary_search(&row).is_ok(),
        }
    }

    fn written(&self) -> String {
        match self {
            Self::First(count) => count.to_string(),
            Self::Listed(rows) => list(rows, usize::to_string),
        }
    }
}

impl ColumnKey {
    pub(super) fn names(&self, column: &str) -> bool {
        match self {
            Self::Place(place) => place.to_string() == column,
            Self::Name(name) => normalized(name) == normalized(column),
        }
    }

    pub(super) fn written(&self) -> String {
        match self {
            Self::Place(place) => place.to_string(),
            Self::Name(name) => quoted(name),
        }
    }
}

impl NaValues {
    fn written(&self) -> String {
        let entry = |(key, markers): &(ColumnKey, Vec<Marker>)| {
            format!("{}: {}", key.written(), list(markers, Marker::written))
        };
        match self {
            Self::Everywhere(markers) => list(markers, Marker::written),
            Self::ByColumn(entries) => format!("{{{}}}", entries.iter().map(entry).join(", ")),
        }
    }
}

impl Marker {
    pub(super) fn is_number(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Word(word) => number::either(word).is_some(),
        }
    }

    fn written(&self) -> String {
        match self {
            Self::Number(value) => number::written(*value),
            Self::Word(word) => quoted(word),
        }
    }
}

fn list<T>(items: &[T], written: impl Fn(&T) -> String) -> String {
    format!("[{}]", items.iter().map(written).join(", "))
}
