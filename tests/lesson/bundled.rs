//! Saved answers and hand-in codes name the bundled lessons' and quizzes' questions by these ids.

use foldlab_course::classroom::quiz_id;
use foldlab_course::lesson::Lesson;
use itertools::Itertools;
use std::fs;

/// To reword a question, give it an `id:` line with the id in the snapshot, and keep its options in the same
/// alphabetical order.
#[test]
fn the_released_ids_do_not_change() {
    let folder = |name| fs::read_dir(format!("{}/www/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let paths = ["lessons", "quizzes"].into_iter().flat_map(folder).map(|file| file.unwrap().path());
    let mut lines = paths.sorted().map(|path| {
        let lesson = Lesson::parse(&fs::read_to_string(&path).unwrap()).unwrap();
        let ids = lesson.questions.iter().map(|question| &question.id).join(" ");
        format!("{} {}: {ids}", path.file_name().unwrap().display(), quiz_id(&lesson))
    });
    insta::assert_snapshot!(lines.join("\n"));
}
