//! The wording of every complaint about data.

use super::*;
use foldlab::data::Blobs;
use foldlab::diagnostic::{Diagnostic, Fix};
use foldlab::plan::Plan;
use itertools::Itertools;

fn fix(fix: Option<&Fix>) -> String {
    fix.map_or(String::new(), |fix| format!("\n  fix: {} {:?}", fix.label, fix.edits))
}

fn shown(error: Diagnostic) -> String {
    let setting = error.span.map_or("none", |span| ["data", "column"][span.start]);
    format!(
        "[{setting}] {}\n  hint: {}{}",
        error.message,
        error.hint.unwrap_or_default(),
        error.fixes.iter().map(|one| fix(Some(one))).join("")
    )
}

fn refusals<'a>(cases: impl IntoIterator<Item = (&'a str, Request)>) -> String {
    cases.into_iter().map(|(text, request)| shown(understood(text, &request).expect_err(text))).join("\n")
}

#[test]
fn bad_files() {
    let texts = [
        "",
        "x,y\n",
        "PK\x03\x04\0\0xl/\n\n",
        "x,y\n1,a\n2,5,b\n3,a\n",
        "x,y\n1,\"a\n2,b\n3,\"a\"\n",
        "x,Y,y \u{200b}z\n1,,3\n",
        "x,y\n1.5,a\n2.5,b\nabout 3,a\n",
        "x;y\n1,234;a\n999;b\n",
        "x,y\n1.234,a\n2.345,b\n\"1,5\",a\n",
        "x,y\n$5,a\n€7,b\n",
        "x,y\n45%,a\n0.5,b\n",
        "id,y\n1,a\n2,b\n",
        "x,z\n1,a\n",
    ];
    insta::assert_snapshot!(refusals(texts.map(|text| (text, with_target("y")))));
    let error = Dataset::load(&with_target("y"), &files(b"x,y\n1,a\n2,\xe9\n")).err().unwrap();
    assert_eq!(error.message, "Line 3 of the file has bytes that are not UTF-8 text.");
}

#[test]
fn bad_times() {
    let texts = [
        "t,x\n03/04/2024,1\n05/05/2024,5\n",
        "t,x\n13/04/2024,1\n04/13/2024,5\n",
        "t,x\n2024-02-28,1\n2024-02-29,1\n2024-02-30,5\n",
        "t,x\n2024-02-28,1\n09:30,5\n",
        "t,x\n24-01-31,1\n24-02-01,5\n",
        "t,x\n31/01/45,1\n31/01/60,1\n31/01/70,5\n",
        "t,x\nspring,1\nautumn,5\n",
        "t,x\n1,1\n,5\nNA,3\n",
    ];
    let request = Request { order_by: Some(column("t", None)), ..request(source()) };
    insta::assert_snapshot!(refusals(texts.map(|text| (text, request.clone()))));
}

#[test]
fn bad_settings() {
    let blobs = |per_class, centres: &[&[f64]]| {
        let centres = centres.iter().map(|centre| centre.to_vec()).collect();
        request(Source::Blobs(Blobs { per_class, centres, std: 1.0, seed: 0, shuffle: true }))
    };
    let target = |name, reading| Request { target: Some(column(name, reading)), ..request(source()) };
    let requests = [
        target("outcom", Reading::Binary),
        target("outcome", Reading::Binary),
        target("outcome", Reading::Date { dayfirst: None }),
        with_target("AGE"),
        Request { groups: Some(column("Age", None)), ..request(source()) },
        request(Source::Excel { name: "other.xlsx".into(), sheet: None, options: Default::default() }),
        request(Source::Range { rows: 5 }),
        request(Source::Range { rows: 0 }),
        request(Source::Range { rows: 3_000_000 }),
        blobs(1_000_000_000, &[&[0.0]]),
        blobs(2_000_000, &[&[0.0; 56]]),
        blobs(5, &[&[0.0], &[0.0, 1.0]]),
        Request { target: Some(column("y", None)), ..blobs(5, &[&[0.0]]) },
    ];
    let text = "age,Age,outcome\n1,5,no\n7,,no\n3,5,yes\n3,5,yse\n3,5,yes\n";
    insta::assert_snapshot!(refusals(requests.map(|request| (text, request))));
}

#[test]
fn picks_that_cannot_run() {
    let titanic = bundled("titanic.csv");
    let cases = [
        (titanic.as_str(), "Name", None),
        ("x,y\n1,a\n5,a\n", "y", None),
        ("g,y\n1,a\n1,b\n", "y", Some("g")),
    ];
    let refusal = |(text, target, groups)| {
        let settings = foldlab::settings::parse(&suggested(&files(text), target, groups, None)).unwrap();
        shown(Diagnostic { span: None, ..Plan::new(settings, &files(text)).err().unwrap() })
    };
    insta::assert_snapshot!(cases.map(refusal).join("\n"));
}

#[test]
fn notes() {
    let text = "id,x,x,y,z\n1,\"1,200\",2,0,\n2,5,1,1\n3,6,7,,\nTotal,1,1,1,\n";
    let dataset = load(text, &with_target("y")).unwrap();
    let notes = [dataset.notes.clone(), dataset.features(None).unwrap().1].concat();
    insta::assert_snapshot!(
        notes
            .iter()
            .map(|note| format!("{}: {}{}", note.code, note.message, fix(note.fix.as_ref())))
            .join("\n")
    );
}
