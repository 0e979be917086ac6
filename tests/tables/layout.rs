//! Which rows are data, what the columns are named and which cells are missing, with and without pandas' arguments.

use super::*;
use foldlab::data::Target;
use itertools::Itertools;

fn source_with(arguments: &str) -> Source {
    foldlab::settings::source(&format!("data = read_csv('t.csv', {arguments})")).expect(arguments)
}

fn read(text: &str, arguments: &str) -> Result<Dataset> {
    load(text, &request(source_with(arguments)))
}

/// The names and then each row, as `a,b / 1,2`.
fn table(text: &str, arguments: &str) -> String {
    let dataset = read(text, arguments).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let names = dataset.column_names();
    let rows = (0..dataset.rows).map(|row| names.iter().map(|name| dataset.cell(row, name)).join(","));
    [names.join(",")].into_iter().chain(rows).join(" / ")
}

fn classes(text: &str, arguments: &str) -> Vec<String> {
    let request = Request { target: Some(column("y", Reading::Category)), ..request(source_with(arguments)) };
    let Target::Classes(classes) = load(text, &request).unwrap().target else { panic!() };
    classes.names
}

#[test]
fn among_words_a_marker_must_be_spelled_exactly() {
    assert_eq!(classes("x,y\n1,Na\n2,K\n4,Ca\n3,NA\n5,n/a\n6,None\n7,?\n", ""), ["Ca", "K", "Na", "None"]);
    assert_eq!(classes("x,y\n1,Na\n2,5\n4,7\n3,NONE\n5,#DIV/0!\n6,#REF!\n", ""), ["5", "7"]);
    assert_eq!(classes("x,y\n1,NA\n2,EU\n4,\n", "keep_default_na=False"), ["EU", "NA"]);
}

#[test]
fn na_values_match_numbers_by_value_and_words_by_spelling() {
    let text = "x;y\n1;-200\n2;-200,0\n4;3,5\n3;lost\n5;7\n";
    for given in ["[-200, 'lost']", "['-200', 'lost']", "{'Y': [-200.0, 'lost']}", "{1: [-200, 'lost']}"] {
        assert_eq!(classes(text, &format!("na_values={given}")), ["3.5", "7"], "{given}");
    }
    assert_eq!(classes("x,y\n1,0\n0,1\n", "na_values={'x': 0}"), ["0", "1"]);
    let unknown = read(text, "na_values={'z': 0}").err().unwrap();
    assert_eq!(unknown.message, "`na_values` has \"z\", and there is no such column.");
}

#[test]
fn a_call_is_spelled_as_it_was_read() {
    let arguments = r#"sep=r"\s+", decimal=",", encoding="cp1251", header=None, names=["a", "b"], skiprows=[0, 2], skipfooter=1, nrows=5, index_col=False, usecols=[0, "b"], na_values={"a": [-200, "x"]}, keep_default_na=False"#;
    assert_eq!(source_with(arguments).call(), format!("read_csv(\"t.csv\", {arguments})"));
    let marked =
        |arguments, numbers| source_with(arguments).with_missing(&["a".into(), "b".into()], "a", numbers);
    assert_eq!(
        marked("header=1", &[-200.0]).call(),
        r#"read_csv("t.csv", header=1, na_values={"a": [-200]})"#
    );
    assert_eq!(
        marked("na_values=9", &[0.0]).call(),
        r#"read_csv("t.csv", na_values={"a": [9, 0], "b": [9]})"#
    );
    assert!(marked("", &[]).states_missing("a") && !marked("", &[]).states_missing("b"));
    assert!(
        source_with("na_values=[]").states_missing("a") && !source_with("na_values=9").states_missing("a")
    );
}

#[test]
fn a_first_row_that_is_data_is_kept() {
    for text in [
        "31,red,yes\n33,red,no\n24,blue,yes\n31,red,yes\n",
        "red,north,yes\nred,south,no\nblue,north,yes\n",
        "5.1,3.5,setosa\n4.9,3,setosa\n7,3.2,other\n",
        "1,25,50000\n2,31,42000\n3,45,61000\n",
        "Ann,2024-01-05,3\nBo,2024-01-06,5\nCy,2024-01-07,4\n",
        "1,1,0\n0,0,0\n0,0,0\n",
        "56.8,,377\n50,43,32\n51,38,1\n55,45,9\n",
        "4,7,\n5,9,a\n6,8,a\n3,7,b\n",
    ] {
        assert_eq!(table(text, ""), format!("0,1,2 / {}", text.lines().join(" / ")));
    }
    let dataset = load("31,red,yes\n33,red,no\n24,blue,yes\n", &with_target("yes")).unwrap();
    assert_eq!((dataset.rows, dataset.target_name()), (3, "2"));
}

