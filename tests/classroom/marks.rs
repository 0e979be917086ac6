use super::*;
use foldlab_course::classroom::MarkStatus::{Right, Skipped, Wrong};
use foldlab_course::classroom::RejectionReason;
use itertools::Itertools;

/// Goes through all the ways to get four questions right, wrong or not at all.
fn pattern(number: usize) -> [Option<bool>; 4] {
    [1, 3, 9, 27].map(|place| [Some(true), Some(false), None][number / place % 3])
}

#[test]
fn each_student_is_marked_on_their_own_variant() {
    let class =
        (0..81).map(|number| student(&format!("Student {number}"), 50 * number as u32, pattern(number)));
    let book = marked(&quiz(), &class.map(|student| student.code(&quiz()).unwrap()).join("\n"));
    assert_eq!((book.students.len(), book.out_of, book.mean), (81, 5, Some(5.0 / 3.0)));
    for (number, student) in book.students.iter().enumerate() {
        let score = pattern(number).into_iter().zip([1, 2, 1, 1]).filter(|(mark, _)| *mark == Some(true));
        let expected =
            |mark: Option<bool>| mark.map_or(Skipped, |is_right| if is_right { Right } else { Wrong });
        assert_eq!(student.marks, pattern(number).map(expected));
        assert_eq!((student.score, student.line), (score.map(|(_, points)| points).sum(), number + 1));
    }
    assert!(book.questions.iter().all(|tally| [tally.right, tally.wrong, tally.skipped] == [27; 3]));
    let options = |index: usize| book.questions[index].options.iter();
    let first = options(0).map(|option| (option.chosen, option.correct)).collect_vec();
    assert_eq!(first, [(27, Some(false)), (27, Some(true)), (0, Some(false))]);
    assert_eq!(options(2).map(|option| option.correct).collect_vec(), [None, None]);
}

#[test]
fn the_teachers_copy_decides_the_marks() {
    let corrected = QUIZ
        .replace("[x] Once", "[ ] Once")
        .replace("[ ] Never", "[x] Never")
        .replace("one fold.", "a fold.");
    let book = marked(&Lesson::parse(&corrected).unwrap(), &code("Ann"));
    assert_eq!(book.students[0].marks, [Wrong, Right, Right, Right]);
}

#[test]
fn a_change_to_what_is_asked_makes_another_quiz() {
    for (old, new) in
        [("# Folds", "# Folds 2"), ("Never", "Twice"), ("4, 5, 10", "2, 5, 10"), ("range(24)", "range(36)")]
    {
        let book = marked(&Lesson::parse(&QUIZ.replace(old, new)).unwrap(), &code("Ann"));
        assert_eq!((book.students.len(), book.uncounted[0].why), (0, RejectionReason::OtherQuiz), "{new}");
    }
}

#[test]
fn whatever_is_not_counted_is_explained() {
    let ann = code("Ann");
    let other =
        student("Bo", 5, [None; 4]).code(&Lesson::parse(&QUIZ.replace("Folds", "Leaks")).unwrap()).unwrap();
    let lines = [
        format!("Ann: {ann}"),
        format!("again {}", ann.to_lowercase()),
        other,
        format!("Cy,{},late", &ann[..20]),
        format!("{}{}{}", &ann[..6], &ann[12..18], &ann[12..]),
        ann[6..].into(),
        format!("{}ß{}", &ann[..8], &ann[9..]),
        "QZ301-0PS57".into(),
    ];
    let book = marked(&quiz(), &lines.join("\r\n"));
    assert_eq!(book.students.len(), 1);
    let told = |code: &foldlab_course::classroom::RejectedCode| {
        format!("{} {:?}: {}\n  {}", code.line, code.why, code.message, code.context)
    };
    insta::assert_snapshot!(book.uncounted.iter().map(told).join("\n"));
}

#[test]
fn names_stay_text_and_namesakes_are_pointed_out() {
    let names = ["Zoë Ñúñez", "Lee, \"Jo\"", "<b>Bo</b>", "=1+1", "@x;=2", "Al", " al ", "Di", "Di"];
    let seeds = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    let codes =
        (0..9).map(|at| student(names[at], seeds[at], pattern(at * 7)).code(&quiz()).unwrap()).join(" ");
    let book = marked(&quiz(), &codes);
    assert_eq!(book.students.iter().map(|student| &student.name).collect_vec(), names.map(str::trim));
    insta::assert_snapshot!(book.csv.strip_prefix('\u{feff}').unwrap());
}

#[test]
fn too_much_is_refused() {
    assert_eq!(Gradebook::count_codes(&"QZ10\n".repeat(5000)), Ok(5000));
    let refusal = |text: String| Gradebook::count_codes(&text).unwrap_err().message;
    assert_eq!(refusal("QZ10\n".repeat(5001)), "There are more than 5,000 codes here.");
    assert_eq!(refusal(" ".repeat(9 << 20)), "This is over 8 MB, too much to search for codes.");
}

#[test]
fn swapping_the_options_of_a_named_question_makes_another_quiz() {
    let with = |prompt: &str, options: &str| {
        foldlab_course::lesson::Lesson::parse(&format!("```quiz\nid: one\n{prompt}\n\n{options}\n```"))
            .unwrap()
    };
    let replies = vec![Some(foldlab_course::quiz::Reply::Option(0))];
    let hand_in =
        foldlab_course::classroom::HandIn { name: "Ana".into(), seed: 1, replies, ..Default::default() };
    let code = hand_in.code(&with("How often?", "- [x] Once\n- [ ] Never")).unwrap();
    assert_eq!(
        crate::marked(&with("How many times?", "- [x] Once\n- [ ] Never"), &code).students[0].score,
        1
    );
    assert!(crate::marked(&with("How often?", "- [ ] Never\n- [x] Once"), &code).students.is_empty());
}
