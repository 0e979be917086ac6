//! Typing mistakes, found by trial: a small change that makes a broken statement sound tells what was wrong with it.

use super::check::reading_mistakes;
use super::edit::apply;
use super::syntax::{Body, Class, Statement, Token, across, brief, point, statements};
use super::table;
use crate::diagnostic::{Diagnostic, Edit, Fix, Span, quoted};

/// Each trial reads the whole text, so there are few, and none in a text that nobody typed.
const TRIALS: usize = 48;
const TYPED_BYTES: usize = 10_000;

/// The mistakes, with what a trial showed in the place of each one that it explains.
pub fn explained(text: &str, mistakes: Vec<Diagnostic>) -> Vec<Diagnostic> {
    if text.len() > TYPED_BYTES {
        return mistakes;
    }
    let statements = statements(text);
    let mut trials = 0..TRIALS;
    let mut explain = |mistake: &Diagnostic| {
        let statement = statements.iter().find(|line| is_within(mistake, line.span()))?;
        if matches!(statement.body, Body::Assignment(Ok(_))) && !mistake.fixes.is_empty() {
            return None;
        }
        let mut guesses = GUESSES.iter().flat_map(|guess| guess(text, &statement.tokens));
        let mut works = |fix: &Fix| trials.next().is_some() && repairs(text, statement, fix);
        guesses.find_map(|guess| {
            let fixes: Box<[Fix]> = guess.fixes.iter().filter(|fix| works(fix)).cloned().collect();
            (!fixes.is_empty()).then_some(Diagnostic { fixes, ..guess })
        })
    };
    let mut explained: Vec<_> =
        mistakes.into_iter().map(|mistake| explain(&mistake).unwrap_or(mistake)).collect();
    explained.dedup();
    explained
}

fn is_within(mistake: &Diagnostic, line: Span) -> bool {
    mistake.span.is_some_and(|span| line.start <= span.start && span.start < line.end)
}

fn repairs(text: &str, statement: &Statement, fix: &Fix) -> bool {
    let fixed = apply(text, fix);
    let line = Span { end: statement.span().end + fixed.len() - text.len(), ..statement.span() };
    if matches!(statement.body, Body::Other) {
        // Becoming a setting is enough. A mistake in its value gets a message of its own.
        let is_setting = |other: &Statement| matches!(other.body, Body::Assignment(Ok(_)));
        return statements(&fixed).iter().any(|other| other.span().start == line.start && is_setting(other));
    }
    !reading_mistakes(&fixed).iter().any(|mistake| is_within(mistake, line))
}

type Guess = fn(&str, &[Token]) -> Vec<Diagnostic>;

/// The likeliest first.
const GUESSES: &[Guess] =
    &[wide_marks, quotes, brackets, commas_in_numbers, equals_signs, separators, values];

fn guess(message: String, hint: &str, at: Span, fix: Fix) -> Diagnostic {
    Diagnostic::new(message).hint(hint).at(at).fix(fix)
}

fn touch(first: &Token, second: &Token) -> bool {
    first.span.end == second.span.start
}

fn written(text: &str, span: Span) -> &str {
    &text[span.start..span.end]
}

/// Chinese and Japanese keyboards type punctuation at full width.
fn wide_marks(text: &str, tokens: &[Token]) -> Vec<Diagnostic> {
    let narrow = |token: &Token| {
        let wide = token.text.chars().next().filter(|letter| ('！'..='～').contains(letter))?;
        let narrow = char::from_u32(u32::from(wide) - u32::from('！') + u32::from('!'))?;
        (token.class == Class::Mark).then(|| (token.span, Edit::Replace(token.span, narrow.into())))
    };
    let (marks, edits): (Vec<Span>, Vec<Edit>) = tokens.iter().filter_map(narrow).unzip();
    let Some(&first) = marks.first() else { return Vec::new() };
    let fix = Fix { label: "Use the plain marks".into(), edits };
    let message = format!("`{}` is a full-width mark.", written(text, first));
    vec![guess(message, "Python reads only the plain ones, such as ( ) , and =.", first, fix)]
}

