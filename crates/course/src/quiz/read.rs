//! From a `quiz` fence to a question. Finds every mistake that needs no run.

use super::facts::needs_training;
use super::formula::Formula;
use super::number::WrittenNumber;
use super::problem::{Excerpt, Problem};
use super::question::{Goal, NumberRule, Question, QuestionKind, Tolerance, WrittenOption, digest};
use super::scope::{Scope, placeholders};
use super::sections::{Section, SectionKind, sections};
use super::variables::Variables;
use super::warnings;
use foldlab::diagnostic::quoted;
use foldlab::limits;
use itertools::{Itertools, chain};
use std::collections::BTreeSet;

/// Gives the settings of the lesson's fence of this name, or without one, of the fence above the question.
pub type Playgrounds<'a> = &'a dyn Fn(Option<&str>) -> Option<Excerpt>;

impl Question {
    /// `earlier` are the lesson's questions so far, whose ids are taken.
    pub(crate) fn read(
        body: &Excerpt,
        predict: bool,
        playgrounds: Playgrounds,
        earlier: &[Self],
    ) -> Result<Self, Problem> {
        let parts = Parts(sections(body));
        let mut variables = Variables::default();
        for section in parts.all("vary") {
            variables.add(section.head).map_err(|message| Problem::new(section.line, message))?;
        }
        let names = variables.names();
        let mut question = Self {
            id: String::new(),
            line: body.line - 1,
            kind: QuestionKind::Choice,
            predict,
            points: parts.points()?,
            source: String::new(),
            warnings: warnings::in_question(&parts.0),
            prompt: parts.texts(true).collect(),
            settings: parts.settings(playgrounds)?,
            options: parts.options(&names)?,
            answer: parts.answer(&names)?,
            goals: parts.all("goal").map(|section| goal(section, &names)).try_collect()?,
            solution: parts.one("solution")?.map(Section::whole),
            explanation: parts.explanation(),
            trains: false,
            variables,
        };
        question.kind = question.kind_by_key()?;
        question.id = parts.id(&question, earlier)?;
        question.find_settings(playgrounds)?;
        question.source = question.alone(body, &parts);
        Ok(question)
    }

    fn kind_by_key(&self) -> Result<QuestionKind, Problem> {
        let is_ticked = self.options.iter().any(|option| !matches!(option.is_right, Formula::Number(0.0)));
        let mistake = match (self.options.len(), self.answer.is_some(), !self.goals.is_empty()) {
            _ if self.prompt.is_empty() => "This quiz asks nothing. Start it with the question.".into(),
            (0, true, false) => return Ok(QuestionKind::Number),
            (0, false, true) => return Ok(QuestionKind::Fix),
            (0, false, false) => "This question has no key. Give it options such as - [x] and - [ ], an answer: line or a goal: line.".into(),
            (_, false, false) if !is_ticked => "This question has no key. Mark the right option with - [x].".into(),
            (1, false, false) => "This question has only one option. Add a wrong one with - [ ].".into(),
            (..=limits::OPTIONS, false, false) => return Ok(QuestionKind::Choice),
            (count, false, false) => format!("This question has {count} options, and the limit is {}.", limits::OPTIONS),
            _ => "This question has two kinds of key. Keep the options, the answer: or the goal:.".into(),
        };
        Err(Problem::new(self.line, mistake))
    }

    /// Checks every `{{...}}`, and takes the fence above where something is measured on settings.
    fn find_settings(&mut self, playgrounds: Playgrounds) -> Result<(), Problem> {
        let names = self.variables.names();
        let filled = |excerpt: &Excerpt| -> Result<Vec<Formula>, Problem> {
            let mut formulas = Vec::new();
            for (text, line) in excerpt.text.lines().zip(excerpt.line..) {
                for (_, inside) in placeholders(text) {
                    formulas.push(Scope::formula(inside, line, &names)?);
                }
            }
            Ok(formulas)
        };
        let texts = chain!(self.prose(), &self.settings, &self.solution);
        let in_texts: Vec<Formula> = texts.map(filled).flatten_ok().try_collect()?;
        let formulas = chain!(
            &in_texts,
            self.options.iter().map(|option| &option.is_right),
            self.answer.iter().map(|answer| &answer.key),
            self.answer.iter().flat_map(|answer| &answer.tolerance).map(|tolerance| &tolerance.size),
            self.goals.iter().map(|goal| &goal.condition),
        );
        let quantities = formulas.flat_map(Formula::names).filter(|name| !names.contains(name)).collect_vec();
        let needs_settings = self.predict || self.kind == QuestionKind::Fix || !quantities.is_empty();
        self.trains = quantities.into_iter().any(needs_training);
        if needs_settings && self.settings.is_none() {
            let message = "This question needs settings. Indent them under a settings: line, or put a foldlab fence above it.";
            self.settings = Some(playgrounds(None).ok_or_else(|| Problem::new(self.line, message))?);
        }
        Ok(())
    }

