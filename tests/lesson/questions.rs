use super::*;
use foldlab_course::quiz::read_number;
use itertools::Itertools;

fn options(body: &str) -> Vec<(String, bool, String)> {
    let options = asked(&question(body), 0).options.into_iter();
    options.map(|option| (option.label.text, option.correct, option.feedback.text)).collect()
}

#[test]
fn feedback_can_be_written_in_any_usual_way() {
    let expected = [("Once".into(), true, "Yes.".into()), ("Twice".into(), false, "No. Count.".to_string())];
    for written in [
        "- [x] Once\n  Yes.\n- [ ] Twice\n  No.\n  Count.",
        "- [x] Once\n      Yes.\n- [ ] Twice\n\tNo. Count.",
        "- [x] Once\n  > Yes.\n- [ ] Twice\n  > No.\n  > Count.",
        "- [x] Once\n> Yes.\n\n- [ ] Twice\n\n> No. Count.",
        "* [X] Once\n  - Yes.\n* [] Twice\n    * No. Count.",
        "1. [x] Once\nYes.\n2. [ ] Twice\n\n   No. Count.",
        "  - [x] Once\n    Yes.\n  - [ ] Twice\n    No. Count.",
    ] {
        assert_eq!(options(&format!("How often?\n{written}")), expected, "{written}");
    }
}

#[test]
fn labels_are_not_taken_for_blocks() {
    let labels = options("Which?\n- [x] > 0.5\n- [ ] 1. or so\n- [ ] # {k}\n- [ ] `a<b`");
    assert_eq!(labels.iter().map(|option| &option.0).collect_vec(), ["> 0.5", "1. or so", "# {k}", "a<b"]);
}

#[test]
fn code_in_a_question_is_not_read_as_its_parts() {
    let asked = asked(&question("What?\n~~~\nanswer: 3\n- [x] no\n~~~\nanswer: 4"), 0);
    assert!(asked.prompt.html.contains("<pre><code>answer: 3\n- [x] no"));
    assert_eq!(asked.key.unwrap().value, 4.0);
}

#[test]
fn numbers_are_marked_within_their_tolerance() {
    for (answer, right, wrong) in [
        ("30", 30.0, 30.004),
        ("0.125", 0.125, 0.13),
        ("0.98 ± 0.01", 0.97, 0.969),
        ("200 +- 5%", 210.0, 211.0),
        ("90% +/- 2%", 0.92, 0.921),
        ("10\ntolerance: 1", 9.0, 8.9),
        ("2 / 3", 0.67, 0.66),
        ("-7 // 2 + 7 % 4 * max(1, 2)", 2.0, 3.0),
        ("1 < 2 < 2", 0.0, 1.0),
    ] {
        let question = question(&format!("How many?\nanswer: {answer}"));
        assert!(mark(&question, Reply::Typed(right.to_string())).correct, "{answer}");
        for reply in [Reply::Typed(wrong.to_string()), Reply::Typed("NaN".into()), Reply::Option(0)] {
            assert!(!mark(&question, reply).correct, "{answer}");
        }
    }
}

#[test]
fn a_percentage_is_right_with_its_sign_or_without() {
    for (prompt, answer, right, wrong) in [
        ("What is the mean, in per cent?", "85", "85 85% 85,0％", "0.85 8500% 84%"),
        ("By how many percentage points?", "100 / 200", "0.5 0.5%", "50 50%"),
        ("Rounds score 80% and 90%. The mean?", "(80 + 90) / 2", "85 85%", "0.85"),
        ("What is the accuracy (%)?", "85 +- 1", "86 84%", "87%"),
        ("How much validates?", "20%", "20 20% 0.2 1/5", "0.2% 2 2000%"),
        ("How much validates?", "100 / 3 %", "33.33 33.33% 1/3", "33 0.33"),
        ("How much validates?", "20% +- 2", "22 18%", "23 0.5"),
        ("How much validates?", "20% +- 0.02", "22 0.18", "23"),
        ("What percentage validates?", "1 / 5", "20 20% 0.2", "2"),
        ("What is the accuracy?", "0.85", "0.85 85%", "85 0.85%"),
        ("Of 150 rows, 20% validate. How many rows?", "30", "30", "30% 0.3"),
        ("Two and two?", "4", "4", "4%"),
    ] {
        let question = question(&format!("{prompt}\nanswer: {answer}"));
        for (all, is_right) in [(right, true), (wrong, false)] {
            for typed in all.split(' ') {
                let marked = mark(&question, Reply::Typed(typed.into()));
                assert_eq!(marked.correct, is_right, "{typed} for {answer}: {prompt}");
            }
        }
    }
}

#[test]
fn a_course_system_takes_a_percentage_on_either_scale() {
    let lesson = Lesson::parse(&quiz("How much?\nanswer: 20% +- 1%")).unwrap();
    let exported = foldlab_course::publish::gift(&lesson, "quiz", &Runs::default()).unwrap();
    assert!(exported.documents[0].text.contains("\t=0.2:0.01\n\t=20:1\n"));
}

