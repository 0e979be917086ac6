//! The parts of Python that the settings have.

use crate::{candidate, cv, mistakes, settings};
use foldlab::data::Source;
use foldlab::settings::source;
use foldlab::split::Splitter;

/// All that a text means, without where it says it.
fn meaning(text: &str) -> String {
    let printed = format!("{:#?}", settings(text));
    printed.lines().filter(|line| !line.contains("start: ") && !line.contains("end: ")).collect()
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
    assert_eq!(candidate(&format!("epochs = 0{}", "+1".repeat(90_000))).epochs, 90_000);
}
