//! Picks the lines of `script.py.in` that a script needs, and fills in their blanks.
//!
//! Lines between `#if a !b` and its `#else` or `#end` are kept when `a` is flagged and `b` is not.
//! `${name}` is a blank. What fills one is never searched for more, so the reader's text cannot make any.

use super::imports;

const TEMPLATE: &str = include_str!("script.py.in");

#[derive(Default)]
pub struct Script {
    flags: Vec<&'static str>,
    values: Vec<(&'static str, String)>,
}

impl Script {
    /// A flag that is on stays on.
    pub fn flag(&mut self, name: &'static str, is_on: bool) {
        if is_on {
            self.flags.push(name);
        }
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }

    pub fn set(&mut self, name: &'static str, value: &str) {
        self.values.push((name, value.into()));
    }

    pub fn finish(mut self) -> String {
        self.set("imports", &imports::needed_by(&self.text()));
        self.text()
    }

    fn text(&self) -> String {
        let holds = |term: &str| self.has(term.trim_start_matches('!')) != term.starts_with('!');
        let (mut text, mut conditions) = (String::new(), Vec::new());
        for line in TEMPLATE.lines() {
            if let Some(terms) = line.strip_prefix("#if ") {
                conditions.push(terms.split(' ').all(holds));
            } else if line == "#else" {
                let held = conditions.pop();
                conditions.push(held == Some(false));
            } else if line == "#end" {
                conditions.pop();
            } else if !conditions.contains(&false) {
                let filled = self.filled(line);
                if line.is_empty() || !filled.trim().is_empty() {
                    text += &filled;
                    text.push('\n');
                }
            }
        }
        text
    }

    /// A value of several lines takes on the line's indent.
    fn filled(&self, line: &str) -> String {
        let new_line = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
        let mut parts = line.split("${");
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for (name, rest) in parts.filter_map(|part| part.split_once('}')) {
            if let Some((_, value)) = self.values.iter().find(|(known, _)| *known == name) {
                filled += &value.replace('\n', &new_line);
            }
            filled += rest;
        }
        filled
    }
}
