//! Turns one expression into another by the smallest changes, so that variables, comments and layout stay.

use super::eval::{Kind, Program, default, implied};
use super::syntax::{
    Argument, Body, Expr, Form, Statement, across, line_start, next_line, point, statements,
};
use super::table::{self, Function, Role};
use super::usage::mentions;
use crate::diagnostic::Span;
use itertools::Itertools;
use std::mem::discriminant;

pub type Changes = Vec<(Span, String)>;

/// What becomes of an argument that the new call does not give.
#[derive(Clone, Copy, PartialEq)]
pub enum Others {
    Keep,
    Remove,
}

/// The changes that turn `old`, a part of statement `index`, into `source`.
pub fn amend(
    text: &str,
    all: &[Statement],
    index: usize,
    old: &Expr,
    source: &str,
    others: Others,
) -> Changes {
    let new_text = format!("new = {source}");
    let new = statements(&new_text);
    let [Statement { body: Body::Assignment(Ok(new)), .. }] = &new[..] else {
        return vec![(old.span, source.into())];
    };
    let program = Program::new(&all[..index]).reading(all);
    Amender { text, all, variables_left: 8, program, new_text: &new_text, others }.changes(old, new)
}

/// What goes when an item leaves its brackets: its comma too, and its line if it has one to itself.
pub fn item_extent(text: &str, item: Span) -> Span {
    let before = text[..item.start].trim_end_matches([' ', '\t']);
    let after = text[item.end..].trim_start_matches([' ', '\t']);
    let after_comma = after.strip_prefix(',').map(|rest| rest.trim_start_matches([' ', '\t']));
    let starts_line = before.len() == line_start(text, item.start);
    match after_comma {
        _ if starts_line && after_comma.unwrap_or(after).starts_with(['\n', '\r', '#']) => {
            Span { start: before.len(), end: next_line(text, item.end) }
        }
        Some(rest) if rest.starts_with(['\n', '\r', '#']) => {
            Span { start: before.len(), end: text.len() - after.len() + 1 }
        }
        Some(rest) => Span { end: text.len() - rest.len(), ..item },
        None => Span { start: before.strip_suffix(',').map_or(item.start, str::len), ..item },
    }
}

struct Amender<'s, 'a> {
    text: &'a str,
    all: &'s [Statement<'a>],
    /// A chain of variables may be as long as the text, so only a few are followed.
    variables_left: usize,
    program: Program<'s, 'a>,
    new_text: &'s str,
    others: Others,
}

