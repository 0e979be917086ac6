//! What columns mean in their roles.

use super::*;
use foldlab::data::{Features, Fill, Target};
use itertools::Itertools;

fn classes(cells: &str) -> (Vec<String>, Vec<u32>) {
    let text = format!("y\n{}", cells.replace('|', "\n"));
    let Target::Classes(classes) = load(&text, &with_target("y")).unwrap().target else { panic!("{cells}") };
    (classes.names, classes.codes)
}

fn names(features: &Features) -> Vec<&str> {
    let Features::Columns(columns) = features else { panic!("not a table") };
    columns.iter().map(|column| column.name.as_str()).collect()
}

#[test]
fn levels_sort_as_numpy_sorts_them() {
    assert_eq!(classes("no|Other|maybe|None").0, ["None", "Other", "maybe", "no"]);
    assert_eq!(classes("10|9|-1|9.0|10|-1").0, ["-1", "9", "10"]);
    assert_eq!(classes("10|9|9+|9+|10").0, ["10", "9", "9+"]);
    assert_eq!(classes("9007199254740993|9007199254740992|5|5|5|5").1, [2, 1, 0, 0, 0, 0]);
    assert_eq!(classes("only|only").1, [0, 0]);
}

#[test]
fn a_level_goes_by_its_commonest_spelling() {
    assert_eq!(classes("YES|no|yes| yes |No"), (vec!["no".into(), "yes".into()], vec![1, 0, 1, 1, 0]));
    assert_eq!(classes("YES|no|YES|yes").0, ["YES", "no"]);
}

#[test]
fn up_to_twenty_whole_numbers_are_classes() {
    let target = |count: usize, reading: Option<Reading>| {
        let request = Request { target: Some(column("y", reading)), ..request(source()) };
        let dataset = load(&format!("y\n{}", (0..count).chain(0..count).join("\n")), &request).unwrap();
        (matches!(dataset.target, Target::Classes(_)), dataset.notes.len())
    };
    assert_eq!(target(20, None), (true, 1));
    assert_eq!(target(21, None), (false, 0));
    assert_eq!(target(20, Some(Reading::Number(Fill::Mean))), (false, 0));
    assert_eq!(target(21, Some(Reading::Category)), (true, 0));
}

#[test]
fn rows_without_a_target_go_before_groups_and_times_are_read() {
    let request =
        Request { groups: Some(column("g", None)), order_by: Some(column("t", None)), ..with_target("y") };
    let dataset = load("t,g,y\n10,q,a\n,,NA\n9,r,b\n1,p,\n9,q,c\n", &request).unwrap();
    assert_eq!(dataset.file_rows, Some(vec![4, 6, 2]));
    assert_eq!(dataset.times, Some(vec![9.0, 9.0, 10.0]));
    assert_eq!(dataset.groups.as_ref().unwrap().names, ["q", "r"]);
    assert_eq!(codes(&dataset.notes), [("missing_target", 2)]);
    assert_eq!((dataset.target_name(), dataset.cell(1, "y").as_str()), ("y", "c"));
}

#[test]
fn text_gives_an_order_only_where_it_is_safe() {
    let order = |cells: &str| {
        let request = Request { order_by: Some(column("t", None)), ..request(source()) };
        load(&format!("t\n{}", cells.replace('|', "\n")), &request).ok()?.file_rows
    };
    assert_eq!(order("2024-Q1|2023-Q4"), Some(vec![3, 2]));
    assert_eq!(order("week 10|week 02"), Some(vec![3, 2]));
    assert_eq!(order("Q1 2024|Q4 2023"), None);
    assert_eq!(order("week 10|week 2"), None);
}

#[test]
fn default_features_leave_out_counters_and_names() {
    let (features, notes) =
        load(&bundled("titanic.csv"), &with_target("survived")).unwrap().features(None).unwrap();
    assert_eq!(names(&features), ["Pclass", "Sex", "Age", "SibSp", "Parch", "Fare", "Embarked"]);
    assert_eq!(codes(&notes), [("columns_left_out", 4)]);
}

#[test]
fn an_unused_column_never_stops_a_run() {
    let text = "x;stray;mark;when;y\n1;1;1,234;03/04/2024;a\n5;2;2,345;31/31/2024;b\n2;oops;3;04/03/2024;a\n";
    let dataset = load(text, &with_target("y")).unwrap();
    assert!(dataset.features(None).is_err());
    assert_eq!(names(&dataset.features(Some(&[column("X", None)])).unwrap().0), ["x"]);
}

#[test]
fn copies_of_the_target_are_found() {
    let text = "word,code,line,square,near,y\nlo,7,3,1,lo,1\nhi,2,5,4,hi,2\nlo,7,3,1,hi,1\nhi,2,5,4,hi,2\n";
    let copies = |text: &str| {
        let dataset = load(text, &with_target("y")).unwrap();
        let features = dataset.features(None).unwrap().0;
        let copies = features.target_leak(&dataset.target).unwrap().features;
        copies.iter().map(|&place| names(&features)[place].to_owned()).collect_vec()
    };
    assert_eq!(copies(text), ["word", "code", "line", "square"]);
    assert_eq!(copies("name,line,square,y\np,-3,2.25,1.5\nq,-5,6.25,2.5\nr,-16,64,8\n"), ["line"]);
}

#[test]
fn only_identical_rows_share_a_fingerprint() {
    let dataset = load("x,c,y\n1,p,a\n1.0,P,b\n1,q,a\n,p,a\nNA,p,b\n", &with_target("y")).unwrap();
    let prints = dataset.features(None).unwrap().0.fingerprints(dataset.rows);
    let firsts = prints.iter().map(|print| prints.iter().position(|other| other == print).unwrap());
    assert_eq!(firsts.collect_vec(), [0, 0, 2, 3, 3]);
}

#[test]
fn a_number_whose_square_would_overflow_is_refused() {
    let read = |number: &str| understood(&format!("x,y\n1.5,a\n{number},b\n"), &with_target("y"));
    assert!(read("-1e150").is_ok());
    for number in ["1e155", "-1.1e308"] {
        let message = read(number).unwrap_err().message;
        assert!(
            message.starts_with("Row 3, column \"x\"") && message.ends_with("the limit is 1e150."),
            "{message}"
        );
    }
}
