//! Settings: the editor's help, every fix that is offered, and the way on to a plan and a script.

use foldlab::data::Files;
use foldlab::diagnostic::{Diagnostic, Fix};
use foldlab::exercise::Exercise;
use foldlab::plan::{Plan, Settings};
use foldlab::report::Preview;
use foldlab::report::{self, Results};
use foldlab::schedule::Gpu;
use foldlab::settings;
use foldlab::split::Splitter;
use foldlab_export::{Runner, export};

thread_local! {
    static FILES: Files = super::small_files();
}

pub fn try_input(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let somewhere = input.iter().map(|&byte| usize::from(byte)).sum::<usize>() % (text.len() + 1);
    for offset in [somewhere, text.len()] {
        if let Some(found) = settings::complete(&text, offset, &["a \"b\"".into()]) {
            assert!(text.get(found.from..offset).is_some());
        }
        if let Some(help) = settings::hover(&text, offset) {
            assert!(text.get(help.from..help.to).is_some());
        }
    }
    settings::with_folds(&text, 3, &Splitter::KFold { n_splits: 5, shuffle: None });
    settings::apply(&text, &Fix::set("", "device", "\"cpu\""));
    settings::overlay(&text, &text[text.floor_char_boundary(somewhere)..]);
    FILES.with(|files| try_text(&text, files));
}

pub fn try_text(text: &str, files: &Files) {
    let planned =
        settings::parse(text).and_then(|settings| plan(text, settings, files).map_err(|one| vec![one]));
    for mistake in planned.err().unwrap_or_default() {
        assert!(!mistake.message.is_empty());
        assert!(mistake.span.is_none_or(|span| text.get(span.start..span.end).is_some()));
        for fix in &mistake.fixes {
            drop(settings::parse(&settings::apply(text, fix)));
        }
    }
}

fn plan(text: &str, settings: Settings, files: &Files) -> Result<(), Diagnostic> {
    let exported = export(&settings, files, Runner::Ray, false);
    let plan = Plan::new(settings, files)?;
    Preview::new(&plan);
    Exercise::new(&plan);
    let placement = plan.place(&Gpu::Absent, 4).expect("the CPU is always there");
    assert_eq!(placement.tasks.iter().map(|task| task.to - task.from).sum::<usize>(), plan.pieces());
    let apply_fix =
        |fix: &Fix| report::AppliedFix { label: String::new(), settings: settings::apply(text, fix) };
    Results::new(&plan, Vec::new()).report(placement.device, true, &apply_fix);
    exported.map(drop)
}
