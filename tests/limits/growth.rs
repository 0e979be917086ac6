//! Input just below the limits, shaped to make the work grow with its square. None of it is timed: where the
//! work did grow so, a case would take minutes or hours. Each runs on WebAssembly's stack, under a cap on memory.

use crate::capped::capped;
use crate::{MB, numbered, table, try_plan};
use foldlab::data::{FileName, Files};
use foldlab::report::{AppliedFix, Results};
use foldlab::schedule::Gpu;
use foldlab::{limits, settings};
use foldlab_course::classroom::{Gradebook, quiz_id};
use foldlab_course::lesson::{self, Lesson};
use foldlab_course::quiz::Runs;
use foldlab_export::{Runner, export};

fn each<T: Send>(cases: &[String], work: impl Fn(&str) -> T + Sync) -> Vec<T> {
    let all = || cases.iter().map(|case| capped(200 * MB, || work(case))).collect();
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(MB).spawn_scoped(scope, all).unwrap().join()
    })
    .unwrap()
}

#[test]
fn settings() {
    let long = "a".repeat(90_000);
    let chain = (0..10_000).map(|link| format!("v{} = v{link}\n", link + 1)).collect::<String>();
    let cases = [
        format!("v0 = 3\n{chain}epochs = v10000"),
        format!("v0 = choice({})\n{chain}epochs = v10000", numbered(256, "1#", ",")),
        numbered(18_000, "v#=1", ";"),
        numbered(12_000, "v#=w#", "\n"),
        "epochs = 1\n".repeat(18_000),
        "model.add(Dense(1))\n".repeat(9_000),
        "for a in b:\n".repeat(16_000),
        "print(1)\n".repeat(20_000),
        "a = fit(epochs=1)\n".repeat(11_000),
        ">>> a\n".repeat(33_000),
        "/* a\n".repeat(39_000),
        numbered(12_000, "v#=1//w#", "\n"),
        format!("optimizer = {}", "Adam(".repeat(39_000)),
        format!("v = [0] * 100000\nepochs = [{}", "v, ".repeat(3_000)),
        format!("{long} = 1\nepochs = {long}b"),
        format!("scoring = \"{long}\"\ncv = KFold({long}=1)"),
        format!("epochs = {}1", "1+".repeat(99_000)),
        format!("features = {}[]", "[1]+".repeat(49_000)),
        format!("epochs = a{}", ".a".repeat(99_000)),
        format!("epochs = a{}", "()".repeat(99_000)),
        format!("target = df{}", "[1]".repeat(66_000)),
        format!("cv = KFold({})", "a=1,".repeat(49_000)),
        format!("v = [0] * 500000\n{}", "w = [v]\n".repeat(24_000)),
        format!("v = [0] * 500000\n{}", "w = choice(v)\n".repeat(14_000)),
        format!("v = \"{long}\"\nfeatures = [v] * 2000"),
        "(\n".repeat(99_000),
        "\"".repeat(199_000),
        "\"\n".repeat(99_000),
        "“".repeat(66_000),
        "\\\n".repeat(99_000),
    ];
    let cases = cases.map(|text| format!("data = blobs()\n{text}"));
    assert!(cases.iter().all(|text| text.len() <= limits::SETTINGS_BYTES));
    let are_sound = each(&cases, |text| {
        settings::complete(text, text.len(), &[]);
        settings::hover(text, text.len() - 1);
        let mistakes = settings::parse(text).err().unwrap_or_default();
        mistakes.iter().flat_map(|mistake| &mistake.fixes).for_each(|fix| drop(settings::apply(text, fix)));
        mistakes.is_empty()
    });
    assert!(are_sound[0] && !are_sound[3]);
}

