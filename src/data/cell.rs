//! Cells and names as text.

use crate::diagnostic::{quoted, thousands};
use itertools::Itertools;

/// Without the spaces at either end, the invisible ones included.
pub fn unpadded(cell: &str) -> &str {
    cell.trim_matches(is_padding)
}

pub fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\0' | '\u{200b}' | '\u{feff}' | '\u{1a}')
}

/// A cell in quotes for a message, cut short if it is long.
pub fn shown(cell: &str) -> String {
    match cell.char_indices().nth(60) {
        Some((end, _)) => quoted(&format!("{}…", &cell[..end])),
        None => quoted(cell),
    }
}

/// Names that differ only in case or spacing are alike in this form.
pub fn normalized(name: &str) -> String {
    name.split_whitespace().join(" ").to_lowercase()
}

/// `"a", "b" and "c"`, with only a count of the rest of a long list.
pub fn listed(names: &[&str]) -> String {
    const MOST: usize = 15;
    let mut parts = names.iter().take(MOST).map(|name| shown(name)).collect_vec();
    parts.extend((names.len() > MOST).then(|| format!("{} more", thousands(names.len() - MOST))));
    match parts.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}
