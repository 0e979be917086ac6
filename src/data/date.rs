//! One date or time as people write it: `2024-03-04T09:30Z`, `4/3/24 9:30 pm`, `Monday, March 4th, 2024`.

use time::{Date, Duration, Month, Time, UtcDateTime};
use winnow::ascii::{Caseless, digit1, space0};
use winnow::combinator::{alt, opt, preceded};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

const EPOCH: UtcDateTime = UtcDateTime::UNIX_EPOCH;
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const FILLERS: [&str; 10] = ["t", "st", "nd", "rd", "th", "of", "at", "年", "月", "日"];

/// What the three numbers of `03/04/05` stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    DayMonthYear,
    MonthDayYear,
    YearMonthDay,
}

/// A date's parts, before it is known which is the day.
#[derive(Clone, Copy, Default)]
pub struct DateParts {
    numbers: [Part; 3],
    count: usize,
    named_month: Option<i32>,
    /// Seconds after midnight in UTC, where the zone is given.
    clock: Option<f64>,
}

#[derive(Clone, Copy, Default)]
struct Part {
    value: i32,
    digits: usize,
}

impl DateParts {
    pub fn read(cell: &str) -> Option<Self> {
        let (mut written, mut rest) = (Self::default(), cell);
        loop {
            rest = rest.trim_start_matches(|letter: char| letter.is_whitespace() || "-/.,'".contains(letter));
            if rest.is_empty() {
                return Some(written);
            }
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            if digits > 0 && rest[digits..].starts_with(':') && written.clock.is_none() {
                written.clock = Some(clock(&mut rest).ok()?);
            } else if digits > 0 {
                *written.numbers.get_mut(written.count)? =
                    Part { value: rest[..digits].parse().ok()?, digits };
                written.count += 1;
                rest = &rest[digits..];
            } else {
                let (word, after) =
                    rest.split_at(rest.find(|letter: char| !letter.is_alphabetic()).unwrap_or(rest.len()));
                let begins = |name: &&str| {
                    word.len() >= 3
                        && name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
                };
                match MONTHS.iter().position(begins) {
                    Some(month) if written.named_month.is_none() => {
                        written.named_month = Some(month as i32 + 1)
                    }
                    None if WEEKDAYS.iter().any(begins) => {}
                    None if FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word)) => {}
                    _ => return None,
                }
                rest = after;
            }
        }
    }

    pub fn has_date(&self) -> bool {
        self.count > 0
    }

    /// Whether it is a real date or time, with either the day or the month first.
    pub fn is_valid(&self) -> bool {
        self.seconds(Order::DayMonthYear).or(self.seconds(Order::MonthDayYear)).is_some()
    }

    pub fn has_short_year(&self) -> bool {
        self.has_date() && self.numbers.iter().all(|part| part.digits <= 2)
    }

    /// Seconds since 1970, or since midnight for a time alone. `None` if there is no such day.
    pub fn seconds(&self, order: Order) -> Option<f64> {
        if !self.has_date() {
            return self.clock.filter(|_| self.named_month.is_none());
        }
        let (year, month, day) = match (self.named_month, &self.numbers[..self.count]) {
            (None, &[Part { value, digits: 8 }]) => {
                (Part { value: value / 10_000, digits: 4 }, value / 100 % 100, value % 100)
            }
            (None, &[year, month] | &[month, year]) if year.digits == 4 => (year, month.value, 1),
            (None, &[year, month, day]) if year.digits == 4 || order == Order::YearMonthDay => {
                (year, month.value, day.value)
            }
            (None, &[day, month, year]) if order == Order::DayMonthYear => (year, month.value, day.value),
            (None, &[month, day, year]) => (year, month.value, day.value),
            (Some(month), &[year]) if year.digits == 4 => (year, month, 1),
            (Some(month), &[year, day]) if year.digits == 4 => (year, month, day.value),
            (Some(month), &[day, year]) => (year, month, day.value),
            _ => return None,
        };
        let year = match year.digits {
            4 => year.value,
            2 => year.value + if year.value < 69 { 2000 } else { 1900 },
            _ => return None,
        };
        let month = Month::try_from(u8::try_from(month).ok()?).ok()?;
        let date = Date::from_calendar_date(year, month, day.try_into().ok()?).ok()?;
        Some((date - EPOCH.date()).whole_seconds() as f64 + self.clock.unwrap_or(0.0))
    }
}

/// The ISO spelling, which sorts as text in the order of time.
pub fn iso(seconds: f64) -> String {
    let since = Duration::microseconds((seconds * 1e6).round() as i64);
    let moment = EPOCH.saturating_add(since);
    let date = format!("{:04}-{:02}-{:02}", moment.year(), moment.month() as u8, moment.day());
    let time = format!("{:02}:{:02}:{:02}", moment.hour(), moment.minute(), moment.second());
    match moment.microsecond() {
        0 if moment.time() == Time::MIDNIGHT => date,
        0 => format!("{date} {time}"),
        micros => format!("{date} {time}.{micros:06}"),
    }
}

type Parsed<T> = Result<T, EmptyError>;

/// `9:30`, `09:30:15.250 PM`, `21:30+01:00`
fn clock(input: &mut &str) -> Parsed<f64> {
    let (hour, minute) = (two_digits(input)?, preceded(':', two_digits).parse_next(input)?);
    let second = opt(preceded(':', two_digits)).parse_next(input)?.unwrap_or(0);
    let fraction: Option<&str> = opt(preceded(one_of(['.', ',']), digit1)).parse_next(input)?;
    let fraction =
        fraction.unwrap_or("").bytes().rev().fold(0.0, |sum, digit| (sum + f64::from(digit - b'0')) / 10.0);
    let half = alt((
        alt((Caseless("am"), Caseless("a.m."))).value(0),
        alt((Caseless("pm"), Caseless("p.m."))).value(12),
    ));
    let hour = match opt(preceded(take_while(0.., char::is_whitespace), half)).parse_next(input)? {
        Some(_) if hour > 12 => return Err(EmptyError),
        Some(half) => hour % 12 + half,
        None => hour,
    };
    if minute > 59 || second > 60 || (hour, minute, second) > (24, 0, 0) {
        return Err(EmptyError);
    }
    Ok(f64::from(hour * 3600 + minute * 60 + second - zone(input)?) + fraction)
}

/// Seconds ahead of UTC.
fn zone(input: &mut &str) -> Parsed<i32> {
    (space0, opt(alt(("Z", "z", "UTC", "GMT")))).parse_next(input)?;
    let offset = opt((one_of(['+', '-']), two_digits, opt(':'), opt(two_digits))).parse_next(input)?;
    Ok(offset.map_or(0, |(sign, hours, _, minutes)| {
        (hours * 3600 + minutes.unwrap_or(0) * 60) * if sign == '-' { -1 } else { 1 }
    }))
}

fn two_digits(input: &mut &str) -> Parsed<i32> {
    take_while(1..=2, '0'..='9').parse_to().parse_next(input)
}

pub fn is_date(cell: &str) -> bool {
    DateParts::read(cell).is_some_and(|date| date.is_valid())
}
