//! A whole pasted script gets one message, whose fix is the nearest thing to it that runs here.

use super::check::check;
use super::edit::{apply, without};
use super::eval::{Program, Value};
use super::stray::added_layers;
use super::syntax::{Body, Class, Statement, Token, across, statements};
use super::table::{self, Role};
use super::unused::meant_setting;
use crate::data::Source;
use crate::diagnostic::{Diagnostic, Fix, Span};

const BLOCKS: &[&str] = &["for", "while", "def", "class", "with", "if", "try"];
const RUNNERS: &[&str] = &["cross_val_score", "cross_validate", "cross_val_predict", "GridSearchCV"];

/// Settings that make sense on any data.
const PORTABLE: &[&str] = &["cv", "optimizer", "epochs", "batch_size", "seed"];

struct Example {
    /// Words in a script that call for it.
    clues: &'static [&'static str],
    /// Whether a script with such a clue has the same inputs, so that its own network fits.
    same_inputs: bool,
    text: &'static str,
}

#[rustfmt::skip]
const EXAMPLES: &[Example] = &[
    Example { clues: &["mnist"], same_inputs: true, text: "data = mnist()\n\
        model = nn.Sequential(nn.Linear(784, 128), nn.ReLU(), nn.Linear(128, 10))\n\
        optimizer = Adam(lr=0.001)\nepochs = 5\n" },
    Example { clues: &["iris"], same_inputs: true, text: "data = read_csv(\"iris.csv\")\ntarget = \"species\"\n\
        model = nn.Sequential(nn.Linear(4, 16), nn.ReLU(), nn.Linear(16, 3))\n" },
    Example { clues: &["titanic"], same_inputs: false, text: "data = read_csv(\"titanic.csv\")\n\
        features = [category(\"Pclass\"), \"Sex\", \"Age\", \"Fare\"]\ntarget = \"Survived\"\n\
        model = nn.Sequential(nn.LazyLinear(16), nn.ReLU(), nn.Linear(16, 1))\n" },
    Example { clues: &["load_diabetes", "regressor", "linearregression", "mseloss", "mean_squared"], same_inputs: false,
        text: "data = read_csv(\"diabetes.csv\")\ntarget = \"progression\"\n\
        model = nn.Sequential(nn.LazyLinear(16), nn.ReLU(), nn.Linear(16, 1))\n" },
    Example { clues: &[""], same_inputs: false, text: "data = blobs()\n\
        model = nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(16, 3))\n" },
];

/// The one mistake, if the text is a script.
pub fn pasted_script(text: &str) -> Option<Diagnostic> {
    let statements = statements(text);
    let span = giveaway(&statements)?;
    let settings = without_loops(text, &statements).unwrap_or_else(|| nearest_example(text, &statements));
    let whole = Span { start: 0, end: text.len() };
    Some(
        Diagnostic::new("This looks like a whole Python script, and foldlab needs only its settings.")
            .hint("The loop over the folds is what Run does. The nearest example keeps the settings that the script spells out.")
            .at(span)
            .fix(Fix::replace("Use the nearest example", whole, settings)),
    )
}

/// A loop or other block, a call that runs the whole cross-validation, or imports with several lines of plain code.
fn giveaway(statements: &[Statement]) -> Option<Span> {
    let code: Vec<&Statement> = statements.iter().filter(|line| matches!(line.body, Body::Other)).collect();
    let starting = |words: &[&str]| {
        let is_block = |line: &&&Statement| {
            words.contains(&line.tokens[0].text) && line.tokens.iter().any(|token| token.text == ":")
        };
        code.iter().find(is_block).map(|line| line.span())
    };
    let lines = statements.iter().filter(|line| !matches!(line.body, Body::Ignored));
    let runner = lines.flat_map(|line| &line.tokens).find(|token| RUNNERS.contains(&token.text));
    let has_imports = statements.iter().any(|line| matches!(line.tokens[0].text, "import" | "from"));
    let plain = code.first().filter(|_| has_imports && code.len() >= 3).map(|line| line.span());
    starting(&["for"]).or(runner.map(|token| token.span)).or_else(|| starting(BLOCKS)).or(plain)
}

/// The reader's own text, where it is sound once the code and its blocks are gone.
fn without_loops(text: &str, statements: &[Statement]) -> Option<String> {
    let mut margin = None;
    let is_code = |statement: &&Statement| {
        let before = &text[..statement.span().start];
        let indent = before.len() - before.trim_end_matches([' ', '\t', '\u{a0}']).len();
        let is_nested = !before.trim_end().ends_with(';') && indent > *margin.get_or_insert(indent);
        is_nested || matches!(statement.body, Body::Other)
    };
    Some(without(text, statements.iter().filter(is_code))).filter(|kept| check(kept).is_ok())
}

