mod codes;
mod marks;
mod versions;

use foldlab::data::Files;
use foldlab_course::classroom::{Gradebook, HandIn, MarkStatus};
use foldlab_course::lesson::Lesson;
use foldlab_course::quiz::{Reply, Runs};

const QUIZ: &str = include_str!("quiz.md");

fn quiz() -> Lesson {
    Lesson::parse(QUIZ).unwrap()
}

fn marked(quiz: &Lesson, text: &str) -> Gradebook {
    Runs::default().settle(&Files::default(), |runs| Gradebook::new(std::slice::from_ref(quiz), text, runs))
}

/// Works the answers out from the student's own numbers, without the engine's keys.
fn student(name: &str, seed: u32, right: [Option<bool>; 4]) -> HandIn {
    let quiz = quiz();
    let values = |index: usize| -> Vec<usize> {
        let question = &quiz.questions[index];
        question
            .values(question.variant(seed))
            .split([' ', ','])
            .filter_map(|word| word.parse().ok())
            .collect()
    };
    let (n, k, rows, want) = (values(1)[0], values(1)[1], values(2)[0], values(3)[0]);
    let cv = |shuffle| format!("data = range(24)\ncv = KFold(n_splits={want}, shuffle={shuffle})\n");
    let replies = vec![
        right[0].map(|right| Reply::Option(usize::from(right))),
        right[1].map(|right| Reply::Typed(if right { n - n / k } else { n / k }.to_string())),
        right[2].map(|right| Reply::Option((rows + usize::from(!right)) % 2)),
        right[3].map(|right| Reply::Settings(cv(if right { "True" } else { "False" }))),
    ];
    HandIn { name: name.into(), seed, replies, ..HandIn::default() }
}

fn code(name: &str) -> String {
    student(name, 77, [Some(true); 4]).code(&quiz()).unwrap()
}
