//! Files as people save them read as the clean file does.

use super::*;
use foldlab::data::{ReadOptions, Separator, describe};
use itertools::Itertools;
use proptest::prelude::*;

const CLEAN: &str = "site,dose,y\nOslo,1.5,a\n\"Rome, IT\",,b\nOslo,1200,a\nOslo,-0.25,b\n";

#[test]
fn every_spelling_of_a_table_is_that_table() {
    let semicolons = "site;dose;y\nOslo;1,5;a\nRome, IT;;b\nOslo;1.200;a\nOslo;-0,25;b\n";
    let spellings = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n"),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.lines().map(|line| format!(",{line}\n")).collect(),
        CLEAN.replace("Oslo,", " Oslo\u{a0}, ").replace("\"Rome", "  \"Rome"),
        CLEAN.replace("Oslo", "Oslo\0"),
        CLEAN.replace("Oslo,1.5,a", "OSLO,1.5,a"),
        CLEAN.replace(",,", ",n/A,"),
        CLEAN.replace(",,", ",?,"),
        CLEAN.replace("1200", "\"$1,200.00\"").replace("-0.25", "($0.25)"),
        format!("\u{feff}{CLEAN}"),
        format!("Doses\n\n{CLEAN},,\n,,\n"),
        format!("Doses,,\nExported,2024-01-01,\n,,\n{CLEAN}"),
        format!("# site, dose, outcome\n{CLEAN}"),
        format!("{CLEAN}Total,1201.25,\n\nSource: the clinic\n"),
        format!("```csv\n{CLEAN}```\n"),
        CLEAN.replace("Oslo,1200", "site,dose,y\nOslo,1200"),
        semicolons.into(),
        semicolons.replace(';', "\t"),
        semicolons.replace(';', "|"),
        format!("sep=;\r\n{semicolons}"),
        format!("Doses, by site\n{semicolons}Note: one, two\n"),
    ];
    for text in spellings {
        assert_eq!(understood(&text, &with_target(" Y ")).as_deref(), Ok(CLEAN), "{text:?}");
    }
}

/// The page opens a file in spite of such a mistake, so that the reader can correct the option.
#[test]
fn only_a_wrong_option_has_the_code_for_one() {
    let code = |text: &str, options| {
        describe(&Source::Csv { name: "t.csv".into(), options }, &files(text))
            .err()
            .map(|mistake| mistake.code)
    };
    let wrong = [
        ReadOptions { decimal: Some(';'), ..Default::default() },
        ReadOptions { separator: Some(Separator::Letter('"')), ..Default::default() },
    ];
    for options in wrong {
        assert_eq!(code(CLEAN, options), Some(Some("reading_option")));
    }
    assert_eq!(code("\0binary", ReadOptions::default()), Some(None));
}

#[test]
fn rows_that_only_resemble_titles_and_totals_are_kept() {
    for (text, rows) in [
        ("name,x,y\nAnn,1,a\nBo,2,b\nCy,3,c\n\nDi,4,\n", 4),
        ("name,x,y\n#1,1,a\n#2,2,b\n#3,3,c\n#4,4,\n", 4),
        ("grade,x\nAverage,1\nGood,2\nAverage,3\n", 3),
        ("x,y,\n1,a,p\n5,b,q\n2,a,r\n", 3),
        (",y\n0,a\n1,b\n", 2),
        ("y\nOther\n", 1),
    ] {
        assert_eq!(load(text, &request(source())).unwrap().rows, rows, "{text:?}");
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_numbers_them() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "\nTitle\n\nx,y\n\"two\nlines\" ,a\n\n\n,\n3,b\n".replace('\n', end);
        assert_eq!(load(&text, &with_target("y")).unwrap().file_rows, Some(vec![5, 9]));
    }
}

#[test]
fn what_is_dropped_or_renamed_gets_a_note() {
    let dataset = load("x,x,,y,z\n1,2,3,a,1\n4,5,6,b\n7,8,9,a,1\nTotal,1,1,,\n", &with_target("y")).unwrap();
    assert_eq!(dataset.column_names(), ["x", "x.1", "Unnamed: 2", "y", "z"]);
    assert_eq!(codes(&dataset.notes), [("footer_rows", 1), ("short_rows", 1), ("repeated_names", 1)]);
    let headless = load("5.1,3.5,setosa\n4.9,3,setosa\n", &request(source())).unwrap();
    assert_eq!(codes(&headless.notes), [("no_header", 1)]);
}

