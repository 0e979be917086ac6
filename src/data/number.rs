//! One number as people write it: `1.234,5`, `$1,200`, `(45.00)`, `12 %`.

const CURRENCIES: [&str; 27] = [
    "$", "€", "£", "¥", "￥", "₹", "₩", "₽", "₺", "₪", "₫", "₱", "₦", "฿", "US$", "R$", "A$", "C$", "USD",
    "EUR", "GBP", "CHF", "JPY", "kr.", "kr", "zł", "Kč",
];
const MINUSES: [char; 3] = ['-', '−', '–'];

/// The decimal mark. The other one may group thousands.
#[derive(Clone, Copy, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
}

pub struct Amount {
    /// As written: `45%` is 45.
    pub value: f64,
    /// A currency, `%` or nothing.
    pub unit: &'static str,
}

impl DecimalMark {
    pub fn letter(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    pub fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

#[inline(always)]
pub fn read(cell: &str, mark: DecimalMark) -> Option<Amount> {
    short(cell, mark).map(|value| Amount { value, unit: "" }).or_else(|| any(cell, mark))
}

/// The common case: so few digits that they and their power of ten are exact, and one division rounds right.
#[inline(always)]
fn short(cell: &str, mark: DecimalMark) -> Option<f64> {
    const POWERS: [f64; 16] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let is_negative = cell.as_bytes().first() == Some(&b'-');
    let digits = &cell.as_bytes()[usize::from(is_negative)..];
    if digits.len() >= POWERS.len() || !digits.last()?.is_ascii_digit() {
        return None;
    }
    let (mut whole, mut decimals) = (0i64, 0);
    for (place, &byte) in digits.iter().enumerate() {
        if byte.is_ascii_digit() {
            whole = 10 * whole + i64::from(byte - b'0');
        } else if char::from(byte) == mark.letter() && decimals == 0 {
            decimals = digits.len() - place - 1;
        } else {
            return None;
        }
    }
    Some(if is_negative { -whole } else { whole } as f64 / POWERS[decimals])
}

fn any(cell: &str, mark: DecimalMark) -> Option<Amount> {
    let first = *cell.as_bytes().first()?;
    // Most words end here.
    if first.is_ascii_alphabetic() && CURRENCIES.iter().all(|currency| currency.as_bytes()[0] != first) {
        return None;
    }
    // And so do dates and times.
    if cell.as_bytes().windows(3).any(|run| matches!(run, [b'0'..=b'9', b'-' | b'/' | b':', b'0'..=b'9'])) {
        return None;
    }
    let bare = if mark == DecimalMark::Point { cell.parse().ok() } else { bare_with_comma(cell) };
    let amount = bare.map(|value| Amount { value, unit: "" }).or_else(|| decorated(cell, mark))?;
    // Adding zero turns -0 into 0, so that they are one level.
    amount.value.is_finite().then_some(Amount { value: amount.value + 0.0, ..amount })
}

/// The cell's value with whichever mark makes it a number.
pub fn either(cell: &str) -> Option<f64> {
    read(cell, DecimalMark::Point).or_else(|| read(cell, DecimalMark::Comma)).map(|amount| amount.value)
}

/// The shortest text that reads back as `value`.
pub fn written(value: f64) -> String {
    if value == 0.0 || (1e-5..1e16).contains(&value.abs()) {
        format!("{value}")
    } else {
        format!("{value:e}")
    }
}

/// A number with nothing unusual but a decimal comma.
fn bare_with_comma(cell: &str) -> Option<f64> {
    let mut buffer = [0; 32];
    let swapped = buffer.get_mut(..cell.len())?;
    for (out, byte) in swapped.iter_mut().zip(cell.bytes()) {
        *out = match byte {
            b'.' => return None,
            b',' => b'.',
            _ => byte,
        };
    }
    std::str::from_utf8(swapped).ok()?.parse().ok()
}

fn decorated(cell: &str, mark: DecimalMark) -> Option<Amount> {
    let start = cell.find(|letter: char| letter.is_ascii_digit())?;
    let end = cell.rfind(|letter: char| letter.is_ascii_digit())? + 1;
    let start = cell[..start].strip_suffix(mark.letter()).map_or(start, str::len);
    let (before, after) = (&cell[..start], &cell[end..]);
    let magnitude = digits(&cell[start..end], mark)?;

    let bracketed = before.matches('(').count() == 1 && after.matches(')').count() == 1;
    let minuses = before.matches(MINUSES).chain(after.matches(MINUSES)).count() + usize::from(bracketed);
    let is_sign = |letter: char| {
        letter.is_whitespace() || MINUSES.contains(&letter) || (bracketed && matches!(letter, '(' | ')'))
    };
    let unit =
        match (before.trim_matches(|letter| is_sign(letter) || letter == '+'), after.trim_matches(is_sign)) {
            ("", "") => "",
            ("%", "") | ("", "%") => "%",
            (unit, "") | ("", unit) => CURRENCIES.into_iter().find(|&known| known == unit)?,
            _ => return None,
        };
    (minuses < 2).then_some(Amount { value: if minuses == 1 { -magnitude } else { magnitude }, unit })
}

/// Digits, perhaps grouped in threes (or the Indian way), then perhaps a fraction and an exponent.
fn digits(text: &str, mark: DecimalMark) -> Option<f64> {
    let (whole, rest) = text.split_at(text.find([mark.letter(), 'e', 'E']).unwrap_or(text.len()));
    if let Some(grouping) = whole.chars().find(|letter| !letter.is_ascii_digit()) {
        let groups_thousands =
            grouping == mark.other().letter() || " \u{a0}\u{202f}\u{2009}'’".contains(grouping);
        let mut sizes = whole.split(grouping).map(str::len);
        let (first, last) = (sizes.next()?, sizes.next_back()?);
        let is_western = first <= 3 && sizes.clone().all(|size| size == 3);
        let is_indian = grouping == ',' && first <= 2 && sizes.all(|size| size == 2);
        let is_clean = whole.chars().all(|letter| letter.is_ascii_digit() || letter == grouping);
        let starts_well = first > 0 && !whole.starts_with('0');
        if !(groups_thousands && is_clean && starts_well && last == 3 && (is_western || is_indian)) {
            return None;
        }
    }
    let mut bare = String::with_capacity(text.len());
    bare.extend(whole.chars().filter(char::is_ascii_digit));
    match rest.strip_prefix(mark.letter()) {
        Some(fraction) => bare.extend([".", fraction]),
        None => bare.push_str(rest),
    }
    bare.parse().ok()
}
