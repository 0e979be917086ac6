//! What a valid text means.

use crate::{cv, examples, mistakes, settings};
use foldlab::data::{Blobs, Fill, ReadOptions, Reading, Separator, Source};
use foldlab::diagnostic::Span;
use foldlab::neural::{Optimizer, Rule};
use foldlab::plan::{CandidateSettings, DeviceSetting};
use foldlab::settings::source;
use foldlab::split::{Size, Splitter};

#[test]
fn every_example_parses() {
    let candidates: Vec<usize> = examples().iter().map(|text| settings(text).candidates.len()).collect();
    assert!(candidates.contains(&1) && candidates.contains(&6));
}

#[test]
fn every_recorded_splitter_parses_and_reads_back() {
    for line in include_str!("../recorded/splits.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let splitter = cv(case["cv"].as_str().unwrap());
        assert_eq!(cv(&splitter.to_string()), splitter);
    }
}

#[test]
fn settings_have_their_defaults() {
    let settings = settings("data = blobs()");
    let centres = vec![vec![-2.0, 0.0], vec![2.0, 0.0], vec![0.0, 2.5]];
    let blobs = Blobs { per_class: 50, centres, std: 0.6, seed: 0, shuffle: true };
    assert_eq!(settings.data.source.value, Source::Blobs(blobs));
    assert_eq!((settings.seed, settings.device, settings.fresh_model.value), (0, DeviceSetting::Auto, true));
    assert_eq!((settings.cv, settings.inner_cv, settings.scoring), (None, None, vec![]));
    let rule = Rule::Adam { betas: (0.9, 0.999), eps: 1e-8, decoupled: false };
    let optimizer = Optimizer { lr: 0.01, weight_decay: 0.0, rule };
    let label = String::new();
    let candidate = CandidateSettings {
        f_test: None,
        label,
        features: None,
        select: None,
        model: None,
        optimizer,
        epochs: 20,
        batch_size: Some(32),
        early_stopping: None,
    };
    assert_eq!(settings.candidates, [candidate]);
}

#[test]
fn splitters_take_scikit_learns_order_and_the_seed() {
    assert_eq!(cv("KFold()"), Splitter::KFold { n_splits: 5, shuffle: None });
    assert_eq!(cv("GroupKFold(3, shuffle=True)"), Splitter::GroupKFold { n_splits: 3, shuffle: Some(7) });
    assert_eq!(cv("KFold(3, True, 2**32 - 1)"), Splitter::KFold { n_splits: 3, shuffle: Some(u32::MAX) });
    assert_eq!(cv("RepeatedKFold()"), Splitter::RepeatedKFold { n_splits: 5, n_repeats: 10, seed: 7 });
    let (test_size, train_size) = (Some(Size::Count(7)), Some(Size::Share(0.3)));
    assert_eq!(
        cv("ShuffleSplit(test_size=7, train_size=0.3, random_state=0)"),
        Splitter::ShuffleSplit { n_splits: 10, test_size, train_size, seed: 0 }
    );
    assert_eq!(cv("GroupShuffleSplit()").n_splits(), Some(5));
    assert_eq!(
        cv("TimeSeriesSplit(2, 3, 4, 1)"),
        Splitter::TimeSeriesSplit { n_splits: 2, max_train_size: Some(3), test_size: Some(4), gap: 1 }
    );
}

#[test]
fn a_value_written_on_a_later_line_wins_over_an_unused_variable() {
    let cases = [
        ("k = 5\ncv = KFold(n_splits=10)", "`k` is not used: the run has n_splits=10."),
        ("k = 5\ncv = KFold()", "`k` is not used: the run has n_splits=5."),
        ("k = 5\nepochs = 1", "`k` is not used: the run has 5 folds."),
        ("k = 5\ncv = 10", "`k` is not used: the run has cv = 10."),
        ("lr = 0.1\noptimizer = Adam(0.5)", "`lr` is not used: the run has lr=0.5."),
        ("num_epochs = 5\nepochs = 9", "`num_epochs` is not used: the run has epochs = 9."),
        ("skf = StratifiedKFold()\ncv = KFold(3)", "`skf` is not used: the run has cv = KFold(3)."),
        ("k = 5\ncv = LeaveOneOut()", "`k` is not a setting and no setting uses it, so it has no effect."),
    ];
    for (lines, expected) in cases {
        let text = format!("data = blobs()\n{lines}");
        let [note] = &settings(&text).notes[..] else { panic!("{text}") };
        assert_eq!(note.message, expected);
        let tidied = foldlab::settings::apply(&text, note.fix.as_ref().unwrap());
        assert_eq!(tidied, format!("data = blobs()\n{}", lines.split_once('\n').unwrap().1));
    }
    let many: String = (0..100).map(|index| format!("v{index} = 1\n")).collect();
    assert!(mistakes(&format!("data = blobs()\n{many}epoch = 3"))[0].message.contains("`epoch`"));
}

#[test]
fn columns_and_files_keep_their_options() {
    let text = "data = read_csv('a.csv', sep=';', decimal=',')\norder_by = date('day', dayfirst=True)\n\
                features = [number('a', fill='median'), number('b', 0), binary('c'), 'd']";
    let settings = settings(text);
    assert_eq!(
        settings.data.source.value,
        Source::Csv {
            name: "a.csv".into(),
            options: ReadOptions {
                separator: Some(Separator::Letter(';')),
                decimal: Some(','),
                ..Default::default()
            }
        }
    );
    assert_eq!(settings.data.order_by.unwrap().value.reading, Some(Reading::Date { dayfirst: Some(true) }));
    let readings: Vec<_> = settings.candidates[0]
        .features
        .iter()
        .flat_map(|list| &list.value)
        .map(|column| column.value.reading)
        .collect();
    let numbers = [Fill::Median, Fill::Value(0.0)].map(|fill| Some(Reading::Number(fill)));
    assert_eq!(readings, [numbers[0], numbers[1], Some(Reading::Binary), None]);
    let sheet =
        Source::Excel { name: "a.xlsx".into(), sheet: Some("2024".into()), options: Default::default() };
    assert_eq!(source("cv = KFold(\ndata = read_excel('a.xlsx', '2024')\nepochs = = 3"), Some(sheet));
}

#[test]
fn spans_point_at_where_a_value_is_written() {
    let text = "data = blobs()\nlast = nn.Linear(9, 3)\nmodel = nn.Sequential(last)\nscoring = ['f1', 'neg_log_loss']\nkf = KFold(200)\ncv = kf";
    let settings = settings(text);
    let written = |span: Option<Span>| &text[span.unwrap().start..span.unwrap().end];
    assert_eq!(written(settings.candidates[0].network().unwrap().value[0].span), "nn.Linear(9, 3)");
    assert_eq!(written(settings.scoring[1].span), "'neg_log_loss'");
    assert_eq!(written(settings.cv.unwrap().span), "KFold(200)");
}