fn numbers(text: &str) -> Vec<f64> {
    let request = Request { order_by: Some(column("x", None)), ..request(source()) };
    load(text, &request).unwrap().times.unwrap()
}

#[test]
fn numbers_in_every_spelling() {
    let spellings = [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\u{202f}234,5 €", 1234.5),
        ("CHF 1'234.50", 1234.5),
        ("1.234.567", 1234567.0),
        ("₹12,34,567", 1234567.0),
        ("0,125", 0.125),
        ("1,5E+03", 1500.0),
        ("$.50", 0.5),
        ("12.5 %", 12.5),
        ("+7", 7.0),
        ("−7", -7.0),
        ("7-", -7.0),
        ("-$7", -7.0),
        ("$(1,000.00)", -1000.0),
    ];
    for (cell, value) in spellings {
        assert_eq!(numbers(&format!("x\ty\n{cell}\ta\n")), [value], "{cell}");
    }
    for cell in ["1,23,4.5", "12 34", "1-2", "--5", "5 kg", "inf", "1e999", "$5%", "(5"] {
        let request = Request {
            target: Some(column("x", Reading::Number(foldlab::data::Fill::Mean))),
            ..request(source())
        };
        let error = load(&format!("x\ty\n{cell}\ta\n"), &request).err().expect(cell);
        assert!(error.message.ends_with("is not a number."), "{cell}");
    }
}

#[test]
fn the_column_then_the_file_then_the_settings_tell_the_decimal_mark() {
    assert_eq!(numbers("x;y\n1,234;a\n2,5;b\n"), [1.234, 2.5]);
    assert_eq!(numbers("x;y\n1,234;0,5\n"), [1.234]);
    assert_eq!(numbers("x;y\n1,234;0.5\n"), [1234.0]);
    assert_eq!(numbers("x;y\n1.234;0,5\n"), [1234.0]);
    assert_eq!(numbers("x,y\n1.234,a\n"), [1.234]);
    assert_eq!(numbers("x,y\n1.234,a\n2.345,a\n1.234.567,a\n"), [1234.0, 2345.0, 1234567.0]);

    let files = files("x;y\n1,234;a\n");
    for (decimal, value) in [(Some(','), Some(1.234)), (None, None), (Some('.'), Some(1234.0))] {
        let source =
            Source::Csv { name: "t.csv".into(), options: ReadOptions { decimal, ..Default::default() } };
        let request = Request { order_by: Some(column("x", None)), ..request(source) };
        assert_eq!(Dataset::load(&request, &files).ok().map(|dataset| dataset.times.unwrap()[0]), value);
    }
}

#[test]
fn dates_in_every_spelling() {
    let (day, evening) = (1_711_756_800.0, 1_711_756_800.0 + 21.5 * 3600.0);
    let days = "2024-03-30|2024/3/30|30.03.2024|3/30/2024|30 Mar 2024|30-MAR-24|Saturday, March 30th, 2024|2024年3月30日";
    let evenings = "2024-03-30T21:30:00Z|2024-03-30 23:30+02:00|2024-03-30T16:30:00.000-0500|3/30/2024 9:30 PM\
        |Sat Mar 30 21:30:00 UTC 2024";
    let others = [
        ("Jan 1970", 0.0),
        ("02.1970", 31.0 * 86_400.0),
        ("1970-01-01 12:00:00.25 am", 0.25),
        ("1:30", 5400.0),
    ];
    for (cell, seconds) in days
        .split('|')
        .map(|cell| (cell, day))
        .chain(evenings.split('|').map(|cell| (cell, evening)))
        .chain(others)
    {
        assert_eq!(numbers(&format!("x\ty\n{cell}\ta\n")), [seconds], "{cell}");
    }
}

#[test]
fn one_day_above_twelve_or_the_settings_tell_the_order() {
    let order = |text: &str, dayfirst: Option<bool>| {
        let request =
            Request { order_by: Some(column("x", Reading::Date { dayfirst })), ..request(source()) };
        load(text, &request).unwrap().file_rows.unwrap()
    };
    assert_eq!(order("x\n03/04/2024\n04/03/2024\n13/01/2024\n", None), [4, 3, 2]);
    assert_eq!(order("x\n03/04/24\n04/03/24\n01/13/24\n", None), [4, 2, 3]);
    assert_eq!(order("x\n03/04/2024\n04/03/2024\n", Some(true)), [3, 2]);
    assert_eq!(order("x\n03/04/2024\n04/03/2024\n", Some(false)), [2, 3]);
    assert_eq!(order("x\n20240403\n20240304\n", None), [3, 2]);
    assert_eq!(order("x\n2024-02\n2023-04\n", None), [3, 2]);
}

