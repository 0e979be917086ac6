use super::*;

const OPTIONS: &str = "Which?\n\n- [x] a\n- [ ] b";
const NUMBER: &str = "How many?\nanswer: 4";

fn assert_one_at(line: usize, complaint: &str, markdown: &str) {
    let problems = problems(markdown);
    let is_it = |problem: &String| problem.starts_with(&format!("{line}: ")) && problem.contains(complaint);
    assert!(matches!(&problems[..], [problem] if is_it(problem)), "{markdown}\n{problems:?}");
    // It may have been handed out like this.
    assert!(Lesson::parse(markdown).is_ok(), "{markdown}");
}

#[test]
fn a_line_that_is_not_understood_is_a_mistake() {
    for (line, complaint) in [
        ("explanation: Since.", "explain:"),
        ("Explanation: Since.", "explain:"),
        ("Feedback: Since.", "explain:"),
        ("**Answer:** a", "answer:"),
        ("point: 3", "points:"),
        ("Marks: 3", "points:"),
        ("points = 3", "points:"),
        ("points : 3", "points:"),
        ("  points: 3", "points:"),
        ("anwser: 4", "answer:"),
        ("hint: Think.", "has no"),
        ("-[ ] c", "option"),
        ("[x] c", "option"),
        ("– [ ] c", "option"),
        ("- [v] c", "option"),
        ("- (x) c", "option"),
        ("c) [ ] c", "option"),
        ("    - [ ] c", "option"),
        ("- c", "option"),
        ("tolerance: 1", "needs an answer:"),
        ("solution: It is a.", "needs a goal:"),
    ] {
        assert_one_at(6, complaint, &quiz(&format!("{OPTIONS}\n{line}")));
    }
    assert_one_at(5, "after the key", &quiz(&format!("{NUMBER}\nexplain: Two and\ntwo make four.")));
    assert_one_at(4, "after the key", &quiz(&format!("{NUMBER}\nTwo and two make four.")));
}

#[test]
fn a_missing_fence_is_a_mistake() {
    assert_one_at(1, "never closed", &format!("```quiz\n{OPTIONS}\n"));
    assert_one_at(1, "not closed before line 7", &format!("```quiz\n{OPTIONS}\n\n{}", quiz(NUMBER)));
    assert_one_at(3, "missing above", &format!("{NUMBER}\n```\n\n{}", quiz(OPTIONS)));
    assert_one_at(3, "outside a quiz fence", &format!("{OPTIONS}\n\n{}", quiz(NUMBER)));
    assert_one_at(2, "outside a quiz fence", &format!("{NUMBER}\n\n{}", quiz(OPTIONS)));
    assert_one_at(5, "outside a quiz fence", &format!("{}explain: Since.", quiz(NUMBER)));
    for opening in ["```", "```question"] {
        assert_one_at(3, "outside a quiz fence", &format!("{opening}\n{NUMBER}\n```"));
    }
}

#[test]
fn ordinary_writing_is_no_mistake() {
    let prompt = "Note: see [1], [the docs](https://example.org) or\nhttps://example.org.\n\n- a list\n\n\
                  ```python\nelse: points = 3\n```\n";
    let inside =
        format!("````quiz\n{prompt}{OPTIONS}\n  Correct: it is b.\n  - a sub-item\n\nWhy not?\n````\n");
    let around = format!(
        "Goal: to learn.\n\n[1] A book.\n\n````markdown\n{}````\n\n<!--\nanswer: 4\n-->\n",
        quiz(NUMBER)
    );
    assert_eq!(problems(&(inside + &around)), [""; 0]);
    for folder in ["www/lessons", "www/quizzes"] {
        for file in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let Ok(markdown) = std::fs::read_to_string(&file) else { continue };
            assert_eq!(Lesson::read(&markdown).0.warnings(), [], "{file:?}");
        }
    }
}
