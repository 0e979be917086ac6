//! What the page and an exported script get of a file.

use super::*;
use foldlab::data::{ColumnKind::*, describe};
use foldlab::plan::SplitData;
use itertools::Itertools;

fn visits(rows: usize) -> String {
    let line = |row: usize| {
        let (day, patient, class) = (row % 28 + 1, row / 3, row * 7 % 3);
        let dose = if row == 4 { "low".into() } else { format!("{}.5", row * 13 % 17) };
        format!(
            "{row},2024-02-{day:02},p{patient},{dose},{},{class},{},\n",
            row * row % 23,
            ["A", "B", "C"][class]
        )
    };
    format!("id,day,patient,dose,\"level\n\"\"1\"\"\",stage,code,blank\n{}", (0..rows).map(line).join(""))
}

#[test]
fn a_summary_has_each_columns_kind_and_counts() {
    let summary = describe(&source(), &files(visits(60))).unwrap();
    let columns =
        summary.columns.iter().map(|column| (column.kind, column.missing, column.distinct)).collect_vec();
    let expected = [
        (Identifier, 0, 60),
        (Date, 0, 28),
        (Identifier, 0, 20),
        (Number, 0, 18),
        (Number, 0, 12),
        (Number, 0, 3),
        (Category, 0, 3),
        (Empty, 60, 0),
    ];
    assert_eq!((summary.rows, summary.head.len(), &columns[..]), (60, 10, &expected[..]));
    let problems = summary.columns.iter().filter_map(|column| column.problem.as_deref()).collect_vec();
    assert_eq!(problems, ["Row 6, column \"dose\": \"low\" is not a number."]);
}

#[test]
fn the_cleaned_copy_holds_the_used_columns_in_time_order() {
    let text =
        "When;unused;fee;pain;y\n14.3.2024;x;1.200,5 €;None;b\n13.3.2024 9:30;x;?;NA;a\n1.1.2024;x;1;Mild;\n";
    let dataset = load(text, &Request { order_by: Some(column("when", None)), ..with_target("y") }).unwrap();
    let features = |name| dataset.features(Some(&[column(name, None)])).unwrap().0;
    let cleaned = dataset.cleaned_csv(&[&features("pain"), &features("fee"), &features("pain")]);
    assert_eq!(cleaned, "When,fee,pain,y\n2024-03-13 09:30:00,,,a\n2024-03-14,1200.5,None,b\n");
}

#[test]
fn a_file_is_plain_only_if_pandas_reads_it_alike() {
    let is_plain = |text: &str| {
        let dataset = load(text, &Request { order_by: Some(column("t", None)), ..with_target("y") }).unwrap();
        dataset.is_plain(&[&dataset.features(Some(&[column("x", None), column("c", None)])).unwrap().0])
    };
    let plain = "t,x,c,unused,y\n2024-03-14,1.50,p,None,a\n2024-02-15,NA,q,$5,b\n\n2024-03-14,7,p,?,a\n";
    assert!(is_plain(plain));
    assert!(is_plain(&plain.replace('\n', "\r\n")));
    let changes = [
        (",", ";"),
        ("t,x", "\u{feff}t,x"),
        ("t,x", "Title\nt,x"),
        ("t,x", "t, x"),
        ("unused", "x"),
        ("\n\n", "\n,,,,\n"),
        (",q,", ",None,"),
        (",7,p", ",7,P"),
        ("NA", "?"),
        ("1.50", "$1.50"),
        (",b", ","),
        ("2024-02-15", "Feb 15 2024"),
    ];
    for (old, new) in changes {
        assert!(!is_plain(&plain.replace(old, new)), "{new:?}");
    }
}

#[test]
fn a_suggestion_parses_and_its_features_and_folds_can_be_read() {
    let picks = [(None, None), (Some("patient"), None), (None, Some("day")), (Some("patient"), Some("day"))];
    for (rows, (groups, order_by)) in [4, 7, 16, 31, 60, 600].into_iter().cartesian_product(picks) {
        // A word among a feature's numbers stops a run.
        let files = files(visits(rows).replace(",low,", ",3.5,"));
        let text = suggested(&files, "code", groups, order_by);
        let settings = foldlab::settings::parse(&text).expect(&text);
        let features = &settings.candidates[0].features.as_ref().expect(&text).value;
        let data = SplitData::new(&settings, &files).expect(&text);
        let (read, _) = data.dataset.features(Some(features)).expect(&text);
        assert_eq!(read.columns().len(), features.len(), "{text}");
        assert!(data.classes().is_some(), "{text}");
        assert!(data.folds.iter().all(|fold| !fold.train.is_empty() && !fold.validation.is_empty()));
    }
}
