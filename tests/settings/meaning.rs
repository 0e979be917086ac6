//! What a valid text means.

use crate::{examples, mistakes, settings};
use foldlab::data::{Blobs, Fill, ReadOptions, Reading, Separator, Source};
use foldlab::diagnostic::Span;
use foldlab::neural::{Activation, Init, Layer, Optimizer, Rule};
use foldlab::plan::{CandidateSettings, DeviceWish};
use foldlab::settings::source;
use foldlab::split::{Size, Splitter};

fn recipe(lines: &str) -> CandidateSettings {
    settings(&format!("data = blobs()\n{lines}")).candidates.remove(0)
}

fn cv(source: &str) -> Splitter {
    settings(&format!("data = range(9)\ncv = {source}\nseed = 7")).cv.unwrap().value
}

fn parts(lines: &str) -> Vec<Layer> {
    recipe(lines).network().unwrap().value.iter().map(|part| part.value).collect()
}

/// All that a text means, without where it says it.
fn meaning(text: &str) -> String {
    let printed = format!("{:#?}", settings(text));
    printed.lines().filter(|line| !line.contains("start: ") && !line.contains("end: ")).collect()
}

#[test]
fn every_example_parses() {
    let candidates: Vec<usize> = examples().iter().map(|text| settings(text).candidates.len()).collect();
    assert!(candidates.contains(&1) && candidates.contains(&6));
}

#[test]
fn every_recorded_splitter_parses_and_reads_back() {
    for line in include_str!("../recorded/splits.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let splitter = cv(case["cv"].as_str().unwrap());
        assert_eq!(cv(&splitter.to_string()), splitter);
    }
}

#[test]
fn settings_have_their_defaults() {
    let settings = settings("data = blobs()");
    let centres = vec![vec![-2.0, 0.0], vec![2.0, 0.0], vec![0.0, 2.5]];
    let blobs = Blobs { per_class: 50, centres, std: 0.6, seed: 0, shuffle: true };
    assert_eq!(settings.data.source.value, Source::Blobs(blobs));
    assert_eq!((settings.seed, settings.device, settings.fresh_model.value), (0, DeviceWish::Auto, true));
    assert_eq!((settings.cv, settings.inner_cv, settings.scoring), (None, None, vec![]));
    let rule = Rule::Adam { betas: (0.9, 0.999), eps: 1e-8, decoupled: false };
    let optimizer = Optimizer { lr: 0.01, weight_decay: 0.0, rule };
    let label = String::new();
    let recipe = CandidateSettings {
        f_test: None,
        label,
        features: None,
        select: None,
        model: None,
        optimizer,
        epochs: 20,
        batch_size: Some(32),
        early_stopping: None,
    };
    assert_eq!(settings.candidates, [recipe]);
}

#[test]
fn splitters_take_scikit_learns_order_and_the_seed() {
    assert_eq!(cv("KFold()"), Splitter::KFold { n_splits: 5, shuffle: None });
    assert_eq!(cv("GroupKFold(3, shuffle=True)"), Splitter::GroupKFold { n_splits: 3, shuffle: Some(7) });
    assert_eq!(cv("KFold(3, True, 2**32 - 1)"), Splitter::KFold { n_splits: 3, shuffle: Some(u32::MAX) });
    assert_eq!(cv("RepeatedKFold()"), Splitter::RepeatedKFold { n_splits: 5, n_repeats: 10, seed: 7 });
    let (test_size, train_size) = (Some(Size::Count(7)), Some(Size::Share(0.3)));
    assert_eq!(
        cv("ShuffleSplit(test_size=7, train_size=0.3, random_state=0)"),
        Splitter::ShuffleSplit { n_splits: 10, test_size, train_size, seed: 0 }
    );
    assert_eq!(cv("GroupShuffleSplit()").n_splits(), Some(5));
    assert_eq!(
        cv("TimeSeriesSplit(2, 3, 4, 1)"),
        Splitter::TimeSeriesSplit { n_splits: 2, max_train_size: Some(3), test_size: Some(4), gap: 1 }
    );
}