fn quotes(_: &str, tokens: &[Token]) -> Vec<Diagnostic> {
    let mut guesses = Vec::new();
    if tokens.iter().all(|token| token.class != (Class::Text { closed: false })) {
        return guesses;
    }
    let hint = "Text starts and ends with the same quote, on one line.";
    for (before, text) in tokens.iter().zip(&tokens[1..]) {
        let (Class::Text { .. }, Some(quote)) = (text.class, text.text.chars().next()) else { continue };
        if before.class == Class::Name && touch(before, text) {
            let run = tokens.iter().rev().skip_while(|token| token.span != before.span);
            let first = run.take_while(|token| token.class != Class::Mark || token.text == ".").last();
            let start = first.unwrap_or(before).span;
            let fix = Fix::replace("Add the quote", point(start.start), quote);
            guesses.push(guess(
                "This text has no opening quote.".into(),
                hint,
                across(start, before.span),
                fix,
            ));
            continue;
        }
        let ends = text.text.match_indices([',', ')', ']', '#']).map(|(at, _)| at).chain([text.text.len()]);
        for words in ends.map(|end| text.text[..end].trim_end()) {
            let span = Span { end: text.span.start + words.len(), ..text.span };
            let fix = Fix::replace("Add the quote", point(span.end), quote);
            guesses.push(guess(format!("The text {} has no closing quote.", brief(words)), hint, span, fix));
        }
    }
    guesses
}

fn brackets(text: &str, tokens: &[Token]) -> Vec<Diagnostic> {
    let mut guesses = Vec::new();
    let count = |mark: &str| tokens.iter().filter(|token| token.text == mark).count();
    for (opening, closing) in [("(", ")"), ("[", "]"), ("{", "}")] {
        let mut open: Vec<(&Token, &Token)> = Vec::new();
        let surplus = count(opening) as isize - count(closing) as isize;
        for (index, token) in tokens.iter().enumerate().skip(1) {
            let (previous, next) = (&tokens[index - 1], tokens.get(index + 1));
            let innermost = open.last().copied().filter(|(_, bracket)| bracket.text == opening);
            if surplus == 1 && innermost.is_some() && token.closes() && token.text != closing {
                let message = format!("`{}` cannot close a `{opening}`.", token.text);
                let fix = Fix::replace(format!("Change to {closing}"), token.span, closing);
                guesses.push(guess(message, "Brackets come in pairs: ( ) and [ ].", token.span, fix));
            }
            if token.opens() {
                open.push((previous, token));
            } else if token.closes() {
                open.pop();
            }
            let may_end = match next {
                // Only a list is likely to end in a comma, with its bracket on the next line.
                _ if token.text == "," => opening == "[" && next.is_some_and(Token::closes),
                Some(next) => next.text == "," || next.closes() || opening == "[" && next.text == "*",
                // A bracket after a last comma closes the list of lines, so the lost one belongs before the comma.
                None => previous.text != "," || !token.closes(),
            };
            let end = next.filter(|_| token.text == ",").map_or(token.span.end, |next| next.span.start);
            if surplus == 1
                && may_end
                && let Some((owner, bracket)) = open.last().filter(|(_, bracket)| bracket.text == opening)
            {
                let message = match owner.class {
                    Class::Name => format!("The `{opening}` after {} is never closed.", brief(owner.text)),
                    _ => format!("This `{opening}` is never closed."),
                };
                let start = if owner.class == Class::Name { owner.span } else { bracket.span };
                let inside = written(text, across(start, token.span));
                let hint = match brief(inside) == inside && !inside.contains('\n') {
                    true => format!("It should read {inside}{closing}."),
                    false => format!("Add a `{closing}` where it ends."),
                };
                let fix = Fix::replace(format!("Add {closing}"), point(end), closing);
                guesses.push(guess(message, &hint, bracket.span, fix));
            }
            if surplus == -1 && token.text == closing {
                let fix = Fix::replace(format!("Remove the {closing}"), token.span, "");
                let message = format!("This `{closing}` is one too many.");
                guesses.push(guess(message, "Brackets come in pairs: ( ) and [ ].", token.span, fix));
            }
            let is_uncalled = table::function(token.text).is_some() && next.is_some_and(|next| !next.opens());
            if surplus == -1 && opening == "(" && is_uncalled {
                let gap = Span { start: token.span.end, end: next.unwrap_or(token).span.start };
                let message = format!("A `(` is missing after {}.", token.text);
                let hint = "A function's arguments go between round brackets.";
                guesses.push(guess(message, hint, token.span, Fix::replace("Add (", gap, "(")));
            }
        }
    }
    // From the end, so that a call keeps every argument that it can take.
    guesses.reverse();
    guesses
}

