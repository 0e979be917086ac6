//! What every version of a code looks like: `QZ`, the version, the length, the contents and a checksum, in
//! groups of five characters. It must never know what the contents mean.

use itertools::{Itertools, chain};

/// Crockford's base 32, which leaves out the letters that look like others.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// `QZ`, which starts no word, so that a code can be found in any text.
pub const MARKER: [u8; 2] = [23, 31];
pub const VERSION: u8 = 2;
pub const GROUP: usize = 5;
const CHECK: usize = 4;
/// The largest prime that four symbols hold. Read as a number in base 32, a whole code leaves 1 when divided
/// by it. One wrong symbol, or two swapped, changes that number by something that the prime cannot divide.
const PRIME: u32 = 1_048_573;
/// The length counts the groups after the first, in two symbols.
const MOST_GROUPS: usize = 32 * 32 - 1;
/// The longest code, with room for the widest dash between its groups.
pub const MOST_BYTES: usize = (1 + MOST_GROUPS) * (GROUP + 3);

/// `None` if the contents are too long.
pub fn wrap(contents: &[u8]) -> Option<String> {
    let groups = Some((contents.len() + CHECK).div_ceil(GROUP)).filter(|&groups| groups <= MOST_GROUPS)?;
    let head = [VERSION, (groups / 32) as u8, (groups % 32) as u8];
    let mut symbols = chain!(MARKER, head, contents.iter().copied()).collect_vec();
    symbols.resize((1 + groups) * GROUP, 0);
    let check = (PRIME + 1 - remainder(&symbols)) % PRIME;
    for (place, symbol) in symbols.iter_mut().rev().take(CHECK).enumerate() {
        *symbol = (check >> (5 * place) & 31) as u8;
    }
    let spell = |group: &[u8]| group.iter().map(|&symbol| char::from(ALPHABET[usize::from(symbol)])).join("");
    Some(symbols.chunks(GROUP).map(spell).join("-"))
}

/// How many symbols a code has in all, going by its first group.
pub fn length(symbols: &[u8]) -> Option<usize> {
    let groups = usize::from(*symbols.get(3)?) * 32 + usize::from(*symbols.get(4)?);
    Some((1 + groups) * GROUP)
}

/// The version and the contents, padded with zeros, if the code is whole and valid.
pub fn unwrap(symbols: &[u8]) -> Option<(u8, &[u8])> {
    let is_valid =
        symbols.starts_with(&MARKER) && length(symbols)? == symbols.len() && remainder(symbols) == 1;
    let contents = symbols.get(GROUP..symbols.len().checked_sub(CHECK)?)?;
    is_valid.then(|| (symbols[2], contents))
}

/// What a typed character stands for, whatever its case.
pub fn symbol(letter: char) -> Option<u8> {
    let meant = match letter.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        'U' => 'V',
        other => other,
    };
    ALPHABET.iter().position(|&known| char::from(known) == meant).map(|symbol| symbol as u8)
}

/// Of the first 0, 1, 2... symbols.
pub fn remainders(symbols: &[u8]) -> impl Iterator<Item = u32> {
    let next = |rest: &mut u32, &symbol: &u8| {
        *rest = (*rest * 32 + u32::from(symbol)) % PRIME;
        Some(*rest)
    };
    chain!([0], symbols.iter().scan(0, next))
}

/// Whether the marker and `count` symbols leave 1, given the running remainders `before` and `after` those.
pub fn could_follow_marker(before: u32, after: u32, count: usize) -> bool {
    let prime = u64::from(PRIME);
    let times_32_if = |power: u64, bit: u32| (power * power % prime) * [1, 32][count >> bit & 1] % prime;
    let shift = (0..usize::BITS - count.leading_zeros()).rev().fold(1, times_32_if);
    (u64::from(remainder(&MARKER) + PRIME - before) * shift + u64::from(after)) % prime == 1
}

fn remainder(symbols: &[u8]) -> u32 {
    remainders(symbols).last().unwrap_or(0)
}