#[test]
fn optimizers_take_pytorchs_order_and_defaults() {
    let optimizer = |source: &str| recipe(&format!("optimizer = {source}")).optimizer;
    let adam = |betas, eps, decoupled| Rule::Adam { betas, eps, decoupled };
    assert_eq!(
        optimizer("Adam()"),
        Optimizer { lr: 0.001, weight_decay: 0.0, rule: adam((0.9, 0.999), 1e-8, false) }
    );
    assert_eq!(
        optimizer("AdamW()"),
        Optimizer { lr: 0.001, weight_decay: 0.01, rule: adam((0.9, 0.999), 1e-8, true) }
    );
    assert_eq!(
        optimizer("Adam(model.parameters(), 0.1, (0.5, 0.6), 0.2, 0.3)"),
        Optimizer { lr: 0.1, weight_decay: 0.3, rule: adam((0.5, 0.6), 0.2, false) }
    );
    let rule = Rule::Sgd { momentum: 0.9, dampening: 0.2, nesterov: false };
    assert_eq!(optimizer("SGD(0.1, 0.9, 0.2, 0.3)"), Optimizer { lr: 0.1, weight_decay: 0.3, rule });
    assert_eq!((optimizer("'adam'").lr, optimizer("'SGD'").lr), (0.001, 0.01));
}

/// The values are those in the signatures of Keras 3.
#[test]
fn kerass_optimizers_take_kerass_order_and_defaults() {
    let optimizer = |source: &str| recipe(&format!("optimizer = {source}")).optimizer;
    let adam = |lr, betas, eps, weight_decay: f64| Optimizer {
        lr,
        weight_decay,
        rule: Rule::Adam { betas, eps, decoupled: weight_decay > 0.0 },
    };
    let sgd = |lr, momentum, nesterov| Optimizer {
        lr,
        weight_decay: 0.0,
        rule: Rule::Sgd { momentum, dampening: 0.0, nesterov },
    };
    let cases = [
        ("keras.optimizers.SGD()", sgd(0.01, 0.0, false)),
        ("'sgd'", sgd(0.01, 0.0, false)),
        ("optimizers.SGD(0.1, 0.9, True)", sgd(0.1, 0.9, true)),
        ("optimizers.SGD(nesterov=True)", sgd(0.01, 0.0, false)),
        ("tf.keras.optimizers.Adam()", adam(0.001, (0.9, 0.999), 1e-7, 0.0)),
        ("optimizers.Adam(0.1, 0.2, 0.3, 0.4, False, 0.5)", adam(0.1, (0.2, 0.3), 0.4, 0.5)),
        ("Adam(beta_1=0.5)", adam(0.001, (0.5, 0.999), 1e-7, 0.0)),
        ("'adamw'", adam(0.001, (0.9, 0.999), 1e-7, 0.004)),
        ("optimizers.AdamW(0.1, 0.2, 0.3, 0.4, 0.5)", adam(0.1, (0.3, 0.4), 0.5, 0.2)),
    ];
    for (source, expected) in cases {
        assert_eq!(optimizer(source), expected, "{source}");
    }
}

#[test]
fn a_bare_optimizer_belongs_to_the_library_that_the_text_uses() {
    let dense = "model = Sequential([Dense(3)])";
    let cases = [
        ("", "SGD()", 0.001),
        ("from tensorflow.keras.optimizers import Adam, SGD", "SGD()", 0.01),
        (dense, "SGD(momentum=0.9)", 0.01),
        (dense, "torch.optim.SGD()", 0.001),
        (dense, "SGD(model.parameters())", 0.001),
        (dense, "SGD(dampening=0)", 0.001),
        (&format!("from torch.optim import SGD\n{dense}"), "SGD()", 0.001),
    ];
    for (above, source, lr) in cases {
        assert_eq!(recipe(&format!("{above}\noptimizer = {source}")).optimizer.lr, lr, "{above} {source}");
    }
    let text = format!("{dense}\noptimizer = SGD()");
    let help = foldlab::settings::hover(&text, text.len() - 3).unwrap();
    assert!(help.signature.starts_with("keras.optimizers.SGD(learning_rate=0.01,"), "{help:?}");
}

