//! The elements that fences become. What is inside each is what a reader without JavaScript sees.

use super::fences::Kind;
use crate::data::Files;
use crate::experiment::Plan;
use crate::lang;
use crate::quiz::prose::escape;
use crate::quiz::{Asked, Exercise, Prose, Question, QuestionKind};
use itertools::Itertools;

pub fn element(kind: &Kind, body: &str) -> String {
    let settings = escape(body);
    match kind {
        Kind::Playground { attributes, .. } => {
            let attributes =
                attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).join("");
            format!("<fold-lab{attributes}>{settings}</fold-lab>\n")
        }
        Kind::Rotation => format!("<fold-rotation>{settings}</fold-rotation>\n"),
        Kind::Exercise => format!("<fold-exercise>{}</fold-exercise>\n", first_exercise()),
        Kind::Steps => format!("<figure class=\"recipe\">{}</figure>\n", Prose::new(body).html),
        _ => String::new(),
    }
}

/// The question that `<fold-exercise>` starts with.
fn first_exercise() -> String {
    let plan = lang::parse("data = range(30)\ncv = KFold(n_splits=5)")
        .ok()
        .and_then(|settings| Plan::new(settings, &Files::default()).ok());
    let exercise = plan.iter().map(Exercise::new);
    exercise
        .map(|exercise| {
            as_text(
                &escape(&exercise.question),
                None,
                exercise.options.iter().map(|option| escape(&option.label)),
            )
        })
        .join("")
}

pub fn question(question: &Question, number: usize, asked: &Asked) -> String {
    let kind = match question.kind {
        QuestionKind::Choice => "choice",
        QuestionKind::Number => "number",
        QuestionKind::Fix => "fix",
    };
    format!(
        "<fold-question data-id=\"{}\" data-kind=\"{kind}\" data-number=\"{number}\" data-points=\"{}\" data-variants=\"{}\" data-source=\"{}\"{}>{}</fold-question>\n",
        question.id,
        question.points,
        question.variants(),
        escape(&question.source),
        if question.predict { " data-predict" } else { "" },
        as_text(
            &asked.prompt.html,
            asked.settings.as_deref(),
            asked.options.iter().map(|option| option.label.html.clone())
        ),
    )
}

fn as_text(prompt: &str, settings: Option<&str>, options: impl Iterator<Item = String>) -> String {
    let settings = settings
        .map(|text| format!("<pre class=\"settings\"><code>{}</code></pre>", escape(text.trim_end())));
    let options =
        Some(options.map(|label| format!("<li>{label}</li>")).join("")).filter(|items| !items.is_empty());
    let options = options.map(|items| format!("<ul class=\"options\">{items}</ul>"));
    format!(
        "<div class=\"prompt\">{prompt}</div>{}{}",
        settings.unwrap_or_default(),
        options.unwrap_or_default()
    )
}