/// `1,5` and `60,000`
fn commas_in_numbers(text: &str, tokens: &[Token]) -> Vec<Diagnostic> {
    let is_digits = |token: &Token| token.text.bytes().all(|byte| byte.is_ascii_digit());
    let mut numbers: Vec<(Span, bool)> = Vec::new();
    for run in tokens.windows(4) {
        let [before, whole, comma, part] = run else { continue };
        let is_joined = comma.text == "," && touch(whole, comma) && touch(comma, part);
        let is_free = numbers.last().is_none_or(|(last, _)| last.end <= whole.span.start);
        // `Linear(2,16)` and `(1,1)` hold two numbers each.
        let is_one = before.text == "="
            || part.text.len() > 1 && part.text.starts_with('0')
            || whole.text == "0" && part.text != "0";
        if is_joined && is_free && is_one && is_digits(whole) && part.class == Class::Number {
            numbers.push((across(whole.span, part.span), whole.text != "0" && part.text.len() == 3));
        }
    }
    let repaired = |numbers: &[(Span, bool)]| {
        let &(first, _) = numbers.first()?;
        let with = |mark: &str| {
            let meant = |span: Span| written(text, span).replace(',', mark);
            let edits = numbers.iter().map(|&(span, _)| Edit::Replace(span, meant(span)));
            let all: Vec<String> = numbers.iter().map(|&(span, _)| meant(span)).collect();
            Fix { label: format!("Change to {}", all.join(" and ")), edits: edits.collect() }
        };
        let mistake =
            Diagnostic::new(format!("The comma in {} makes it two numbers.", brief(written(text, first))))
                .hint("Write decimals with a point, as in 1.5, and thousands with no comma, as in 60000.");
        let may_be_thousands = numbers.iter().all(|(_, thousands)| *thousands);
        Some(mistake.at(first).fix(may_be_thousands.then(|| with(""))).fix(with(".")))
    };
    let together = repaired(&numbers).filter(|_| numbers.len() > 1);
    together.into_iter().chain(numbers.chunks(1).filter_map(repaired)).collect()
}

/// `epochs: 5`, `epochs <- 5`, `epochs 5`, `batch size = 8` and `KFold(n_splits: 5)`
fn equals_signs(text: &str, tokens: &[Token]) -> Vec<Diagnostic> {
    let mut guesses = Vec::new();
    for (index, name) in tokens.iter().enumerate().filter(|(_, token)| token.class == Class::Name) {
        let rest = &tokens[index + 1..];
        let is_setting = index == 0 && table::setting(name.text).is_some();
        let is_argument = index > 0 && matches!(tokens[index - 1].text, "(" | ",");
        let marks =
            rest.iter().take_while(|token| matches!(token.text, ":" | "=" | "==" | "<" | "-")).count();
        let Some(next) = rest.get(marks) else { continue };
        let gap = Span { start: name.span.end, end: next.span.start };
        let between = written(text, gap).trim();
        let is_split = next.class == Class::Name
            && matches!(between, "" | "-")
            && rest.get(marks + 1).is_some_and(|token| token.text == "=");
        if let [colon, kind, equals, ..] = rest
            && index == 0
            && (colon.text, equals.text) == (":", "=")
        {
            let span = across(colon.span, kind.span);
            let (message, fix) =
                ("The settings have no type annotations.", Fix::replace("Remove the type", span, ""));
            guesses.push(guess(message.into(), "Each line is written `name = value`.", span, fix));
        }
        let joined = format!("{}_{}", name.text, next.text);
        if is_split && (is_argument || index == 0 && table::setting(&joined).is_some()) {
            let span = across(name.span, next.span);
            let message = format!("`{}` is not one name.", brief(written(text, span)));
            let fix = Fix::replace(format!("Change to {}", brief(&joined)), span, joined);
            guesses.push(guess(message, "The words of a name are joined with _.", span, fix));
        } else if matches!(between, "" | ":" | "==" | ":=" | "<-") && (is_setting || is_argument) {
            let equals = if index == 0 { " = " } else { "=" };
            let (message, label) = match between {
                "" => (format!("An `=` is missing after `{}`.", brief(name.text)), "Add ="),
                _ => (format!("`{between}` does not give `{}` a value.", brief(name.text)), "Change to ="),
            };
            if next.class != Class::Mark || next.text == "[" {
                let hint = format!("Write {}{equals}value.", brief(name.text));
                guesses.push(guess(message, &hint, name.span, Fix::replace(label, gap, equals)));
            }
        }
    }
    guesses
}