#[test]
fn typed_numbers_are_read_as_people_write_them() {
    let read = ["0,5", " 50 % ", "1/2", "5e-1", "1,200", "0,125", "−3", "1,200.5"].map(read_number);
    assert_eq!(read, [0.5, 0.5, 0.5, 0.5, 1200.0, 0.125, -3.0, 1200.5].map(Some));
    assert_eq!(["", "inf", "NaN", "1/0", "1,2,3", "five", "1 2"].map(read_number), [None; 7]);
}

const VARIED: &str = "vary: n = 60 to 100 step 20\nvary: k = 4, 5\nOf {{n}} rows in {{k}} folds {n}?\n\
                      settings:\n  data = range({{n}})\n  cv = KFold({{k}})\nanswer: train_rows";

#[test]
fn each_variant_has_its_own_key_from_the_splitter() {
    let question = question(VARIED);
    let variants = (0..question.variants()).map(|variant| asked(&question, variant)).collect_vec();
    assert_eq!(
        variants.iter().map(|one| one.key.unwrap().value).collect_vec(),
        [45.0, 60.0, 75.0, 48.0, 64.0, 80.0]
    );
    assert_eq!(variants[4].prompt.text, "Of 80 rows in 5 folds {n}?");
}

#[test]
fn seeds_share_the_variants_out_evenly() {
    let question = question(VARIED);
    let counts = (1..=600).map(|seed| question.variant(seed)).counts();
    assert!(counts.len() == 6 && counts.values().all(|count| (70..130).contains(count)), "{counts:?}");
}

#[test]
fn variables_take_lists_and_ranges() {
    for (written, values) in [
        ("0.1 to 0.3 step 0.1", &["0.1", "0.2", "0.3"][..]),
        ("2..4", &["2", "3", "4"]),
        ("[3, 5]", &["3", "5"]),
        ("KFold(3, shuffle=True), \"a, b\"", &["KFold(3, shuffle=True)", "a, b"]),
    ] {
        let question = question(&format!("vary: v = {written}\n{{{{v}}}}\nanswer: 1"));
        assert_eq!(
            (0..question.variants()).map(|one| asked(&question, one).prompt.text).collect_vec(),
            values
        );
    }
}

#[test]
fn the_splitter_decides_which_option_is_right() {
    let body = |cv| {
        format!(
            "How often?\n~~~foldlab\ndata = range(30)\ncv = {cv}\n~~~\n\
                 - [if validations.min == 1] Once\n- [if never_validated] Some never\n  {{{{never_validated}}}} do not."
        )
    };
    assert!(options(&body("KFold(5)"))[0].1);
    assert_eq!(options(&body("TimeSeriesSplit(5)"))[1], ("Some never".into(), true, "5 do not.".into()));
}

#[test]
fn an_option_that_reads_as_the_right_one_is_right() {
    let question = question("vary: k = 1, 2\nHow many?\n- [x] {{k}}\n- [ ] 1");
    let is_right = |variant| settled(|runs| question.is_right(variant, &Reply::Option(1), runs)).unwrap();
    assert_eq!([is_right(0), is_right(1)], [true, false]);
}

#[test]
fn showing_a_question_asks_for_no_run() {
    let markdown = "```foldlab\ndata = mnist()\n```\n".to_string()
        + &quiz("Of {{rows = 60,000}}?\n- [if accuracy > 0.9] Good\n  {{accuracy}}\n- [ ] Bad");
    let mut runs = Runs::default();
    assert!(Lesson::parse(&markdown).unwrap().render(7, &runs).unwrap().html.contains("Of 60,000?"));
    assert_eq!(runs.take_wanted(), []);
}

#[test]
fn an_id_outlives_a_corrected_key_and_a_move() {
    let ids = |markdown: String| {
        Lesson::parse(&markdown).unwrap().questions.into_iter().map(|one| one.id).collect_vec()
    };
    let (first, other) = (quiz("Which?\n- [x] a\n- [ ] b"), quiz("Which one?\n- [x] a\n- [ ] b"));
    let corrected = quiz("Which?\n\n- [ ] a\n  No.\n- [x] b");
    assert_eq!(ids(first.clone())[0], ids(other.clone() + &corrected)[1]);
    assert!(ids([&first[..], &other, &first, &first].concat()).iter().all_unique());
}

/// Saved answers and hand-in codes rest on these.
#[test]
fn a_version_1_lesson_keeps_its_ids_and_variants() {
    let lesson = Lesson::parse(include_str!("version-1.md")).unwrap();
    let describe = |one: &Question| {
        format!("{} {:?} {:?}", one.id, one.kind, [1, 2, 3, 4095].map(|seed| one.variant(seed)))
    };
    insta::assert_snapshot!(format!(
        "{}\n{}",
        lesson.fingerprint(),
        lesson.questions.iter().map(describe).join("\n")
    ));
    assert_eq!(problems(include_str!("version-1.md")), [""; 0]);
}

#[test]
fn a_question_stands_alone_as_it_stood_in_its_lesson() {
    for question in Lesson::parse(include_str!("version-1.md")).unwrap().questions {
        let alone = Lesson::parse(&question.source).unwrap().questions.remove(0);
        let trimmed =
            |asked: Asked| Asked { settings: asked.settings.map(|text| text.trim().into()), ..asked };
        for variant in 0..question.variants() {
            assert_eq!(trimmed(asked(&alone, variant)), trimmed(asked(&question, variant)));
        }
    }
}
