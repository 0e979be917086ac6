//! Works out what separates a file's cells.

use super::number;
use super::options::Separator;
use super::records::SAMPLE;
use super::records::reader;
use csv::ByteRecord;
use itertools::Itertools;

/// The comma is first so that it loses ties, being a decimal mark too.
const LETTERS: [char; 4] = [',', '|', ';', '\t'];

pub fn likeliest(text: &str) -> Separator {
    let sample = &text[..text.floor_char_boundary(1 << 20)];
    let scores = LETTERS.map(|letter| (separator_score(sample, letter), letter));
    let best = scores
        .into_iter()
        .filter(|&(separator_score, _)| separator_score > 0)
        .max_by_key(|&(separator_score, _)| separator_score);
    let letter = best.map(|(_, letter)| letter);
    if is_spaced(sample, letter) { Separator::Spaces } else { Separator::Letter(letter.unwrap_or(',')) }
}

/// The text with one tab between cells, and no other space outside quotes.
pub fn tabbed(text: &str) -> String {
    let (mut tabbed, mut is_quoted, mut after_gap) = (String::with_capacity(text.len()), false, false);
    let mut opened_with_quote = false;
    for letter in text.chars() {
        if !is_quoted && matches!(letter, ' ' | '\t' | '\u{a0}') {
            after_gap = true;
            continue;
        }
        let starts_row = !is_quoted && (tabbed.is_empty() || tabbed.ends_with(['\n', '\r']));
        if after_gap && !starts_row && !matches!(letter, '\n' | '\r') {
            tabbed.push('\t');
        }
        if after_gap || starts_row {
            opened_with_quote = letter == '"';
        }
        is_quoted ^= opened_with_quote && letter == '"';
        after_gap = false;
        tabbed.push(letter);
    }
    tabbed
}

/// How well it cuts the rows to one length.
fn separator_score(sample: &str, separator: char) -> usize {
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
}

/// Whether spaces separate the cells, though `letter` may occur too: as a decimal comma, or a tab among the spaces.
fn is_spaced(sample: &str, letter: Option<char>) -> bool {
    let is_row = |line: &&str| !line.trim().is_empty() && !line.starts_with('#');
    let lines = sample.split(['\n', '\r']).filter(is_row).take(SAMPLE).collect_vec();
    let is_number = |word: &str| number::either(word).is_some();
    let has_spaced_numbers = |cell: &str| {
        let mut words = cell.split_whitespace();
        !is_number(cell.trim()) && words.clone().count() > 1 && words.all(is_number)
    };
    let is_whole = |word: &str| is_number(word) || word.starts_with('"') || !word.contains(LETTERS);
    let (mut wide, mut spaced) = (0, 0);
    for line in &lines {
        let tabbed = tabbed(line);
        if !tabbed.split('\t').all(is_whole) {
            return false;
        }
        let fits_better =
            letter.is_none_or(|letter| !line.contains(letter) || line.split(letter).any(has_spaced_numbers));
        wide += usize::from(tabbed.contains('\t'));
        spaced += usize::from(fits_better && tabbed.split('\t').any(is_number));
    }
    // A few rows may be titles and footnotes.
    wide * 10 >= lines.len() * 9 && spaced * 2 > lines.len()
}
