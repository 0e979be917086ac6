//! Lessons and quizzes: read, checked, rendered, asked, marked and exported.

use foldlab::data::Files;
use foldlab_course::classroom::quiz_id;
use foldlab_course::lesson::{self, Lesson};
use foldlab_course::publish;
use foldlab_course::quiz::{Reply, Runs};

thread_local! {
    static FILES: Files = super::small_files();
}

pub fn try_input(input: &[u8]) {
    FILES.with(|files| try_markdown(&String::from_utf8_lossy(input), files));
}

fn try_markdown(markdown: &str, files: &Files) {
    let mut runs = Runs::default();
    runs.settle(files, |runs| lesson::check(markdown, runs));
    // What can be read of a lesson with mistakes goes through the rest too, which reaches more.
    let (lesson, _) = Lesson::read(markdown);
    quiz_id(&lesson);
    if let Ok(page) = runs.settle(files, |runs| lesson.render(1, runs)) {
        assert_inert(&page.html);
    }
    for question in &lesson.questions {
        let variant = question.variant(1);
        if let Ok(asked) = runs.settle(files, |runs| question.ask(variant, runs)) {
            assert_inert(&asked.prompt.html);
        }
        let settings = question.settings(variant).unwrap_or_default() + "\ncv = KFold(3)";
        for reply in [Reply::Option(1), Reply::Typed("2%".into()), Reply::Settings(settings)] {
            if let Ok(mark) = runs.settle(files, |runs| question.mark(variant, &reply, runs)) {
                assert_inert(&mark.feedback.html);
            }
        }
    }
    drop(runs.settle(files, |runs| publish::gift(&lesson, "lesson", runs)));
    drop(runs.settle(files, |runs| publish::qti(&lesson, "lesson", runs)));
}

/// Text and attributes have their `<` and `"` escaped, so each `<` opens a tag and quotes come in pairs.
fn assert_inert(html: &str) {
    for tag in html.split('<').skip(1) {
        let tag = tag.split('>').next().unwrap_or_default().to_lowercase();
        let runs_script = ["script", "iframe", "object", "embed", "svg", "style", "link", "meta", "form"];
        assert!(!runs_script.iter().any(|name| tag.starts_with(name)), "{html}");
        assert!(!tag.split('"').step_by(2).any(|names| names.contains(" on")), "{html}");
        assert!(!tag.starts_with("a href=\"javascript:") && !tag.starts_with("a href=\"data:"), "{html}");
    }
}