#[test]
fn names_that_resemble_data_stay_names() {
    for text in [
        "country,2019,2020\nPeru,1500,2600\nChad,3000,1900\n",
        "0,1,2\n1,0,1\n0,1,2\n",
        "400,410,y\n0.1,0.3,a\n0.2,0.1,a\n0.4,0.2,b\n",
        "male,age\nmale,30\nfemale,40\n",
        "colour,size\nred,big\nred,big\nblue,small\n",
    ] {
        assert_eq!(table(text, ""), text.lines().join(" / "));
    }
}

#[test]
fn a_header_of_numbers_gets_a_note() {
    assert_eq!(codes(&read("0,1\n1,0\n0,0\n", "").unwrap().notes), [("numbered_names", 0)]);
}

#[test]
fn units_and_a_second_heading_are_left_out() {
    let rows = "153,55,a\n160,70,b\n171,64,a\n";
    for heading in
        ["h,w,y\ncm,kg,\n", "h,w,y\n(cm),,\n", "h,w,y\nHeight,Weight,Result\ncm,kg,\n", "Size,Size,\nh,w,y\n"]
    {
        assert_eq!(
            table(&format!("{heading}{rows}"), ""),
            "h,w,y / 153,55,a / 160,70,b / 171,64,a",
            "{heading}"
        );
    }
    for name in ["C", "passed"] {
        let dataset = load(&format!("A,B,C\nheight,weight,passed\n{rows}"), &with_target(name)).unwrap();
        assert_eq!((dataset.rows, dataset.target_name()), (3, "C"));
        assert_eq!(codes(&dataset.notes), [("heading_rows", 1)]);
    }
    for first in ["x,y\nunknown,a\n1,a\n2,b\n3,b\n", "name,x\nAnn,unknown\nBo,1\nCy,2\nDi,3\n"] {
        assert_eq!(read(first, "").unwrap().rows, 4, "{first}");
    }
}

#[test]
fn spaces_separate_cells_where_nothing_else_does() {
    assert_eq!(
        table("w   d  y\n 10.1 8.3  a \n  9.6 4.7\t\"b c\"\n", ""),
        "w,d,y / 10.1,8.3,a / 9.6,4.7,b c"
    );
    assert_eq!(table("w  d\n1,5  2,5\n3,5  4,25\n", ""), "w,d / 1,5,2,5 / 3,5,4,25");
    assert_eq!(
        table("18.0  8\t\"a b\"\n15.0  6\t\"c\"\n17.0  8\t\"d\"\n", ""),
        "0,1,2 / 18.0,8,a b / 15.0,6,c / 17.0,8,d"
    );
    assert_eq!(table("p  q\na  b\n", r"sep=r'\s+'"), "p,q / a,b");
    assert_eq!(table("shop name\tx\nShop 1\t5\nShop 2\t7\n", ""), "shop name,x / Shop 1,5 / Shop 2,7");
    assert_eq!(table("y,the pixels\n0,1 2 3\n1,4 5 6\n", ""), "y,the pixels / 0,1 2 3 / 1,4 5 6");
    let gap = read("a  b  c\n1  2  3\n4     6\n7  8  9\n2  5  1\n", "").err().unwrap();
    assert_eq!(gap.message, "Row 3 has 2 cells, but the table has 3 columns.");
}

#[test]
fn a_header_one_cell_short_leaves_the_first_cell_as_the_rows_name() {
    for text in
        ["x,y\nAnn,5,a\nBo,7,b\nCy,6,a\n", "\"x\" \"y\"\n\"Ann\" 5 \"a\"\n\"Bo\" 7 \"b\"\n\"Cy\" 6 \"a\"\n"]
    {
        assert_eq!(table(text, ""), "Unnamed: 0,x,y / Ann,5,a / Bo,7,b / Cy,6,a");
    }
    assert!(read("x,y\n1,5,a\n1,7,b\n2,6,a\n", "").is_err());
}

