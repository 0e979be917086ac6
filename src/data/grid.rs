//! Cuts delimited text into cells. Knows nothing of headers or of what a cell means.

use crate::diagnostic::{Diagnostic, Result, counted, quoted, thousands};
use crate::limits;
use csv::{ByteRecord, ReaderBuilder, StringRecord};
use itertools::Itertools;
use std::borrow::Cow;

/// How many rows are looked at to work out a file's shape.
pub const SAMPLE: usize = 200;
const MOST_COLUMNS: usize = 100_000;

/// Many short texts in one buffer.
#[derive(Clone, Default)]
pub struct Texts {
    joined: String,
    ends: Vec<u32>,
}

impl Texts {
    pub fn push(&mut self, text: &str) {
        self.joined.push_str(text);
        self.ends.push(self.joined.len() as u32);
    }

    pub fn get(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.joined[start as usize..self.ends[index] as usize]
    }
}

pub struct Grid {
    /// Row by row, without their padding.
    cells: Texts,
    pub separator: char,
    /// Whether the text is comma-separated, with no padding, byte-order mark or row of empty cells.
    pub bare: bool,
}

/// A row with something in it.
#[derive(Clone, Copy)]
pub struct Line {
    /// As a spreadsheet numbers it: empty rows count, and line breaks within a cell do not.
    pub number: u32,
    first_cell: u32,
    /// The cells up to the last one that is filled.
    pub reach: u32,
    /// All its cells, with the empty ones at the end.
    pub length: u32,
}

impl Grid {
    pub fn read(bytes: &[u8], separator: Option<char>) -> Result<(Self, Vec<Line>)> {
        let whole = as_text(bytes)?;
        let (declared, text) = declared_separator(whole.trim_start_matches('\u{feff}'));
        let separator = separator.or(declared).unwrap_or_else(|| likeliest_separator(text));
        if !separator.is_ascii() || matches!(separator, '"' | '\r' | '\n') {
            let message = format!("{} cannot separate cells.", quoted(&separator.to_string()));
            return Err(Diagnostic::new(message).hint("Leave sep= out, or give \",\", \";\" or \"\\t\"."));
        }
        let text = without_padding_before_quotes(text, separator);
        let bare = separator == ',' && text.len() == whole.len();
        let cells = Texts { joined: String::with_capacity(text.len()), ends: Vec::new() };
        let mut grid = Self { cells, separator, bare };
        let lines = grid.fill(&text)?;
        Ok((grid, lines))
    }

    pub fn cell(&self, line: Line, column: usize) -> &str {
        if column >= line.reach as usize {
            return "";
        }
        self.cells.get(line.first_cell as usize + column)
    }

    pub fn cells(&self, line: Line) -> impl Iterator<Item = &str> {
        (0..line.reach as usize).map(move |column| self.cell(line, column))
    }

    pub fn filled(&self, line: Line) -> impl Iterator<Item = &str> {
        self.cells(line).filter(|cell| !cell.is_empty())
    }

    fn fill(&mut self, text: &str) -> Result<Vec<Line>> {
        let (mut reader, mut record) = (reader(text, self.separator), StringRecord::new());
        let (mut lines, mut number, mut start) = (Vec::new(), 0, 0);
        while reader.read_record(&mut record).map_err(|error| Diagnostic::new(error.to_string()))? {
            let end = reader.position().byte() as usize;
            number += 1 + blank_lines(text, start);
            check_quotes(&record, text.get(start..end).unwrap_or_default(), number)?;
            if lines.len() > limits::ROWS || self.cells.ends.len() + record.len() > limits::CELLS {
                let (rows, cells) = (counted(limits::ROWS, "row"), counted(limits::CELLS, "cell"));
                return Err(Diagnostic::new(format!("The file has more than {rows} or {cells}."))
                    .hint("Try a sample of its rows here, and run the whole file in Python."));
            }
            if record.len() > MOST_COLUMNS {
                let (cells, most) = (counted(record.len(), "cell"), counted(MOST_COLUMNS, "column"));
                return Err(Diagnostic::new(format!("Row {number} has {cells}, and the limit is {most}."))
                    .hint("Keep only the columns that the model needs."));
            }
            lines.extend(self.push(&record, number));
            start = end;
        }
        Ok(lines)
    }

    fn push(&mut self, record: &StringRecord, number: u32) -> Option<Line> {
        let (first_cell, mut reach) = (self.cells.ends.len(), 0);
        for (column, written) in record.iter().enumerate() {
            let cell = unpadded(written);
            self.bare &= cell.len() == written.len();
            self.cells.push(cell);
            reach = if cell.is_empty() { reach } else { column + 1 };
        }
        self.cells.ends.truncate(first_cell + reach);
        self.bare &= reach > 0;
        let length = record.len() as u32;
        (reach > 0).then_some(Line { number, first_cell: first_cell as u32, reach: reach as u32, length })
    }
}

/// Without the spaces at either end, the invisible ones included.
pub fn unpadded(cell: &str) -> &str {
    match cell.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
        _ => cell.trim_matches(|letter: char| {
            letter.is_whitespace() || matches!(letter, '\0' | '\u{200b}' | '\u{feff}' | '\u{1a}')
        }),
    }
}

