//! One cell as text.

use crate::diagnostic::quoted;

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