#[test]
fn a_value_written_on_a_later_line_wins_over_an_unused_variable() {
    let cases = [
        ("k = 5\ncv = KFold(n_splits=10)", "`k` is not used: the run has n_splits=10."),
        ("k = 5\ncv = KFold()", "`k` is not used: the run has n_splits=5."),
        ("k = 5\nepochs = 1", "`k` is not used: the run has 5 folds."),
        ("k = 5\ncv = 10", "`k` is not used: the run has cv = 10."),
        ("lr = 0.1\noptimizer = Adam(0.5)", "`lr` is not used: the run has lr=0.5."),
        ("num_epochs = 5\nepochs = 9", "`num_epochs` is not used: the run has epochs = 9."),
        ("skf = StratifiedKFold()\ncv = KFold(3)", "`skf` is not used: the run has cv = KFold(3)."),
        ("k = 5\ncv = LeaveOneOut()", "`k` is not a setting and no setting uses it, so it has no effect."),
    ];
    for (lines, expected) in cases {
        let text = format!("data = blobs()\n{lines}");
        let [note] = &settings(&text).notes[..] else { panic!("{text}") };
        assert_eq!(note.message, expected);
        let tidied = foldlab::settings::apply(&text, note.fix.as_ref().unwrap());
        assert_eq!(tidied, format!("data = blobs()\n{}", lines.split_once('\n').unwrap().1));
    }
    let many: String = (0..100).map(|index| format!("v{index} = 1\n")).collect();
    assert!(mistakes(&format!("data = blobs()\n{many}epoch = 3"))[0].message.contains("`epoch`"));
}

/// The right-hand sides are Python's answers.
#[test]
fn arithmetic_is_pythons() {
    let whole = "[1 + 2 * 3, (1 + 2) * 3, -2 ** 2, 2 ** 3 ** 2, -7 // 2, 7 // -2, -7 % 3, 7 % -3, 10 - 3 - 2, 60_000, --1, 00]";
    let test_fold = vec![7, 9, -4, 512, -4, -4, 2, -2, 5, 60000, 1, 0];
    assert_eq!(cv(&format!("PredefinedSplit({whole})")), Splitter::PredefinedSplit { test_fold });
    let test_fold = vec![-1, -1, 0, 1, 0, 1];
    assert_eq!(
        cv("PredefinedSplit([-1] * 2 + 2 * [0, 1] + [5] * -1)"),
        Splitter::PredefinedSplit { test_fold }
    );
    let decimals =
        "[7 / 2, 2 ** -2, 1e-3, .5, 5., 1_0.2_5E+1, -7.5 // 2, -7.5 % 2, 1 // 0.1, 4 ** 0.5, −1.5]";
    let Some(Source::Blobs(blobs)) = source(&format!("data = blobs(centres=[{decimals}])")) else { panic!() };
    assert_eq!(blobs.centres, [[3.5, 0.25, 0.001, 0.5, 5.0, 102.5, -4.0, 0.5, 9.0, 2.0, -1.5]]);
}