    /// Its fence, with the id and the settings that the lesson around it gave.
    fn alone(&self, body: &Excerpt, parts: &Parts) -> String {
        let is_borrowed = parts.all("settings").all(|section| name_in(section).is_some());
        let settings = self.settings.iter().filter(|_| is_borrowed);
        let settings = settings
            .map(|settings| format!("settings:\n  {}\n", settings.text.trim_end().replace('\n', "\n  ")));
        let replaced = chain!(parts.all("id"), parts.all("settings").filter(|_| is_borrowed));
        let replaced = replaced.map(|section| section.line).collect::<BTreeSet<_>>();
        let id = format!("id: {}", self.id);
        // An id line takes the place of each, so that the lines around it do not join.
        let lines = body.text.lines().zip(body.line..);
        let lines = lines.map(|(text, line)| if replaced.contains(&line) { &id } else { text }).join("\n");
        let inside = format!("{}{id}\n{lines}", settings.format(""));
        let longest = inside.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
        let marks = "`".repeat(longest.max(2) + 1);
        format!("{marks}quiz{}\n{inside}\n{marks}\n", if self.predict { " predict" } else { "" })
    }
}

struct Parts<'a>(Vec<Section<'a>>);

impl<'a> Parts<'a> {
    fn all(&self, word: &'static str) -> impl Iterator<Item = &Section<'a>> {
        self.0.iter().filter(move |section| section.kind == SectionKind::Line(word))
    }

    /// A line may be repeated, but not contradicted.
    fn one(&self, word: &'static str) -> Result<Option<&Section<'a>>, Problem> {
        let first = self.all(word).next();
        let text = first.map(|first| first.whole().text);
        match self.all(word).find(|section| Some(section.whole().text) != text) {
            Some(second) => Err(Problem::new(
                second.line,
                format!("A question has one {word}: line. Give each question its own fence."),
            )),
            None => Ok(first),
        }
    }

    /// The free text above the first option, or else below it.
    fn texts(&self, is_above: bool) -> impl Iterator<Item = Excerpt> {
        let first_option = self.0.iter().position(|section| matches!(section.kind, SectionKind::Option(_)));
        let (above, below) = self.0.split_at(first_option.unwrap_or(self.0.len()));
        if is_above { above } else { below }
            .iter()
            .filter(|section| section.kind == SectionKind::Text)
            .map(Section::body)
    }

    fn explanation(&self) -> Vec<Excerpt> {
        let excerpts = chain!(
            self.all("answer").map(Section::feedback),
            self.all("explain").map(Section::whole),
            self.texts(false)
        );
        excerpts.filter(|excerpt| !excerpt.is_blank()).collect()
    }

    fn points(&self) -> Result<u32, Problem> {
        let Some(section) = self.one("points")? else { return Ok(1) };
        section.head.parse().ok().filter(|points| (1..=limits::POINTS as u32).contains(points)).ok_or_else(
            || {
                let message = format!(
                    "Points are a whole number from 1 to {}, not {}.",
                    limits::POINTS,
                    quoted(section.head)
                );
                Problem::new(section.line, message)
            },
        )
    }

    fn settings(&self, playgrounds: Playgrounds) -> Result<Option<Excerpt>, Problem> {
        let Some(section) = self.one("settings")? else { return Ok(None) };
        let Some(name) = name_in(section) else { return Ok(Some(section.whole())) };
        let missing = || Problem::new(section.line, format!("No foldlab fence has name={name}."));
        playgrounds(Some(name)).ok_or_else(missing).map(Some)
    }

    fn options(&self, variables: &[&str]) -> Result<Vec<WrittenOption>, Problem> {
        let mut options = Vec::new();
        for (above, section) in self.0.iter().tuple_windows() {
            let SectionKind::Option(tick) = section.kind else { continue };
            if above.kind == SectionKind::Text && !options.is_empty() {
                let message = "Text stands between two options. Indent it to make it feedback, or give each question its own fence.";
                return Err(above.body().problem(message));
            }
            if section.head.is_empty() {
                return Err(Problem::new(section.line, "This option has no text."));
            }
            let is_right = match tick.strip_prefix("if ") {
                Some(condition) => formula(condition, section.line, variables)?,
                None => Formula::Number(if tick.is_empty() { 0.0 } else { 1.0 }),
            };
            options.push(WrittenOption {
                label: Excerpt::new(section.line, section.head),
                is_right,
                feedback: section.feedback(),
            });
        }
        Ok(options)
    }

    fn answer(&self, variables: &[&str]) -> Result<Option<NumberRule>, Problem> {
        let Some(&Section { line, head, .. }) = self.one("answer")? else { return Ok(None) };
        let cut = ["±", "+/-", "+-"].into_iter().find_map(|sign| head.split_once(sign));
        let (key, tolerance) = match (cut, self.one("tolerance")?) {
            (Some((key, tolerance)), _) => (key, Some((tolerance, line))),
            (None, section) => (head, section.map(|section| (section.head, section.line))),
        };
        let (key, has_sign) = without_sign(key);
        let tolerance = tolerance.map(|(text, line)| {
            let (size, is_percent) = without_sign(text);
            let size = match formula(size, line, variables)? {
                // Beside 90%, a bare 0.02 is a share, and a bare 2 is in points.
                Formula::Number(points) if points >= 0.5 => Formula::Number(points),
                share if has_sign && !is_percent => {
                    Formula::Apply("*".into(), vec![share, Formula::Number(100.0)])
                }
                size => size,
            };
            // In 90% ± 2%, both are shares of the same whole.
            Ok(Tolerance { size, is_percent: is_percent && !has_sign })
        });
        let key = formula(key, line, variables)?;
        Ok(Some(NumberRule { line, key, has_sign, tolerance: tolerance.transpose()? }))
    }

    fn id(&self, question: &Question, earlier: &[Question]) -> Result<String, Problem> {
        let is_free = |id: &str| earlier.iter().all(|other| other.id != id);
        if let Some(&Section { line, head: id, .. }) = self.one("id")? {
            let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
            return match id.len() {
                1..=40 if is_plain && is_free(id) => Ok(id.into()),
                1..=40 if is_plain => {
                    Err(Problem::new(line, format!("Another question already has the id {id}.")))
                }
                _ => Err(Problem::new(
                    line,
                    format!("An id is up to 40 plain letters, digits and dashes, not {}.", quoted(id)),
                )),
            };
        }
        let wording = chain!(&question.prompt, question.options.iter().map(|option| &option.label));
        let wording =
            chain!(wording.map(|excerpt| &excerpt.text[..]), self.all("vary").map(|section| section.head));
        let mut id = format!("{:08x}", digest(&wording.flat_map(str::split_whitespace).join(" ")));
        while !is_free(&id) {
            id = format!("{:08x}", digest(&id));
        }
        Ok(id)
    }
}

/// The fence that a `settings:` line names, where it holds no settings itself.
fn name_in<'a>(section: &Section<'a>) -> Option<&'a str> {
    Some(section.head).filter(|head| !head.is_empty() && !head.contains('=') && section.body().is_blank())
}

/// The text less a per cent sign at its end, and whether it had one.
fn without_sign(text: &str) -> (&str, bool) {
    text.trim_end().strip_suffix('%').map_or((text, false), |rest| (rest, true))
}

/// Braces are not needed where all is formula, and do no harm.
fn formula(text: &str, line: usize, variables: &[&str]) -> Result<Formula, Problem> {
    match WrittenNumber::read(text) {
        Some(number) => Ok(Formula::Number(number.value)),
        None => Scope::formula(&text.replace("{{", "(").replace("}}", ")"), line, variables),
    }
}

fn goal(section: &Section, variables: &[&str]) -> Result<Goal, Problem> {
    let condition = formula(section.head, section.line, variables)?;
    Ok(Goal { written: Excerpt::new(section.line, section.head), condition, feedback: section.feedback() })
}