#[test]
fn lessons() {
    let quiz = |body: &str| format!("```quiz\nWhich?\n{body}\n```\n");
    let fence = format!("```foldlab\ndata = range(9)\n#{}\n```\n\n", "-".repeat(150_000));
    let sum = format!("{{{{{}1}}}}", "rows+".repeat(20));
    let cases = [
        format!("{fence}{{{{rows with {}}}}}", numbered(20_000, "v#=1", ";")),
        fence.clone() + &quiz(&format!("goal: shuffled\nsolution:\n{}", numbered(15_000, "  v# = 1", "\n"))),
        fence.clone() + &quiz(&format!("answer: 1\nexplain: {}", sum.repeat(1_900))),
        fence.clone() + &quiz(&"goal: rounds == 1\n".repeat(15_000)),
        fence + &"The accuracy is 0.5. ".repeat(15_000),
        quiz(&format!("answer: 1\n{}", "id: a\n".repeat(80_000))),
        quiz(&format!("answer: 1\nvary: v = {}", "[".repeat(400_000))),
        quiz(&"- [x] a\n".repeat(60_000)),
        quiz("answer: 1").repeat(200),
        format!("{{{{{}1{}}}}}", "(".repeat(149), ")".repeat(149)),
        format!("{{{{{}1}}}}", "-".repeat(299)),
        format!("```{}\n```", "a".repeat(490_000)),
        format!("[a]: {}\n\n{}", "b".repeat(200_000), "[a] ".repeat(50_000)),
        format!("{}\n{}\n{}", "|a".repeat(300), "|-".repeat(300), "|a\n".repeat(300)),
        format!(
            "```quiz\nvary: v = {}\n{}answer: 1\n```",
            "|-".repeat(99),
            format!("{{{{v}}}}\n{{{{v}}}}\n{}\n", "a\n".repeat(2_500)).repeat(90)
        ),
        numbered(20_000, "![](#.exe)", "\n"),
        "# a\n".repeat(100_000),
        ">".repeat(200_000),
        "- ".repeat(100_000) + "a",
        "[".repeat(400_000),
        "![".repeat(50_000) + &"](a.png)".repeat(40_000),
        "*a **b ".repeat(60_000),
        "<!--".repeat(100_000),
        "{{".repeat(200_000),
        "}}".repeat(200_000),
    ];
    assert!(cases.iter().all(|text| text.len() <= limits::LESSON_BYTES));
    let are_shown = each(&cases, |markdown| {
        let (mut runs, files) = (Runs::default(), Files::default());
        runs.settle(&files, |runs| lesson::check(markdown, runs));
        let Ok(lesson) = Lesson::parse(markdown) else { return false };
        quiz_id(&lesson);
        runs.settle(&files, |runs| lesson.render(1, runs)).is_ok()
    });
    assert!(are_shown[2] && !are_shown[7]);
}

#[test]
fn codes() {
    let filled = |piece: &str| piece.repeat(MB / piece.len());
    let cases = [
        format!("a{}", filled("QZ1ZZ")),
        filled("QZ1 "),
        "QZ1ZZ ".repeat(1_000) + &filled(" "),
        filled("aa10Z "),
        filled("q"),
    ];
    let counts = each(&cases, |text| Gradebook::count_codes(text).ok());
    assert_eq!(counts, [Some(0), None, Some(1_000), Some(0), Some(0)]);
}

#[test]
fn a_table_of_very_many_columns() {
    let settings =
        "data = read_csv(\"t.csv\")\ntarget = \"y\"\ncv = KFold(2)\nmodel = Sequential([Dense(1)])";
    let scripts = each(&[table(4, 50_000)], |table| {
        let plan = try_plan(settings, table).unwrap();
        let no_fix = |_: &_| AppliedFix { label: String::new(), settings: String::new() };
        Results::new(&plan, Vec::new()).report(plan.place(&Gpu::Absent, 1).unwrap().device, false, &no_fix);
        let mut files = Files::default();
        files.insert(FileName::new("t.csv"), table.into());
        export(&plan.settings, &files, Runner::PyTorch, true).unwrap().script
    });
    assert!(scripts[0].contains("\"c49999\""));
}

#[test]
fn very_many_columns_named_in_another_case() {
    let features = format!("features = [{}]", numbered(15_000, "'C#'", ","));
    let settings = format!(
        "data = read_csv('t.csv')\ntarget = 'y'\n{features}\ncv = KFold(2)\nmodel = Sequential([Dense(1)])"
    );
    assert_eq!(try_plan(&settings, &table(4, 15_000)).unwrap().candidates[0].most_inputs, 15_000);
}