#[test]
fn strings_are_pythons() {
    let cases = [
        (r#""a\tb\n\\ \"q\" \x41\u00e9\U0001F600\101\d""#, "a\tb\n\\ \"q\" Aé😀A\\d"),
        (r"r'C:\new'", r"C:\new"),
        (r#"'''it's "so"'''"#, "it's \"so\""),
        ("\"a “b” # c\u{a0}\"", "a “b” # c\u{a0}"),
        ("“Owner’s age”", "Owner’s age"),
        ("\"age”", "age"),
    ];
    for (literal, name) in cases {
        assert_eq!(
            settings(&format!("data = blobs()\ntarget = {literal}")).data.target.unwrap().value.name,
            name
        );
    }
}

#[test]
fn a_dictionary_is_a_value() {
    let found = mistakes("data = blobs()\ncode = -1\nepochs = {\n  'a': [code, 2],\n  0: {},\n}");
    assert_eq!(found[0].message, r#"`epochs` must be a whole number, not {"a": [-1, 2], 0: {}}."#);
    assert_eq!(
        mistakes("data = blobs()\nepochs = {1, 2}")[0].message,
        "Expected `:` and a value, but found `,`."
    );
}

#[test]
fn pasted_spellings_mean_the_same_as_plain_ones() {
    let plain = r#"
data = read_csv("iris.csv")
features = ["a", "b"]
target = "species"
select = SelectKBest(f_classif, 1)
cv = KFold(4)
model = nn.Sequential(nn.Linear(1, 3), nn.ReLU(), nn.Linear(3, 3), nn.Softmax())
optimizer = SGD(lr=0.1)
device = "cpu"
"#;
    let pasted = r#"
"""A docstring."""
%matplotlib inline
import torch, pandas as pd
from sklearn.model_selection import (
    KFold,
)
df = pd.read_csv("iris.csv")
data = df
features = df[["a", "b"]].values; target = df["species"]
select = SelectKBest(f_classif, k=1)
k = 3
k = k + \
    1
cv = sklearn.model_selection.KFold(n_splits=k)
device = "cpu"
layers = [torch.nn.Linear(in_features=1, out_features=3, bias=True), nn.ReLU(inplace=True)]
model = torch.nn.Sequential(
    *layers,  # the hidden layer
    nn.Linear(3, 3),
    nn.Softmax(dim=1),
).to(device)
optimizer = torch.optim.SGD(model.parameters(), learning_rate=0.1)
"#;
    let expected = meaning(plain);
    assert_eq!(meaning(pasted), expected);
    assert_eq!(meaning(&pasted.replace("data = df\n", "")), expected);
    let from_a_phone =
        plain.replace("(\"", "(“").replace("\")", "”)").replace(' ', "\u{a0}").replace('\n', "\r\n    ");
    assert_eq!(meaning(&format!("\u{feff}{from_a_phone}")), expected);
}

#[test]
fn keras_layers_become_parts() {
    let dense = |inputs, outputs| Layer::Linear { inputs, outputs, init: Init::Glorot };
    let expected = [dense(Some(4), 8), Layer::Activation(Activation::Relu), dense(None, 3), Layer::Softmax];
    let firsts = [
        "Dense(8, 'relu', input_shape=(4,))",
        "layers.Dense(units=8, input_dim=4), Activation('relu')",
        "keras.Input(shape=(4,)), tf.keras.layers.Dense(8, activation='linear'), layers.ReLU()",
        "Flatten(input_shape=(2, 2)), Dense(8, activation='relu', name='hidden')",
    ];
    for first in firsts {
        assert_eq!(
            parts(&format!("model = keras.Sequential([{first}, Dense(3, activation='softmax')])")),
            expected
        );
    }
    let leaky = |negative_slope| Layer::Activation(Activation::LeakyRelu { negative_slope });
    assert_eq!(parts("model = Sequential([Dense(3), layers.LeakyReLU()])")[1], leaky(0.3));
    assert_eq!(parts("model = Sequential([Dense(3, 'leaky_relu')])")[1], leaky(0.2));
    assert_eq!(parts("model = nn.Sequential(nn.LazyLinear(3), nn.LeakyReLU())")[1], leaky(0.01));
}

#[test]
fn columns_and_files_keep_their_options() {
    let text = "data = read_csv('a.csv', sep=';', decimal=',')\norder_by = date('day', dayfirst=True)\n\
                features = [number('a', fill='median'), number('b', 0), binary('c'), 'd']";
    let settings = settings(text);
    assert_eq!(
        settings.data.source.value,
        Source::Csv {
            name: "a.csv".into(),
            options: ReadOptions {
                separator: Some(Separator::Letter(';')),
                decimal: Some(','),
                ..Default::default()
            }
        }
    );
    assert_eq!(settings.data.order_by.unwrap().value.reading, Some(Reading::Date { dayfirst: Some(true) }));
    let readings: Vec<_> = settings.candidates[0]
        .features
        .iter()
        .flat_map(|list| &list.value)
        .map(|column| column.value.reading)
        .collect();
    let numbers = [Fill::Median, Fill::Value(0.0)].map(|fill| Some(Reading::Number(fill)));
    assert_eq!(readings, [numbers[0], numbers[1], Some(Reading::Binary), None]);
    let sheet =
        Source::Excel { name: "a.xlsx".into(), sheet: Some("2024".into()), options: Default::default() };
    assert_eq!(source("cv = KFold(\ndata = read_excel('a.xlsx', '2024')\nepochs = = 3"), Some(sheet));
}

#[test]
fn candidates_come_in_pythons_order_with_the_last_choice_fastest() {
    let text = "data = blobs()\nepochs = choice(1, 2)\nwidth = choice(4, 8)\n\
                model = nn.Sequential(nn.Linear(2, width), nn.Linear(width, 3))\n\
                optimizer = SGD(momentum=choice(0, 0.5), lr=choice(0.1, 0.2))";
    let recipes = settings(text).candidates;
    assert_eq!(recipes.len(), 16);
    for (index, recipe) in recipes.iter().enumerate() {
        let bit = |place: usize| index >> place & 1;
        let (epochs, width, momentum, lr) =
            ([1, 2][bit(3)], [4, 8][bit(2)], [0.0, 0.5][bit(1)], [0.1, 0.2][bit(0)]);
        assert_eq!(recipe.label, format!("epochs={epochs}, width={width}, momentum={momentum}, lr={lr}"));
        assert_eq!((recipe.epochs, recipe.optimizer.lr), (epochs, lr));
        let last = Layer::Linear { inputs: Some(width), outputs: 3, init: Init::Torch };
        assert_eq!(recipe.network().unwrap().value[1].value, last);
    }
    // Python evaluates the inner choice first, so the outer one varies fastest.
    let nested = settings("data = blobs()\nepochs = choice(choice(1, 2), 3)").candidates;
    assert_eq!(nested.iter().map(|recipe| recipe.epochs).collect::<Vec<_>>(), [1, 3, 2, 3]);
}

#[test]
fn labels_are_short_and_tell_candidates_apart() {
    let labels = |lines: &str| -> Vec<String> {
        settings(&format!("data = blobs()\n{lines}"))
            .candidates
            .into_iter()
            .map(|recipe| recipe.label)
            .collect()
    };
    assert_eq!(
        labels("features = choice(['Sex'], ['Sex', category('Pclass')])"),
        ["features=[Sex]", "features=[Sex, category(\"Pclass\")]"]
    );
    let models = "small = Sequential([Dense(3)])\nmodel = choice(small, nn.Sequential(nn.Linear(2, 8), nn.ReLU(), nn.LazyLinear(3)))";
    assert_eq!(labels(models), ["model=small", "model=8 hidden units (ReLU)"]);
    let models = "model = choice(Sequential([Dense(3, 'softmax')]), Sequential([Dense(8, 'relu'), Dense(4, 'relu'), Dense(3)]))";
    assert_eq!(labels(models), ["model=no hidden layer", "model=8 + 4 hidden units (relu)"]);
    let layers =
        "model = nn.Sequential(choice(nn.LazyLinear(3), Dense(3)), choice(nn.Tanh(), nn.LeakyReLU(0.1)))";
    assert_eq!(
        labels(layers)[..2],
        [
            "layer=nn.LazyLinear(3), layer=Tanh",
            "layer=nn.LazyLinear(3), layer=nn.LeakyReLU(negative_slope=0.1)"
        ]
    );
    assert_eq!(labels("optimizer = choice(Adam(), SGD(0.1))"), ["optimizer=Adam()", "optimizer=SGD(lr=0.1)"]);
    assert_eq!(labels("epochs = choice(5, 5)"), ["epochs=5 (#1)", "epochs=5 (#2)"]);
}

#[test]
fn spans_point_at_where_a_value_is_written() {
    let text = "data = blobs()\nlast = nn.Linear(9, 3)\nmodel = nn.Sequential(last)\nscoring = ['f1', 'neg_log_loss']\nkf = KFold(200)\ncv = kf";
    let settings = settings(text);
    let written = |span: Option<Span>| &text[span.unwrap().start..span.unwrap().end];
    assert_eq!(written(settings.candidates[0].network().unwrap().value[0].span), "nn.Linear(9, 3)");
    assert_eq!(written(settings.scoring[1].span), "'neg_log_loss'");
    assert_eq!(written(settings.cv.unwrap().span), "KFold(200)");
}

#[test]
fn texts_past_a_limit_are_refused() {
    let cases = [
        ("#".repeat(200_001), "bytes long"),
        (format!("epochs = {}", "(".repeat(100_000)), "nested"),
        (format!("epochs = {}1", "-".repeat(100_000)), "nested"),
        (format!("epochs = 1{}", "**1".repeat(50_000)), "nested"),
        (format!("epochs = a{}", ".a".repeat(50_000)), "nested"),
        (format!("a = 1\n{}epochs = a", "a = [a]\n".repeat(20_000)), "nested"),
        (format!("a = 1\n{}epochs = a", "a = [a, a]\n".repeat(100)), "items"),
        (format!("epochs = [0] * 9999{}", " + [0]".repeat(20_000)), "items"),
        ("epochs = [0] * 10 ** 18".into(), "items"),
        ("epochs = [[0] * 10 ** 5] * 10 ** 5".into(), "items"),
        ("epochs = 9 ** 9 ** 9".into(), "no answer"),
        (format!("epochs = 1{}", " + choice(1, 2)".repeat(100)), "candidates"),
        (format!("c = 1{}\nepochs = c{}", " + choice(1, 2)".repeat(8), "+1".repeat(50_000)), "items"),
        ("model = nn.Sequential(*[nn.LazyLinear(2)] * 65)".into(), "layers"),
    ];
    for (text, expected) in cases {
        let found = mistakes(&format!("data = blobs()\n{text}"));
        assert!(found.len() == 1 && found[0].message.contains(expected), "{expected}: {found:?}");
    }
    assert_eq!(recipe(&format!("epochs = 0{}", "+1".repeat(90_000))).epochs, 90_000);
}
