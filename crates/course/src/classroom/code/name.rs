//! A name in any script, at one symbol for each letter of a name like `Ada Lovelace`.

use super::bits::{Reader, SYMBOL, Writer};

// The symbols below 26 are the letters: capital at the start of a word, and small elsewhere.
const SPACE: u64 = 26;
const HYPHEN: u64 = 27;
const OTHER_CASE: u64 = 28;
/// A character from the same block as the last one that was spelled out; at first, the accented letters.
const NEAR: u64 = 29;
const ANY: u64 = 30;
const END: u64 = 31;

const BLOCK_BITS: usize = 7;
const CHAR_BITS: usize = 21;

pub fn write(bits: &mut Writer, name: &str) {
    let (mut before, mut block) = (None, 1);
    for letter in name.chars() {
        let point = u64::from(letter);
        match letter {
            ' ' => bits.fixed(SPACE, SYMBOL),
            '-' => bits.fixed(HYPHEN, SYMBOL),
            _ if letter.is_ascii_alphabetic() => {
                if letter.is_ascii_uppercase() != starts_word(before) {
                    bits.fixed(OTHER_CASE, SYMBOL);
                }
                bits.fixed(u64::from(letter.to_ascii_lowercase()) - u64::from('a'), SYMBOL);
            }
            _ if point >> BLOCK_BITS == block => {
                bits.fixed(NEAR, SYMBOL);
                bits.fixed(point, BLOCK_BITS);
            }
            _ => {
                bits.fixed(ANY, SYMBOL);
                bits.fixed(point, CHAR_BITS);
                block = point >> BLOCK_BITS;
            }
        }
        before = Some(letter);
    }
    bits.fixed(END, SYMBOL);
}

pub fn read(bits: &mut Reader) -> Option<String> {
    let (mut name, mut block) = (String::new(), 1);
    loop {
        let capital = starts_word(name.chars().next_back());
        let plain = |symbol: u64, capital: bool| symbol + u64::from(if capital { 'A' } else { 'a' });
        let point = match bits.fixed(SYMBOL)? {
            END => return Some(name),
            SPACE => u64::from(' '),
            HYPHEN => u64::from('-'),
            OTHER_CASE => plain(bits.fixed(SYMBOL)?, !capital),
            NEAR => block << BLOCK_BITS | bits.fixed(BLOCK_BITS)?,
            ANY => bits.fixed(CHAR_BITS).inspect(|point| block = point >> BLOCK_BITS)?,
            symbol => plain(symbol, capital),
        };
        name.push(char::from_u32(point as u32)?);
    }
}

fn starts_word(before: Option<char>) -> bool {
    matches!(before, None | Some(' ' | '-' | '\''))
}