/// A missing or doubled comma, and two settings on a line.
fn separators(text: &str, tokens: &[Token]) -> Vec<Diagnostic> {
    let mut guesses = Vec::new();
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().skip(2) {
        depth += i32::from(token.opens()) - i32::from(token.closes());
        let next = tokens.get(index + 1);
        let is_last = depth == 0 && next.is_none();
        if token.text == "," && (is_last || tokens[index - 1].text == ",") || token.text == "." && is_last {
            let fix = Fix::replace(format!("Remove the {}", token.text), token.span, "");
            let message = format!("This `{}` is one too many.", token.text);
            guesses.push(guess(
                message,
                "A setting ends with its value, and one comma separates two items.",
                token.span,
                fix,
            ));
        }
        let Some(next) = next else { continue };
        let ends_value = token.class != Class::Mark || token.closes();
        let starts_setting =
            next.class == Class::Name && tokens.get(index + 2).is_some_and(|after| after.text == "=");
        if depth == 0 && starts_setting && (ends_value || token.text == ",") {
            let start = if ends_value { token.span.end } else { token.span.start };
            let fix = Fix::replace("Start a new line", Span { start, end: next.span.start }, "\n");
            let message = format!("`{}` starts a second setting on this line.", brief(next.text));
            guesses.push(guess(message, "Give each setting its own line.", next.span, fix));
        } else if depth > 0 && (ends_value && next.class != Class::Mark || token.closes() && next.opens()) {
            let fix = Fix::replace("Add a comma", point(token.span.end), ",");
            let message = format!("A comma is missing before `{}`.", brief(written(text, next.span)));
            guesses.push(guess(message, "Commas separate the items between brackets.", next.span, fix));
        }
    }
    guesses
}

/// `20%` and `read_csv(iris.csv)`
fn values(text: &str, tokens: &[Token]) -> Vec<Diagnostic> {
    let mut guesses = Vec::new();
    for (index, pair) in tokens.windows(2).enumerate() {
        let rest = &tokens[index + 2..];
        let length = rest.iter().position(|token| matches!(token.text, "," | ")")).unwrap_or(rest.len());
        if let (Ok(number), "%", 0) = (pair[0].text.parse::<f64>(), pair[1].text, length) {
            // Moving the point is exact, where dividing by 100 is not.
            let Ok(share) = format!("{number}e-2").parse::<f64>() else { continue };
            let span = across(pair[0].span, pair[1].span);
            let fix = Fix::replace(format!("Change to {share}"), span, share.to_string());
            guesses.push(guess(
                "Python has no per cent sign.".into(),
                "Write a share, from 0 to 1.",
                span,
                fix,
            ));
        }
        let is_bare =
            rest[..length].iter().all(|token| !matches!(token.class, Class::Text { .. }) && !token.opens());
        if pair[0].text.starts_with("read_") && pair[1].text == "(" && length > 1 && is_bare {
            let span = across(rest[0].span, rest[length - 1].span);
            let fix = Fix::replace("Add quotes", span, quoted(written(text, span)));
            let message = format!("The file's name, {}, is not in quotes.", brief(written(text, span)));
            guesses.push(guess(message, "Text goes in quotes.", span, fix));
        }
    }
    guesses
}