impl<'s, 'a> Amender<'s, 'a> {
    fn source(&self, new: Span) -> &'s str {
        &self.new_text[new.start..new.end]
    }

    fn is_same(&mut self, old: &Expr<'a>, source: &str) -> bool {
        self.program.evaluate(old).zip(default(source)).is_some_and(|(old, new)| old.means_the_same(&new))
    }

    fn changes(&mut self, old: &Expr<'a>, new: &Expr) -> Changes {
        let source = self.source(new.span);
        if self.is_same(old, source) {
            return Vec::new();
        }
        let smaller = match (&old.form, &new.form) {
            (_, Form::Name("None")) => None,
            (Form::Name(name), _) => {
                let fits = |value: &&Expr| discriminant(&value.form) == discriminant(&new.form);
                self.private_value(name).filter(fits).map(|value| self.changes(value, new))
            }
            // The table in `df["age"].values` may be the data.
            (Form::Index(_, inner) | Form::Attribute(inner, _), _)
                if self.program.evaluate(old).is_some() =>
            {
                Some(self.changes(inner, new))
            }
            (Form::List(items), Form::List(new)) if self.text[old.span.start..].starts_with('[') => {
                self.list(items, new)
            }
            (Form::Call(callee, old), Form::Call(_, arguments)) => self.call(callee, old, source, arguments),
            _ => None,
        };
        smaller.unwrap_or_else(|| vec![(old.span, source.into())])
    }

    /// The value of a variable that is set once and read nowhere else, so that changing it changes nothing more.
    fn private_value(&mut self, name: &str) -> Option<&'s Expr<'a>> {
        self.all.iter().flat_map(mentions).filter(|token| token.text == name).exactly_one().ok()?;
        let line = self.all.iter().positions(|line| line.name() == Some(name)).exactly_one().ok()?;
        let Body::Assignment(Ok(value)) = &self.all[line].body else { return None };
        self.variables_left = self.variables_left.checked_sub(1)?;
        table::setting(name).is_none().then_some(value)
    }

    /// `None` unless `new` is `old` less some items.
    fn list(&mut self, old: &[Expr<'a>], new: &[Expr]) -> Option<Changes> {
        let mut wanted = new.iter().map(|item| &self.new_text[item.span.start..item.span.end]).peekable();
        let items: Vec<_> = old
            .iter()
            .map(|item| (item.span, wanted.next_if(|new| self.is_same(item, new)).is_some()))
            .collect();
        (wanted.peek().is_none() && !new.is_empty()).then(|| self.removals(&items))
    }

    fn call(
        &mut self,
        callee: &Expr,
        old: &[Argument<'a>],
        source: &str,
        new: &[Argument],
    ) -> Option<Changes> {
        let (before, after) = (self.program.function(callee)?, function_of(source)?);
        let mut changes = Changes::new();
        if !std::ptr::eq(before, after) {
            if before.role != after.role || !matches!(after.role, Role::Splitter | Role::Layer) {
                return None;
            }
            let name = Span { start: callee.span.end - before.name().len(), ..callee.span };
            changes.push((name, after.name().into()));
        }
        let mut wanted: Vec<_> = named(after, new)?.filter_map(|(name, new)| Some((name?, new))).collect();
        let mut items = Vec::new();
        let mut places = after.parameters.iter();
        for (name, argument) in named(before, old)? {
            let slot = name.and_then(|name| after.parameter(name));
            let given = wanted.iter().position(|(new, _)| Some(*new) == name).map(|at| wanted.remove(at).1);
            let stays = match (slot, given) {
                (_, Some(given)) => {
                    changes.extend(self.changes(&argument.value, &given.value));
                    true
                }
                (Some(slot), None) => {
                    self.others == Others::Keep || self.is_same(&argument.value, slot.default)
                }
                (None, None) => name.is_none(),
            };
            if stays && argument.keyword.is_none() && name.is_some() && Some(places.next()?.name) != name {
                return None;
            }
            items.push((argument.span, stays));
        }
        let (last, _) = items.iter().rfind(|(_, stays)| *stays)?;
        let added = wanted.iter().map(|(name, new)| format!(", {name}={}", self.source(new.value.span)));
        changes.push((point(last.end), added.collect()));
        changes.extend(self.removals(&items));
        Some(changes)
    }

    /// Each item comes with whether it stays.
    fn removals(&self, items: &[(Span, bool)]) -> Changes {
        let runs = items.chunk_by(|a, b| a.1 == b.1).filter(|run| !run[0].1);
        runs.map(|run| (item_extent(self.text, across(run[0].0, run[run.len() - 1].0)), String::new()))
            .collect()
    }
}

fn function_of(source: &str) -> Option<&'static Function> {
    match &default(source)?.kind {
        Kind::Call(call) => Some(call.function),
        _ => None,
    }
}

/// Each argument with its parameter's name. One that foldlab supplies by itself has none.
fn named<'t, 'a>(
    function: &'static Function,
    arguments: &'t [Argument<'a>],
) -> Option<impl Iterator<Item = (Option<&'static str>, &'t Argument<'a>)>> {
    let mut places = function.parameters.iter();
    let name = |argument: &'t Argument<'a>| match argument.keyword {
        _ if implied(function, argument).ok()?.is_some() => Some((None, argument)),
        _ if function.is_variadic() => None,
        Some(keyword) => Some((Some(function.parameter(keyword.text)?.name), argument)),
        None => Some((Some(places.next()?.name), argument)),
    };
    arguments.iter().map(name).collect::<Option<Vec<_>>>().map(Vec::into_iter)
}
