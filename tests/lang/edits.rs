//! Fixes and the k slider rewrite the text and leave the rest of it alone.

use foldlab::diagnostic::{Edit, Fix};
use foldlab::lang::{apply, with_folds};
use foldlab::split::Splitter;

#[test]
fn setting_a_value_keeps_comments_and_drops_what_only_the_old_value_used() {
    let cases = [
        ("data = blobs()\ncv = KFold(\n  3,\n)  # mine\n", "data = blobs()\ncv = LeaveOneOut()  # mine\n"),
        ("a = 2\nk = a + 1  # folds\ncv = KFold(k)\nepochs = 3", "cv = LeaveOneOut()\nepochs = 3"),
        ("k = 3\ncv = KFold(k)\nepochs = k", "k = 3\ncv = LeaveOneOut()\nepochs = k"),
        ("k = 3; cv = KFold(k); idle = 1", "cv = LeaveOneOut(); idle = 1"),
        ("cv = KFold(2)\ncv = KFold(3)", "cv = KFold(2)\ncv = LeaveOneOut()"),
        ("cv =\nepochs = 3", "cv = LeaveOneOut()\nepochs = 3"),
        ("cv = KFold(\nepochs = 3", "cv = LeaveOneOut()\nepochs = 3"),
        (
            "  data = blobs()  # rows\r\n  epochs = 3",
            "  data = blobs()  # rows\r\n  cv = LeaveOneOut()\r\n  epochs = 3",
        ),
        ("# title\nepochs = 3", "# title\ncv = LeaveOneOut()\nepochs = 3"),
        ("data = blobs()", "data = blobs()\ncv = LeaveOneOut()\n"),
        ("", "cv = LeaveOneOut()\n"),
    ];
    for (text, expected) in cases {
        assert_eq!(apply(text, &Fix::set("", "cv", "LeaveOneOut()")), expected);
    }
}

#[test]
fn unsetting_removes_every_line_of_the_setting() {
    let fix =
        Fix { label: String::new(), edits: vec![Edit::Unset("select"), Edit::Set("epochs", "9".into())] };
    let text = "data = blobs()\nselect = None\nk = 1\nselect = SelectKBest(k)  # few\nseed = 1\n";
    assert_eq!(apply(text, &fix), "data = blobs()\nepochs = 9\nseed = 1\n");
}

#[test]
fn the_slider_rewrites_the_number_of_folds_where_it_is_written() {
    let cases = [
        ("cv = KFold(n_splits=5, shuffle=True)  # k", "cv = KFold(n_splits=8, shuffle=True)  # k"),
        ("a = 5  # folds\nk = a\nkf = KFold(k)\ncv = kf", "a = 8  # folds\nk = a\nkf = KFold(k)\ncv = kf"),
        ("half = 2\ncv = KFold(half * 2)", "cv = KFold(8)"),
        ("cv = KFold()", "cv = KFold(n_splits=8)"),
        ("cv = KFold(shuffle=True,)", "cv = KFold(shuffle=True, n_splits=8,)"),
        ("epochs = (\ncv = KFold(1)", "epochs = (\ncv = KFold(8)"),
        ("cv = LeaveOneOut()", "cv = LeaveOneOut()"),
        ("cv = KFold(shuffle=True, random_state=None", "cv = KFold(shuffle=True, random_state=None"),
        ("cv = None", "cv = GroupKFold(n_splits=8)"),
        ("data = blobs()\nepochs = 3", "data = blobs()\ncv = GroupKFold(n_splits=8)\nepochs = 3"),
    ];
    for (text, expected) in cases {
        assert_eq!(with_folds(text, 8, &Splitter::GroupKFold { n_splits: 5, shuffle: None }), expected);
    }
}

#[cfg(feature = "course")]
#[test]
fn a_variable_in_an_overlay_goes_above_the_setting_that_reads_it() {
    let text = foldlab::lang::overlay("data = range(9)\ncv = KFold(2)", "k = 3\ncv = KFold(k)\nseed = k");
    assert_eq!(text, "k = 3\ndata = range(9)\ncv = KFold(k)\nseed = k\n");
}