fn cell() -> impl Strategy<Value = String> {
    let words =
        ["", "x", "y", "Total", "NA", "\"", "\u{feff}", "é", "€", "(", "%", "Mar", "pm", "# ", "sep=;"];
    let piece = prop_oneof![
        "[0-9]{1,4}",
        "[-.,;:/ \t\r\n]",
        proptest::sample::select(words.to_vec()).prop_map(String::from)
    ];
    proptest::collection::vec(piece, 0..6).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 3000, ..seeded() })]

    #[test]
    fn any_text_is_read_consistently_or_refused(rows in proptest::collection::vec([cell(), cell(), cell()], 0..6), header: bool) {
        let body = rows.iter().map(|row| row.join("\t")).join("\n");
        let files = files(if header { format!("x\ty\tz\n{body}") } else { body });
        let Ok(summary) = describe(&source(), &files) else { return Ok(()) };
        prop_assert!(summary.columns.iter().map(|column| &column.name).all_unique());
        for name in summary.columns.iter().map(|column| column.name.as_str()) {
            let text = suggested(&files, name, None, None);
            let suggestion = foldlab::settings::parse(&text).expect(&text);
            let has_features = Dataset::load(&suggestion.data, &files).is_ok_and(|dataset| dataset.features(None).is_ok());
            prop_assert!(!has_features || text.contains("features = ["), "{text}");
            let request = Request { order_by: Some(column(name, None)), ..request(source()) };
            let Ok(dataset) = Dataset::load(&request, &files) else { continue };
            prop_assert_eq!(dataset.rows, summary.rows);
            prop_assert!(dataset.times.unwrap().is_sorted());
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn separators_and_marks_do_not_change_the_values(
        rows in proptest::collection::vec((-9_999_999..9_999_999, "[a-c]", 0..3), 3..30),
        separator in "[;\t|]",
    ) {
        let text = |separator: &str, mark: &str| {
            let line = |(cents, level, class): &(i32, String, i32)| {
                [format!("{:.2}", f64::from(*cents) / 100.0).replace('.', mark), level.clone(), class.to_string()].join(separator)
            };
            format!("x{separator}level{separator}y\n{}", rows.iter().map(line).join("\r\n"))
        };
        let clean = understood(&text(",", "."), &with_target("y")).unwrap();
        prop_assert_eq!(understood(&text(&separator, ","), &with_target("y")).unwrap(), clean);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn quotes_on_some_rows_change_nothing(
        rows in proptest::collection::vec((["[a-cé]{1,20}", "[0-9]{0,2}"], any::<bool>(), "(\n|\r\n|\r\r){1,2}"), 3..30),
    ) {
        let read = |may_quote: bool| {
            let line = |([word, number], is_quoted, end): &([String; 2], bool, String)| {
                let quote = if may_quote && *is_quoted { "\"" } else { "" };
                format!("0{number},{quote}{word}{quote},{number}{end}")
            };
            let dataset = load(&format!("x,word,n\n{}", rows.iter().map(line).join("")), &request(source())).unwrap();
            let cells = (0..dataset.rows).map(|row| ["word", "n"].map(|name| dataset.cell(row, name)));
            (cells.collect_vec(), dataset.file_rows)
        };
        prop_assert_eq!(read(true), read(false));
        prop_assert_eq!(read(false).0, rows.iter().map(|row| row.0.clone()).collect_vec());
    }

    #[test]
    fn a_decimal_is_rounded_as_the_standard_library_rounds_it(
        cells in proptest::collection::vec("-?[0-9]{0,9}\\.[0-9]{1,10}", 20),
    ) {
        let text = format!("x,y\n{}", cells.iter().map(|cell| format!("0.5,{cell}")).join("\n"));
        let mut request = with_target("y");
        request.source.value = source().with_missing(&[], "y", &[]);
        let foldlab::data::Target::Numbers(values) = load(&text, &request).unwrap().target else { panic!() };
        prop_assert_eq!(values, cells.iter().map(|cell| cell.parse::<f64>().unwrap()).collect_vec());
    }
}