fn nearest_example(text: &str, statements: &[Statement]) -> String {
    let listed = added_layers(text, statements)
        .and_then(|mistake| mistake.fixes.into_iter().next())
        .map(|fix| apply(text, &fix));
    let found = spelled_out(listed.as_deref().unwrap_or(text));
    let adopt = |settings: String, wanted: &dyn Fn(&str) -> bool| {
        found.iter().filter(|(name, _)| wanted(name)).fold(settings, |settings, (name, source)| {
            let tried = apply(&settings, &Fix::set("", name, source));
            // A group splitter needs the script's own groups.
            let lacks_groups = *name == "cv" && source.contains("Group") && !settings.contains("groups = ");
            if !lacks_groups && check(&tried).is_ok() { tried } else { settings }
        })
    };
    let own = adopt(String::new(), &|_| true);
    let can_train = check(&own).is_ok_and(|settings| {
        settings.data.target.is_some()
            || matches!(settings.data.source.value, Source::Blobs(_) | Source::Mnist { .. })
    });
    if can_train {
        let model = "nn.Sequential(nn.LazyLinear(16), nn.ReLU(), nn.LazyLinear(1))";
        let advice = format!(
            "# To train, add a network with an output for each class, or one for a number:\n# model = {model}\n"
        );
        return if own.contains("\nmodel = ") { own } else { own + &advice };
    }
    let words = text.to_lowercase();
    let example = EXAMPLES.iter().find(|example| example.clues.iter().any(|clue| words.contains(clue)));
    example.map_or(own, |example| {
        adopt(example.text.into(), &|name| PORTABLE.contains(&name) || name == "model" && example.same_inputs)
    })
}

/// For each setting, in the table's order, the last few values that the script gives it.
fn spelled_out(text: &str) -> Vec<(&'static str, String)> {
    // What a script passes to its calls becomes variables too, so that one evaluation serves both.
    let passed: Vec<(&str, Span)> =
        statements(text).iter().flat_map(|line| passed_values(&line.tokens)).take(32).collect();
    let lines = passed
        .iter()
        .enumerate()
        .map(|(index, (_, span))| format!("\n_{index} = {}", &text[span.start..span.end]));
    let extended = lines.fold(text.to_owned(), |text, line| text + &line);
    let statements = statements(&extended);
    let program = Program::new(&statements);
    let mut found = Vec::new();
    for variable in statements.iter().filter_map(Statement::name) {
        let Some(value) = program.value(variable).filter(|value| value.size < 1000) else { continue };
        let index = variable.strip_prefix('_').and_then(|index| index.parse::<usize>().ok());
        let name = index.and_then(|index| passed.get(index)).map_or(variable, |(name, _)| name);
        found.extend(meant_setting(name, Some(&value)).map(|setting| (setting.name, value)));
    }
    let source = |(name, value): &(&'static str, Value)| match (*name, value.to_string()) {
        ("cv", k) if value.call(Role::Splitter).is_none() => {
            (*name, format!("KFold(n_splits={k}, shuffle=True)"))
        }
        pair => pair,
    };
    let latest = |setting: &table::Slot| {
        let values: Vec<_> = found.iter().filter(|(name, _)| *name == setting.name).collect();
        values[values.len().saturating_sub(3)..].iter().map(|&pair| source(pair)).collect::<Vec<_>>()
    };
    table::SETTINGS.iter().flat_map(latest).collect()
}

/// `fit(..., epochs=5)`, `cross_val_score(..., cv=10)` and `for epoch in range(40)`.
fn passed_values<'t>(tokens: &'t [Token]) -> impl Iterator<Item = (&'static str, Span)> + 't {
    tokens.windows(4).enumerate().filter_map(|(index, window)| {
        let (name, skipped) = match [0, 1, 2, 3].map(|at| window[at].text) {
            ["(" | ",", name, "=", _] => {
                (*PORTABLE.iter().chain(&["scoring"]).find(|&&known| known == name)?, 3)
            }
            ["epoch", "in", "range", "("] => ("epochs", 4),
            ["manual_seed", "(", _, ")"] if window[2].class != Class::Mark => ("seed", 2),
            _ => return None,
        };
        let mut depth = 0;
        let rest = &tokens[index + skipped..tokens.len().min(index + 64)];
        let length = rest.iter().position(|token| {
            depth += i32::from(token.opens()) - i32::from(token.closes());
            depth < 0 || depth == 0 && token.text == ","
        });
        // `range(1, n + 1)` does not start with the count.
        let length = length.filter(|&length| skipped == 3 || rest[length].closes());
        Some((name, across(rest.first()?.span, rest[..length?].last()?.span)))
    })
}
