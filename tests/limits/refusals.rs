//! What is past a limit is refused by name, with a little of the memory that it would have taken.

use crate::capped::capped;
use crate::{MB, numbered, table, try_plan};
use foldlab_course::lesson::Lesson;
use itertools::Itertools;

const LINEAR: &str = "model = nn.Sequential(nn.LazyLinear(3))";

#[test]
fn settings() {
    let choice = |count| format!("choice({})", numbered(count, "1#", ", "));
    let wide =
        |width| format!("data = blobs()\nmodel = nn.Sequential(nn.Linear(2, {width}), nn.LazyLinear(3))");
    let classes =
        "data = blobs(per_class=2, centres=[[0]] * 20000)\nmodel = nn.Sequential(nn.LazyLinear(20000))";
    let cases = [
        ("data = blobs()\ncv = LeavePOut(40)".into(), "over a billion folds, and the limit is 20,000"),
        ("data = range(2000000)\ncv = LeavePOut(1000000)".into(), "the limit is 20,000"),
        ("data = blobs()\ncv = RepeatedKFold(n_repeats=4000000000)".into(), "the limit is 20,000"),
        ("data = range(1000000)\ncv = KFold(101)".into(), "the most for 1,000,000 rows is 100"),
        (wide(900_000_000u32), "the limit of 10,000,000 weights"),
        (wide(u32::MAX), "the limit of 10,000,000 weights"),
        ("data = range(4000000000)".into(), "the limit is 2,000,000"),
        ("data = blobs(per_class=4000000000)".into(), "the limit is 2,000,000"),
        ("data = blobs(per_class=1000000, centres=[[0] * 1000])".into(), "the limit is 110,000,000"),
        ("data = blobs(centres=[[0] * 1000000000])".into(), "2,000,000"),
        ("data = blobs()\nmodel = Sequential([Dense(3)] * 100)".into(), "the limit is 64"),
        (format!("data = blobs()\nepochs = {}\nbatch_size = {}", choice(20), choice(20)), "the limit is 256"),
        (format!("data = {}", "(".repeat(100_000)), "more than 32 deep"),
        (format!("data = {}1", "-".repeat(100_000)), "more than 32 deep"),
        ("#".repeat(200_001), "the limit is 200,000"),
        (format!("{classes}\ncv = KFold(2)"), "of memory, and the limit is 3,072 MB"),
        (
            format!("data = blobs()\ncv = RepeatedKFold(n_repeats=4000)\n{LINEAR}\nepochs = {}", choice(256)),
            "of memory, and the limit is 3,072 MB",
        ),
    ];
    for (settings, limit) in cases {
        let message = capped(32 * MB, || try_plan(&settings, "").err()).expect(limit).message;
        assert!(message.contains(limit), "{message}");
    }
}

#[test]
fn inner_folds_that_list_few_rows() {
    let settings = format!(
        "data = blobs()\ncv = ShuffleSplit(20000, train_size=2, test_size=1)\n{LINEAR}\nepochs = choice(1, 2)\n\
         inner_cv = RepeatedKFold(n_splits=2, n_repeats=10000)"
    );
    let message = capped(100 * MB, || try_plan(&settings, "").err()).unwrap().message;
    assert!(message.contains("the limit of 1,000,000 folds"), "{message}");
}

#[test]
fn sets_of_features_that_each_fit() {
    let sets = (0..10).map(|more| format!("[\"c0\"] * {}", 5_000 + more)).join(", ");
    let settings = format!("data = read_csv(\"t.csv\")\ntarget = \"y\"\nfeatures = choice({sets})\n{LINEAR}");
    let table = table(10_000, 1);
    let mistake = capped(32 * MB, || try_plan(&settings, &table).err()).unwrap();
    assert!(mistake.message.contains("the limit is 3,072 MB") && !mistake.is_too_large(), "{mistake}");
}

#[test]
fn lessons() {
    let quiz = |body: &str| format!("```quiz\n{body}\nHow many?\nanswer: rows\n```\n");
    let fence = format!("```foldlab\ndata = range(9)\n#{}\n```\n", "-".repeat(150_000));
    let cases = [
        (
            format!("{}\n{}\n{}\n", "|a".repeat(500), "|-".repeat(500), "a\n".repeat(500)).repeat(160),
            "100,000 cells",
        ),
        ("a".repeat(500_001), "the limit is 500,000"),
        ("```\n```\n".repeat(2_001), "at most 2,000 fences"),
        (quiz("settings: data = range(9)").repeat(201), "at most 200 questions"),
        (quiz(&numbered(20_000, "vary: v# = 1", "\n")), "at most 100 variables"),
        (quiz("vary: n = 1 to 1000000000000"), "more than 1,000 variants"),
        (format!("{{{{{}1}}}}", "(".repeat(100_000)), "longer than 300"),
        (fence.clone() + &quiz("vary: n = 1 to 1000").repeat(200), "the limit of 32 MB"),
        (fence + &"{{rows}} ".repeat(2_000), "the limit of 32 MB"),
    ];
    for (markdown, limit) in cases {
        let problems = capped(64 * MB, || Lesson::parse(&markdown).err()).expect(limit);
        assert!(problems[0].message.contains(limit), "{}", problems[0].message);
    }
}
