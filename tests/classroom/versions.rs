use super::*;
use foldlab_course::classroom::RejectionReason;
use itertools::Itertools;

/// Marks by these versions of the quiz, the newest first.
fn marked_by(versions: &[&str], text: &str) -> Gradebook {
    let versions = versions.iter().map(|markdown| Lesson::read(markdown).0).collect_vec();
    Runs::default().settle(&Files::default(), |runs| Gradebook::new(&versions, text, runs))
}

fn scores(book: &Gradebook) -> Vec<(u32, u32)> {
    book.students.iter().map(|student| (student.score, student.out_of)).collect()
}

fn names(book: &Gradebook) -> Vec<&str> {
    book.questions.iter().map(|question| &question.name[..]).collect()
}

fn with_never_right(markdown: &str) -> String {
    markdown.replace("[x] Once", "[ ] Once").replace("[ ] Never", "[x] Never")
}

#[test]
fn two_classes_share_a_gradebook_and_a_corrected_key_across_a_mended_typo() {
    let first =
        QUIZ.replace("validate?", "valdiate?").replace("Never", "Nevr").replace("rows train", "rows trian");
    let asked = Lesson::parse(&first).unwrap();
    // The typo is part of the question's id, so this student's numbers are not those of the corrected question.
    let mut ann = student("Ann", 77, [Some(true); 4]);
    let key = asked.questions[1].ask(asked.questions[1].variant(77), &Runs::default()).unwrap().key.unwrap();
    assert_ne!(ann.replies[1], Some(Reply::Typed(key.value.to_string())));
    ann.replies[1] = Some(Reply::Typed(key.value.to_string()));
    let codes = format!("{}\n{}", ann.code(&asked).unwrap(), code("Bo"));

    let book = marked_by(&[QUIZ, &first], &codes);
    assert_eq!((scores(&book), names(&book)), (vec![(5, 5); 2], vec!["Q1", "Q2", "Q3", "Q4"]));
    assert_eq!(scores(&marked_by(&[&with_never_right(QUIZ), QUIZ, &first], &codes)), [(4, 5); 2]);
}

#[test]
fn a_key_does_not_mark_a_question_that_asked_something_else() {
    for (old, new) in
        [("row validate?", "row train?"), ("Five times", "Nine times"), ("each row", "each 2 rows")]
    {
        let book = marked_by(&[&with_never_right(&QUIZ.replace(old, new)), QUIZ], &code("Ann"));
        assert_eq!((scores(&book), names(&book)[0]), (vec![(5, 5)], "Q1 (version 1)"), "{new}");
    }
}

#[test]
fn a_typo_is_told_from_a_change_of_meaning() {
    let takes_new_key = |(old, new): (&str, &str)| {
        let quiz = |prompt: &str, key: u32| format!("```quiz\n{prompt}\nanswer: {key}\n```");
        let replies = vec![Some(Reply::Typed("2".into()))];
        let hand_in = HandIn { name: "Al".into(), replies, ..HandIn::default() };
        let code = hand_in.code(&Lesson::parse(&quiz(old, 1)).unwrap()).unwrap();
        marked_by(&[&quiz(new, 2), &quiz(old, 1)], &code).students[0].score == 1
    };
    let typos = [
        ("how many flods", "How many folds?"),
        ("Rows that vaildaet?", "Rows that validate?"),
        ("Count the the rows rows", "Count the rows"),
        ("Count rows in KFold", "Count the rows in `KFold`"),
        ("Howmany?", "How many?"),
    ];
    assert_eq!(typos.map(takes_new_key), [true; 5]);
    let changes = [
        ("The increase?", "The decrease?"),
        ("The maximum?", "The minimum?"),
        ("With 5 folds?", "With 6 folds?"),
        ("Of rows 1, 2?", "Of rows 12?"),
        ("Of model A?", "Of model B?"),
        ("Rows that validate?", "Rows that never validate?"),
        ("Scores > 0.5?", "Scores < 0.5?"),
    ];
    assert_eq!(changes.map(takes_new_key), [false; 7]);
}