#[test]
fn arguments_mean_what_they_do_in_pandas() {
    let text = "a,b,c\n\nd,e,f\n1,2,3\n4,5,6\n7,8,9\n";
    for (arguments, expected) in [
        ("header=1", "d,e,f / 1,2,3 / 4,5,6 / 7,8,9"),
        ("header=0, nrows=2", "a,b,c / d,e,f / 1,2,3"),
        ("header=[0, 1], skipfooter=2", "a,b,c / 1,2,3"),
        ("skiprows=2, nrows=1", "d,e,f / 1,2,3"),
        ("skiprows=[2, 4]", "a,b,c / 1,2,3 / 7,8,9"),
        ("skiprows=2, header=1", "1,2,3 / 4,5,6 / 7,8,9"),
        ("header=None, nrows=2", "0,1,2 / a,b,c / d,e,f"),
        ("skiprows=4, names=['p', 'q', 'r']", "p,q,r / 4,5,6 / 7,8,9"),
        ("header=3, names=['p', 'q', 'r']", "p,q,r / 7,8,9"),
        ("skiprows=5, names=['p', 'q', 'r', 's']", "p,q,r,s / 7,8,9,"),
        ("skiprows=5, names=['p', 'r'], usecols=[0, 2]", "p,r / 7,9"),
        ("header=1, nrows=1, usecols=['f', 'd']", "d,f / 1,3"),
        ("header=1, nrows=1, usecols='B:C'", "e,f / 2,3"),
    ] {
        assert_eq!(table(text, arguments), expected, "{arguments}");
    }
}

const SHOPS: &str = "a,col,y\n73.4,red,161.8\n55.2,blue,138.7\n49.9,red,116.4\n47.1,green,105.9\n34.7,blue,83.9\n33.3,green,82.6\n";

#[test]
fn totals_are_left_out_wherever_their_label_is() {
    let (header, rows) = SHOPS.split_once('\n').unwrap();
    for text in [
        format!("{SHOPS}293.6,Total,689.3\n"),
        format!("{SHOPS}293.6,All shops,689.4\n"),
        format!("{SHOPS}Total (6 shops),,689.3\n"),
        format!("{SHOPS}\n,,689.2999999999\n"),
        format!("{SHOPS}293.6,,689.3\n"),
        format!("{SHOPS},,114.883333\n"),
        format!("{SHOPS}Sum,,689.3\nMin,,82.6\nMax,,161.8\nSource: the shops\n"),
        format!("{header}\n293.6,Total,689.3\n{rows}"),
        SHOPS.replace("47.1", "178.5,North total,416.9\n47.1")
            + "115.1,South total,272.4\n293.6,Grand total,689.3\n",
    ] {
        assert_eq!(table(&text, ""), table(SHOPS, ""), "{text}");
        assert_eq!(read(&text, "").unwrap().notes[0].code, "footer_rows");
    }
}

#[test]
fn rows_that_do_not_add_up_are_data() {
    for last in ["60.5,Total Recall,120", "900,gold,2000", "293.6,red,100", ",,200", "Max,blue,100"] {
        assert_eq!(read(&format!("{SHOPS}{last}\n"), "").unwrap().rows, 7, "{last}");
    }
    assert_eq!(read("x,y\n5,\n4,76\n4,62\n4,54\n3,46\n-2,\n-4,59\n-4,\n", "").unwrap().rows, 8);
    assert_eq!(read(&format!("{SHOPS}293.6,Total,689.3\n"), "skipfooter=0").unwrap().rows, 7);
}

#[test]
fn a_word_among_numbers_can_be_counted_as_missing_with_one_click() {
    let (text, settings) =
        ("x,y\n1.5,a\n-,b\n2.5,a\n4,b\n", "data = read_csv('t.csv')\ntarget = number('x')");
    let read = |settings: &str| load(text, &foldlab::settings::parse(settings).unwrap().data);
    let fixed = foldlab::settings::apply(settings, &read(settings).err().unwrap().fixes[0]);
    assert_eq!(read(&fixed).unwrap().rows, 3);
    assert!(!foldlab::settings::source(&fixed).unwrap().states_missing("x"));
}

#[test]
fn version_1_of_the_decoders_first_line_becomes_notes() {
    let sheet =
        "\u{feff}#foldlab-sheet=1;hidden=1;uncalculated=0;hours=1;merged=1 4;name=A;B\nTitle,\nx,y\na,1\na,5";
    let dataset = read(sheet, "").unwrap();
    assert_eq!(dataset.file_rows, Some(vec![3, 4]));
    assert_eq!(codes(&dataset.notes), [("hidden_sheet", 0), ("hours", 1), ("merged_cells", 0)]);
    assert_eq!(dataset.notes[0].message, "The first sheet is hidden, so \"A;B\" was read.");
    assert_eq!(codes(&read(&sheet.replace("1 4", "1"), "").unwrap().notes).len(), 2);

    let text = "\u{feff}#foldlab-text=1;name=windows-1251\nx;y\na;1\na;5";
    assert_eq!(
        (table(text, ""), read(text, "").unwrap().notes[0].code),
        ("x,y / a,1 / a,5".into(), "encoding")
    );
}