/// A cell in quotes for a message, cut short if it is long.
pub fn shown(cell: &str) -> String {
    match cell.char_indices().nth(60) {
        Some((end, _)) => quoted(&format!("{}…", &cell[..end])),
        None => quoted(cell),
    }
}

fn as_text(bytes: &[u8]) -> Result<&str> {
    if bytes.len() > limits::FILE_BYTES {
        let (size, most) = (thousands(bytes.len().div_ceil(1 << 20)), limits::FILE_BYTES >> 20);
        return Err(Diagnostic::new(format!("The file is {size} MB, and the limit is {most} MB."))
            .hint("Try a sample of its rows here, and run the whole file in Python."));
    }
    let hint = "Save the table as CSV (UTF-8), or as a workbook whose name ends in .xlsx.";
    // Some exports pad their cells with NUL, but only a binary file has it before a letter.
    if bytes.windows(2).take(1 << 16).any(|pair| pair[0] == 0 && pair[1].is_ascii_alphabetic()) {
        return Err(Diagnostic::new("The file does not hold text.").hint(hint));
    }
    std::str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        Diagnostic::new(format!("Line {line} of the file has bytes that are not UTF-8 text.")).hint(hint)
    })
}

fn reader(text: &str, separator: char) -> csv::Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator as u8).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// Excel's first line `sep=;`, which it does not show as a row, and the text after it.
fn declared_separator(text: &str) -> (Option<char>, &str) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first.trim_end_matches('\r').trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => (Some(char::from(*separator)), rest),
        _ => (None, text),
    }
}

/// The separator that cuts the most rows to one length. The comma loses ties, being a decimal mark too.
fn likeliest_separator(text: &str) -> char {
    let sample = &text[..text.floor_char_boundary(1 << 20)];
    let merit = |separator: char| {
        let (mut reader, mut record, mut lengths) = (reader(sample, separator), ByteRecord::new(), vec![]);
        while lengths.len() < SAMPLE && reader.read_byte_record(&mut record).unwrap_or(false) {
            lengths.push(record.len());
        }
        let cut = || lengths.iter().filter(|&&length| length > 1);
        let alike = cut().map(|length| cut().filter(|&other| other == length).count()).max().unwrap_or(0);
        // Rows that it leaves whole are titles and footnotes at either end, and count against it between.
        let body = lengths.iter().skip_while(|&&length| length == 1).collect_vec();
        let whole = body.iter().rev().skip_while(|&&&length| length == 1).filter(|&&&length| length == 1);
        (alike + cut().count()).saturating_sub(2 * whole.count())
    };
    let merits = [',', '|', ';', '\t'].map(|separator| (merit(separator), separator));
    merits
        .into_iter()
        .filter(|&(merit, _)| merit > 0)
        .max_by_key(|&(merit, _)| merit)
        .map_or(',', |best| best.1)
}

/// A quote opens a cell only straight after a separator, yet people write `1, "Smith, Jo"`.
fn without_padding_before_quotes(text: &str, separator: char) -> Cow<'_, str> {
    if separator == ' ' || !text.contains(" \"") {
        return text.into();
    }
    let pieces = text.split('"').enumerate().map(|(index, piece)| {
        let trimmed = piece.trim_end_matches(' ');
        let opens_cell = index % 2 == 0 && (trimmed.is_empty() || trimmed.ends_with([separator, '\n']));
        if opens_cell { trimmed } else { piece }
    });
    pieces.collect_vec().join("\"").into()
}

/// The empty lines that the reader passes over from `start`, which may be the middle of a CRLF.
fn blank_lines(text: &str, start: usize) -> u32 {
    let bytes = text.as_bytes();
    let breaks = (start..bytes.len()).take_while(|&at| matches!(bytes[at], b'\r' | b'\n'));
    breaks.filter(|&at| !(bytes[at] == b'\n' && at > 0 && bytes[at - 1] == b'\r')).count() as u32
}

/// A quote that is never closed swallows the rows after it, and the reader does not object.
fn check_quotes(record: &StringRecord, written: &str, number: u32) -> Result<()> {
    let has_break = |text: &str| text.contains('\n') || text.contains('\r');
    if !has_break(record.as_slice()) {
        return Ok(());
    }
    let mut rest = written;
    for (column, cell) in record.iter().enumerate().filter(|(_, cell)| has_break(cell)) {
        let opened = format!("\"{}", cell.trim_end_matches(' ').replace('"', "\"\""));
        let closed =
            rest.split_once(&opened).and_then(|(_, after)| after.trim_start_matches(' ').strip_prefix('"'));
        let Some(after) = closed else {
            let (column, opening) = (column + 1, shown(cell.lines().next().unwrap_or_default()));
            let message =
                format!("Row {number}, column {column}: the quote before {opening} is never closed.");
            return Err(Diagnostic::new(message).hint("Close the quote in the file, or delete it."));
        };
        rest = after;
    }
    Ok(())
}