#[test]
fn an_answer_follows_its_option_and_its_question_to_a_new_place() {
    let moved = QUIZ.replace("- [ ] Never\n", "").replace("- [ ] Five", "- [ ] Never\n- [ ] Five");
    let longer = moved.replace("# Folds\n", "# Folds\n\n```quiz\nOne?\nanswer: 1\n```\n");
    let book = marked_by(&[&longer, QUIZ], &code("Ann"));
    assert_eq!((scores(&book), names(&book)), (vec![(5, 5)], vec!["Q2", "Q3", "Q4", "Q5"]));
    assert_eq!(book.questions[0].options.iter().map(|option| option.chosen).collect_vec(), [0, 0, 1]);
}

#[test]
fn a_faulty_question_is_marked_by_an_earlier_key_or_left_out() {
    let faulty = QUIZ.replace("answer: n - n / k", "answer: n / (k - k)");
    let alone = marked_by(&[&faulty], &code("Ann"));
    assert_eq!((scores(&alone), alone.students[0].marks[1]), (vec![(3, 3)], MarkStatus::LeftOut));
    assert!(alone.questions[1].fault.as_ref().unwrap().contains("left out of the scores. Line 18"));

    let book = marked_by(&[&faulty, QUIZ], &code("Ann"));
    assert_eq!(scores(&book), [(5, 5)]);
    assert!(book.questions[1].fault.as_ref().unwrap().contains("an earlier key"));
    let unreadable = with_never_right(&QUIZ.replace("answer: n - n / k", "answer: n -"));
    assert_eq!(scores(&marked_by(&[&unreadable, QUIZ], &code("Ann"))), [(4, 5)]);
}

#[test]
fn only_a_students_last_code_counts_wherever_it_stands() {
    let first = student("Di", 8, [Some(false); 4]);
    let last = HandIn { revision: 1, first_name: Some("Di".into()), ..student("Di Lee", 8, [Some(true); 4]) };
    let [first, last] = [first, last].map(|hand_in| hand_in.code(&quiz()).unwrap());
    for codes in [[&first, &last], [&last, &first]] {
        let book = marked(&quiz(), &codes.iter().join("\n"));
        assert_eq!((scores(&book), book.mean), (vec![(5, 5)], Some(5.0)));
        assert_eq!((book.questions[0].right, book.questions[0].wrong), (1, 0));
        assert_eq!(book.uncounted.iter().map(|code| code.why).collect_vec(), [RejectionReason::Replaced]);
    }
}

/// Each line has a bundled quiz, a question, the right answer as it was typed, and the code that this gave.
#[test]
fn codes_of_version_1_are_right_where_a_per_cent_sign_was_typed() {
    for line in include_str!("version-1-codes.txt").lines() {
        let (name, number, _, code) = line.split(' ').collect_tuple().unwrap();
        let book = marked_by(&[&std::fs::read_to_string(format!("www/quizzes/{name}.md")).unwrap()], code);
        assert_eq!(book.students[0].marks[number.parse::<usize>().unwrap() - 1], MarkStatus::Right, "{line}");
    }
}

#[test]
fn the_teacher_sees_what_was_typed() {
    let quiz = Lesson::parse("```quiz\nIn per cent?\nanswer: 85\n```").unwrap();
    let hand_in = |(name, typed): (&str, &str)| {
        let replies = vec![Some(Reply::Typed(typed.into()))];
        HandIn { name: name.into(), replies, ..HandIn::default() }.code(&quiz).unwrap()
    };
    let book = marked(&quiz, &[("A", "17/20"), ("B", "85 %"), ("C", "85%")].map(hand_in).join("\n"));
    let typed = book.questions[0].typed.iter().map(|one| (&one.text[..], one.correct, one.names.join("")));
    assert_eq!(typed.collect_vec(), [("85%", true, "BC".into()), ("17/20", false, "A".into())]);
    assert_eq!(book.students[0].typed, [Some("17/20".into())]);
}
