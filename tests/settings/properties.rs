//! What holds for any text: the examples, damaged at random.

use crate::{examples, settings};
use foldlab::diagnostic::{Diagnostic, Fix, quoted};
use foldlab::settings::{apply, complete, hover, parse, source, with_folds};
use foldlab::split::Splitter;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

const PIECES: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    "{",
    ",",
    "=",
    ".",
    "*",
    "**",
    "-",
    "/",
    "\"",
    "'",
    "\"\"\"",
    "“",
    "”",
    "\\",
    "#",
    ";",
    ":",
    " ",
    "\n",
    "\r\n",
    "\u{a0}",
    "é",
    "😀",
    "0",
    "1.0",
    "1e9",
    "_",
    "k",
    "s",
    "None",
    "True",
    "choice(1, 2)",
    "choice(",
    "df[",
    "nn.",
    "seed",
    ", random_state=1",
    ", shuffle=True",
    "\nk = 4\n",
    "\nlr = 0.1\n",
    "\nepoch = 3\n",
    "\nskf = KFold()\n",
    "\nprint(1)\n",
    "\nfor x in y:\n",
    "\nmodel.add(Dense(2))\n",
    "\ninner_cv = KFold()\n",
    "\nrandom_state = 1\n",
    "\ntorch.manual_seed(1)\n",
];

fn config() -> Config {
    Config {
        cases: Config::default().cases.max(1000),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Each blow replaces up to a few letters with a piece, or with nothing.
fn damaged() -> impl Strategy<Value = String> {
    let piece = prop_oneof![3 => select(PIECES), 1 => Just("")];
    let blows = prop::collection::vec(
        (any::<Index>(), prop_oneof![3 => Just(0), 2 => 1..4usize, 1 => 4..40usize], piece),
        1..4,
    );
    (select(examples()), blows).prop_map(|(mut text, blows)| {
        for (place, length, piece) in blows {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            // A piece that is a line of its own goes between lines, where it can be more than a syntax error.
            let start = if piece.len() > 2 && piece.starts_with('\n') {
                text[..start].rfind('\n').unwrap_or(0)
            } else {
                start
            };
            text.replace_range(start..text.floor_char_boundary(start + length), piece);
        }
        text
    })
}

fn found(text: &str) -> Vec<Diagnostic> {
    parse(text).err().unwrap_or_default()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_mistake_has_a_place_a_hint_and_a_fix_that_removes_it(text in damaged()) {
        let mistakes = found(&text);
        prop_assert_eq!(mistakes.is_empty(), parse(&text).is_ok());
        for mistake in &mistakes {
            prop_assert!(mistake.hint.is_some());
            match mistake.span {
                Some(span) => prop_assert!(text.get(span.start..span.end).is_some()),
                None => prop_assert!(mistake.message.contains("no `data`")),
            }
            let Some(fix) = mistake.fixes.first() else { continue };
            let fixed = apply(&text, fix);
            let is_same = |other: &Diagnostic| other.message == mistake.message && other.span == mistake.span;
            let is_still_there = found(&fixed).iter().any(is_same);
            // Removing a line moves the next one into its place, and that may be its twin.
            let has_twin = mistakes.iter().filter(|other| other.message == mistake.message).count() > 1;
            prop_assert!(fixed != text && (has_twin || !is_still_there), "{:?} gave\n{}", mistake, fixed);
        }
    }

    #[test]
    fn rewriting_a_sound_text_leaves_it_sound(text in damaged(), k in 2..20usize) {
        // A variable that the old splitter overruled could be meant for the new one, so it is removed first.
        let removals = parse(&text).into_iter().flat_map(|settings| settings.notes).filter_map(|note| note.fix);
        let text = apply(&text, &Fix { label: String::new(), edits: removals.flat_map(|fix| fix.edits).collect() });
        let slid = with_folds(&text, k, &Splitter::KFold { n_splits: 5, shuffle: None });
        let set = apply(&text, &Fix::set("", "cv", "LeaveOneOut()"));
        if let Ok(before) = parse(&text) {
            let has_folds = before.cv.is_none_or(|cv| cv.value.n_splits().is_some());
            let slid = settings(&slid);
            let folds = slid.folds.map(|folds| folds.value).or_else(|| slid.cv.unwrap().value.n_splits());
            prop_assert_eq!(folds, has_folds.then_some(k));
            prop_assert_eq!(settings(&set).cv.unwrap().value, Splitter::LeaveOneOut);
            prop_assert_eq!(source(&text), Some(before.data.source.value));
        }
    }

    #[test]
    fn help_stays_within_the_text(text in damaged(), place in any::<Index>()) {
        let offset = place.index(text.len() + 2);
        if let Some(found) = complete(&text, offset, &["a".into()]) {
            prop_assert!(text.get(found.from..offset).is_some());
        }
        if let Some(help) = hover(&text, offset) {
            prop_assert!(text.get(help.from..help.to).is_some() && (help.from..=help.to).contains(&offset));
        }
    }

    #[test]
    fn a_quoted_string_reads_back(letters in prop::collection::vec(prop_oneof![any::<char>(), select(&['"', '\\', '”', '\r'][..])], 0..8)) {
        let name: String = letters.into_iter().collect();
        let text = format!("data = blobs()\nfeatures = [{0}, {0}]", quoted(&name));
        let features = settings(&text).candidates.remove(0).features.unwrap();
        prop_assert_eq!(&features.value[1].value.name, &name);
    }
}
