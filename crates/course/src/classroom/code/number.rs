//! A number as the student typed it, less any spaces, at four bits to a character.

use super::bits::{Reader, Writer};
use crate::quiz::read_number;

const COMMON: &str = "0123456789.%,/";
/// What else `read_number` takes, after `RARE_MARK`.
const RARE: &str = "-+eE";
const RARE_MARK: u64 = 14;
const END: u64 = 15;

/// `None` if it is no number.
pub fn write(bits: &mut Writer, typed: &str) -> Option<()> {
    read_number(typed)?;
    for letter in typed.replace('−', "-").replace('％', "%").chars().filter(|letter| !letter.is_whitespace())
    {
        match COMMON.find(letter) {
            Some(place) => bits.fixed(place as u64, 4),
            None => bits.fixed(RARE_MARK << 2 | RARE.find(letter)? as u64, 6),
        }
    }
    bits.fixed(END, 4);
    Some(())
}

pub fn read(bits: &mut Reader) -> Option<String> {
    let mut typed = String::new();
    loop {
        typed.push(match bits.fixed(4)? {
            END => return read_number(&typed).map(|_| typed),
            RARE_MARK => RARE.chars().nth(bits.fixed(2)? as usize)?,
            place => COMMON.chars().nth(place as usize)?,
        });
    }
}

/// Version 1 held only the value: its digits and their power of ten, each with a sign.
pub fn read_value(bits: &mut Reader) -> Option<f64> {
    let mut signed = || Some(format!("{}{}", if bits.flag()? { "-" } else { "" }, bits.number()?));
    format!("{}e{}", signed()?, signed()?).parse().ok().filter(|number: &f64| number.is_finite())
}
