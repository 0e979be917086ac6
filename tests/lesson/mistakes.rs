use super::*;
use itertools::Itertools;

/// The lessons in mistakes.md are cut apart at its rules of equals signs.
#[test]
fn each_mistake_is_reported_at_its_line() {
    let report = include_str!("mistakes.md").split("=====\n").map(|lesson| {
        let problems = problems(lesson);
        assert!(!problems.is_empty(), "nothing is wrong with\n{lesson}");
        assert_eq!(self::problems(&format!("\u{feff}{}", lesson.replace('\n', "\r\n"))), problems);
        let numbered = lesson.lines().zip(1..).map(|(text, line)| format!("{line:>2} | {text}"));
        numbered.chain(problems).map(|line| line.trim_end().to_owned()).join("\n")
    });
    insta::assert_snapshot!(report.format("\n\n").to_string());
}

#[test]
fn a_figure_is_held_to_the_digits_that_it_shows() {
    let is_right = |figure| {
        problems(&format!("```foldlab\ndata = range(3000)\ncv = KFold(7)\n```\n{{{{{figure}}}}}")).is_empty()
    };
    for figure in
        ["rows = 3,000", "1 / rounds = 0.14", "1/rounds = 14.3%", "rounds = 3 with cv = KFold(3)", "0.95"]
    {
        assert!(is_right(figure), "{figure}");
    }
    for figure in ["rows = 3,001", "1 / rounds = 0.140", "1/rounds = 15%", "rounds = 7 with cv = KFold(3)"] {
        assert!(!is_right(figure), "{figure}");
    }
}

#[test]
fn lessons_past_a_limit_are_refused() {
    let question = quiz("One?\nanswer: 1");
    for (markdown, complaint) in [
        ("word ".repeat(200_000), "bytes long"),
        ("{{rows}} ".repeat(3_000), "at most 2,000"),
        (question.repeat(201), "at most 200 questions"),
        (quiz(&format!("One?\nanswer: {}1", "(".repeat(5_000))), "longer than"),
        (quiz(&format!("One?{}", "\n- [x] a".repeat(27))), "27 options"),
    ] {
        assert!(problems(&markdown)[0].contains(complaint), "{complaint}");
    }
}
