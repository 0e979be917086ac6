//! Arithmetic and conditions on named numbers. Knows nothing of what the names stand for.

use foldlab::diagnostic::quoted;
use foldlab::limits;
use itertools::Itertools;
use std::iter::Peekable;

/// Scores are ratios that binary cannot hold, so numbers this close are equal.
pub const ROUNDING: f64 = 1e-9;

/// From the loosest to the tightest. `not` comes between the second and the third.
const LEVELS: [&[&str]; 5] =
    [&["or"], &["and"], &["<", "<=", ">", ">=", "==", "=", "!="], &["+", "-"], &["*", "/", "//", "%"]];
const COMPARISONS: usize = 2;

/// A condition is 1 when it holds, and 0 when it does not.
#[derive(Clone, Debug)]
pub enum Formula {
    Number(f64),
    Name(String),
    Apply(String, Vec<Formula>),
}

type Tokens<'a> = Peekable<std::vec::IntoIter<&'a str>>;

impl Formula {
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > limits::FORMULA_BYTES {
            return Err(format!("This formula is longer than {} characters.", limits::FORMULA_BYTES));
        }
        let tokens = &mut tokens(text).into_iter().peekable();
        let formula = operation(tokens, 0).filter(|_| tokens.peek().is_none());
        formula.ok_or_else(|| {
            format!("{} cannot be read as a number, a name or a formula such as n / k.", quoted(text.trim()))
        })
    }

    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(name) => vec![name],
            Self::Apply(_, operands) => operands.iter().flat_map(Self::names).collect(),
        }
    }

    pub fn has_number(&self, wanted: f64) -> bool {
        match self {
            Self::Number(number) => *number == wanted,
            Self::Name(_) => false,
            Self::Apply(_, operands) => operands.iter().any(|operand| operand.has_number(wanted)),
        }
    }

    pub fn value<E>(&self, named: &dyn Fn(&str) -> Result<f64, E>) -> Result<f64, E> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Name(name) => named(name),
            Self::Apply(operator, operands) => {
                let values: Vec<f64> = operands.iter().map(|operand| operand.value(named)).try_collect()?;
                Ok(apply(operator, &values).unwrap_or(f64::NAN))
            }
        }
    }
}

/// `None` where there is no such function of so many numbers.
fn apply(operator: &str, values: &[f64]) -> Option<f64> {
    let truth = |holds: bool| f64::from(u8::from(holds));
    Some(match (operator, values) {
        ("not", &[a]) => truth(a == 0.0),
        ("-", &[a]) => -a,
        ("abs", &[a]) => a.abs(),
        ("sqrt", &[a]) => a.sqrt(),
        ("floor", &[a]) => (a + ROUNDING).floor(),
        ("ceil", &[a]) => (a - ROUNDING).ceil(),
        ("round", &[a]) => a.round(),
        ("round", &[a, places]) => (a * libm::exp10(places)).round() / libm::exp10(places),
        ("min", _) => values.iter().copied().reduce(f64::min)?,
        ("max", _) => values.iter().copied().reduce(f64::max)?,
        ("+", &[a, b]) => a + b,
        ("-", &[a, b]) => a - b,
        ("*", &[a, b]) => a * b,
        ("/", &[a, b]) => a / b,
        ("//", &[a, b]) => (a / b).floor(),
        ("%", &[a, b]) => a - b * (a / b).floor(),
        ("<", &[a, b]) => truth(a < b - ROUNDING),
        ("<=", &[a, b]) => truth(a <= b + ROUNDING),
        (">", &[a, b]) => truth(a > b + ROUNDING),
        (">=", &[a, b]) => truth(a >= b - ROUNDING),
        ("==" | "=", &[a, b]) => truth((a - b).abs() <= ROUNDING),
        ("!=", &[a, b]) => truth((a - b).abs() > ROUNDING),
        ("and", &[a, b]) => truth(a != 0.0 && b != 0.0),
        ("or", &[a, b]) => truth(a != 0.0 || b != 0.0),
        _ => return None,
    })
}

fn tokens(text: &str) -> Vec<&str> {
    let is_wordy = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = match rest.get(..2) {
            _ if is_wordy(first) => rest.find(|letter| !is_wordy(letter)).unwrap_or(rest.len()),
            Some("<=" | ">=" | "==" | "!=" | "//") => 2,
            _ => first.len_utf8(),
        };
        tokens.push(if first == '−' { "-" } else { &rest[..length] });
        rest = rest[length..].trim_start();
    }
    tokens
}

fn operation(tokens: &mut Tokens, level: usize) -> Option<Formula> {
    let Some(operators) = LEVELS.get(level) else { return operand(tokens) };
    if level == COMPARISONS && tokens.next_if(|token| matches!(*token, "not" | "no")).is_some() {
        return Some(Formula::Apply("not".into(), vec![operation(tokens, level)?]));
    }
    let mut left = operation(tokens, level + 1)?;
    let mut compared: Option<Formula> = None;
    while let Some(operator) = tokens.next_if(|token| operators.contains(token)) {
        let right = operation(tokens, level + 1)?;
        // As in Python, a < b < c is a < b and b < c.
        let middle = if level == COMPARISONS { compared.replace(right.clone()) } else { None };
        left = match middle {
            Some(middle @ (Formula::Name(_) | Formula::Number(_))) => {
                Formula::Apply("and".into(), vec![left, Formula::Apply(operator.into(), vec![middle, right])])
            }
            Some(Formula::Apply(..)) => return None,
            None => Formula::Apply(operator.into(), vec![left, right]),
        };
    }
    Some(left)
}

fn operand(tokens: &mut Tokens) -> Option<Formula> {
    match tokens.next()? {
        "-" => Some(Formula::Apply("-".into(), vec![operand(tokens)?])),
        "(" => operation(tokens, 0).filter(|_| tokens.next() == Some(")")),
        name if name.starts_with(|first: char| first.is_alphabetic() || first == '_') => {
            if tokens.next_if_eq(&"(").is_none() {
                return Some(Formula::Name(name.into()));
            }
            let mut operands = vec![operation(tokens, 0)?];
            while tokens.next_if_eq(&",").is_some() {
                operands.push(operation(tokens, 0)?);
            }
            apply(name, &vec![1.0; operands.len()]).filter(|_| tokens.next() == Some(")"))?;
            Some(Formula::Apply(name.into(), operands))
        }
        number => number.parse().ok().map(Formula::Number),
    }
}
