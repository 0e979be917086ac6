//! Writes a sheet as CSV, with every number and date in one spelling whatever its cell's format.
//!
//! The first line tells the engine what the cells cannot. `src/data/preamble.rs` reads it.

use crate::{DecodeError, Result, limits, thousands};
use calamine::{Data, Dimensions, ExcelDateTime};
use std::collections::BTreeSet;
use std::fmt::Write;

pub const UNCALCULATED: &str = "#UNCALCULATED!";
const OPENING: &str = "#foldlab-sheet=1;";

/// Days are counted from 1900 or 1904. A column that stays below this holds times, not dates.
const FIRST_DAYS: f64 = 61.0;
const LAST_DAY: f64 = 2_958_466.0;

/// A row and a column, from 0.
type CellAddress = (u32, u32);

pub struct Worksheet {
    name: String,
    follows_hidden: bool,
    cells: Vec<(CellAddress, Data)>,
    height: u64,
    width: u64,
    text_bytes: usize,
}

impl Worksheet {
    pub fn new(name: &str, follows_hidden: bool) -> Self {
        let name = name.replace(char::is_control, " ");
        Self { name, follows_hidden, cells: Vec::new(), height: 0, width: 0, text_bytes: 0 }
    }

    pub fn add(&mut self, (row, column): CellAddress, value: Data) -> Result<()> {
        if value == Data::Empty {
            return Ok(());
        }
        (self.height, self.width) =
            (self.height.max(u64::from(row) + 1), self.width.max(u64::from(column) + 1));
        if (self.height * self.width).max(self.cells.len() as u64) > limits::WORKBOOK_CELLS as u64 {
            return Err(DecodeError::Because(format!(
                "reaches past the limit of {} cells. \
                 Empty cells count, so look for a stray value far below or to the right of the table.",
                thousands(limits::WORKBOOK_CELLS as u64)
            )));
        }
        // Any number of cells can share one long string.
        self.text_bytes += if let Data::String(text) = &value { text.len() } else { 0 };
        if self.text_bytes > limits::FILE_BYTES {
            return Err(DecodeError::Because(format!(
                "holds more than the limit of {} MB. Try a sample of its rows here, and run the whole file in Python.",
                limits::FILE_BYTES >> 20
            )));
        }
        self.cells.push(((row, column), value));
        Ok(())
    }

    pub fn finish(mut self, merged: &[Dimensions]) -> Result<String> {
        self.sort();
        self.fill_down(merged)?;
        self.sort();
        let timed = self.times_to_hours();
        let has_uncalculated = self.cells.iter().any(|(_, value)| *value == UNCALCULATED);
        let mut csv = format!(
            "{OPENING}hidden={};uncalculated={};hours={};merged={};name={}",
            u8::from(self.follows_hidden),
            u8::from(has_uncalculated),
            spaced(timed),
            spaced(merged.iter().map(|range| range.end.0.saturating_add(1)).collect()),
            self.name
        );
        let mut cells = self.cells.iter().peekable();
        for row in 0..self.height as u32 {
            for column in 0..self.width as u32 {
                csv.push(if column == 0 { '\n' } else { ',' });
                if let Some((_, value)) = cells.next_if(|(place, _)| *place == (row, column)) {
                    write_cell(&mut csv, value)?;
                }
            }
        }
        Ok(csv)
    }

    /// Of two values for one place, the first stays.
    fn sort(&mut self) {
        self.cells.sort_by_key(|&(place, _)| place);
        self.cells.dedup_by_key(|&mut (place, _)| place);
    }

    /// A merged cell's value holds for each of its rows. It is not copied sideways, where a title would become a row of names.
    fn fill_down(&mut self, merged: &[Dimensions]) -> Result<()> {
        let written = self.cells.len();
        for &Dimensions { start, end } in merged {
            let Ok(index) = self.cells[..written].binary_search_by_key(&start, |&(place, _)| place) else {
                continue;
            };
            for row in start.0 + 1..=end.0.min(self.height as u32 - 1) {
                self.add((row, start.1), self.cells[index].1.clone())?;
            }
        }
        Ok(())
    }

    /// Makes each duration and time of day a number, and gives the columns that have any.
    fn times_to_hours(&mut self) -> BTreeSet<u32> {
        let is_date = |value: &Data| matches!(value, Data::DateTime(time) if time.is_datetime() && time.as_f64() >= FIRST_DAYS);
        let dated: BTreeSet<u32> =
            self.cells.iter().filter(|(_, value)| is_date(value)).map(|(place, _)| place.1).collect();
        let mut timed = BTreeSet::new();
        for ((_, column), value) in &mut self.cells {
            let hours = match value {
                Data::DateTime(time) if time.is_duration() || !dated.contains(column) => {
                    Some(time.as_f64() * 24.0)
                }
                Data::DurationIso(text) => iso_hours(text),
                _ => None,
            };
            if let Some(hours) = hours {
                // A workbook counts in fractions of a day, which are exact to about a millisecond.
                *value = Data::Float((hours * 3.6e6).round() / 3.6e6);
                timed.insert(*column);
            }
        }
        timed
    }
}

/// The sheet's name and the text, if these bytes came from `Worksheet::finish`.
pub fn written(bytes: &[u8]) -> Option<(&str, &str)> {
    let csv = std::str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}');
    Some((csv.strip_prefix(OPENING)?.lines().next()?.split_once(";name=")?.1, csv))
}

fn spaced(numbers: BTreeSet<u32>) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")
}

/// `PT26H30M00S` gives 26.5.
fn iso_hours(text: &str) -> Option<f64> {
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |text| (-1.0, text));
    let units = [('D', 24.0), ('H', 1.0), ('M', 1.0 / 60.0), ('S', 1.0 / 3600.0)];
    let hours = |part: &str| {
        let part = part.trim_start_matches('T');
        units.iter().find_map(|&(unit, hours)| Some(part.strip_suffix(unit)?.parse::<f64>().ok()? * hours))
    };
    Some(
        sign * text
            .strip_prefix('P')?
            .split_inclusive(units.map(|(unit, _)| unit))
            .map(hours)
            .sum::<Option<f64>>()?,
    )
}

fn write_cell(csv: &mut String, value: &Data) -> std::fmt::Result {
    match value {
        Data::Int(number) => write!(csv, "{number}"),
        Data::Float(number) if number.abs() >= 1e21 || (*number != 0.0 && number.abs() < 1e-6) => {
            write!(csv, "{number:e}")
        }
        Data::Float(number) => write!(csv, "{number}"),
        Data::Bool(flag) => csv.write_str(if *flag { "True" } else { "False" }),
        Data::DateTime(time) if (0.0..LAST_DAY).contains(&time.as_f64()) => write_date(csv, time),
        Data::DateTime(time) => write!(csv, "{}", time.as_f64()),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            write!(csv, "\"{}\"", text.replace('"', "\"\""))
        }
        Data::Error(_) | Data::Empty => Ok(()),
    }
}

fn write_date(csv: &mut String, time: &ExcelDateTime) -> std::fmt::Result {
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    write!(csv, "{year:04}-{month:02}-{day:02}")?;
    match (hour, minute, second, milli) {
        (0, 0, 0, 0) => Ok(()),
        (.., 0) => write!(csv, " {hour:02}:{minute:02}:{second:02}"),
        _ => write!(csv, " {hour:02}:{minute:02}:{second:02}.{milli:03}"),
    }
}
