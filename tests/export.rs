//! What the scripts say. `tests/peers/export.test.ts` runs them.

use foldlab::data::{FileName, Files};
use foldlab::diagnostic::Result;
use foldlab::plan::Plan;
use foldlab::settings::parse;
use foldlab_export::{Export, Runner, export};

const MODEL: &str = "model = nn.Sequential(nn.LazyLinear(8), nn.ReLU(), nn.LazyLinear(3))";
const IRIS: &str = include_str!("../data/iris.csv");

fn files() -> Files {
    let mut files = Files::default();
    for (name, text) in [
        ("iris.csv", IRIS),
        ("titanic.csv", include_str!("../data/titanic.csv")),
        ("diabetes.csv", include_str!("../data/diabetes.csv")),
        ("../in/iris.cleaned.csv", &IRIS.replace(',', ";")),
        ("iris.gz", IRIS),
    ] {
        files.insert(FileName::new(name), text.into());
    }
    files
}

fn exported(text: &str, runner: Runner, has_file: bool) -> Result<Export> {
    export(&parse(text).unwrap(), &files(), runner, has_file)
}

fn example(name: &str, runner: Runner) -> String {
    let text = std::fs::read_to_string(format!("tests/recorded/examples/{name}.py")).unwrap();
    exported(&text, runner, true).unwrap().script
}

fn iris(name: &str, more: &str) -> String {
    format!("data = read_csv({name:?})\ntarget = \"species\"\n{MODEL}\n{more}")
}

#[test]
fn scripts_read_well() {
    for name in ["rotation", "blobs", "titanic", "titanic-compare"] {
        insta::assert_snapshot!(name, example(name, Runner::PyTorch));
    }
    insta::assert_snapshot!("diabetes-nested-ray", example("diabetes-nested", Runner::Ray));
}

const DIABETES: &str = "data = read_csv('diabetes.csv')\ntarget = 'progression'\nfeatures = ['age', 'bmi']";

#[test]
fn a_scikit_learn_model_needs_no_torch() {
    let script =
        |runner| exported(&format!("{DIABETES}\nmodel = Ridge(alpha=2)"), runner, true).unwrap().script;
    insta::assert_snapshot!("ridge", script(Runner::PyTorch));
    assert!(!script(Runner::Ray).contains("torch"));
}

#[test]
fn a_network_and_another_model_share_a_script() {
    let network = "nn.Sequential(nn.LazyLinear(4), nn.BatchNorm1d(4), nn.Dropout(0.2), nn.LazyLinear(1))";
    let text = format!("{DIABETES}\nmodel = choice(Ridge(), {network})\nbatch_size = 16\nearly_stopping = 3");
    insta::assert_snapshot!("ridge-or-network", exported(&text, Runner::PyTorch, true).unwrap().script);
}

#[test]
fn a_column_name_is_never_read_as_a_template() {
    let name = "{{ ray }} {% include 'main' %} {# #}";
    let mut files = Files::default();
    files.insert(FileName::new("iris.csv"), IRIS.replacen("species", name, 1).into());
    let settings = parse(&iris("iris.csv", &format!("target = {name:?}"))).unwrap();
    let script = export(&settings, &files, Runner::PyTorch, true).unwrap().script;
    assert!(script.contains(&format!("table[{name:?}]")), "{script}");
}

#[test]
fn only_a_plain_file_that_the_reader_has_is_read_as_it_is() {
    let is_cleaned =
        |name, has_file| exported(&iris(name, ""), Runner::PyTorch, has_file).unwrap().cleaned.is_some();
    assert!(!is_cleaned("iris.csv", true));
    assert!(is_cleaned("iris.csv", false));
    assert!(is_cleaned("iris.gz", true));
    assert!(is_cleaned("../in/iris.cleaned.csv", true));
}

#[test]
fn a_cleaned_copy_is_named_for_its_file_and_its_text() {
    let name = |more| {
        let Export { script, cleaned } =
            exported(&iris("../in/iris.cleaned.csv", more), Runner::PyTorch, true).unwrap();
        let name = cleaned.unwrap().name;
        assert!(script.contains(&format!("\"{name}\"")));
        name
    };
    assert!(name("").starts_with("iris.cleaned.cleaned-"));
    assert_eq!(name(""), name("epochs = 3"));
    assert_ne!(name(""), name("features = [\"petal_length\"]"));
}

const TOO_LARGE: [&str; 7] = [
    "data = blobs()\nmodel = nn.Sequential(nn.Linear(2, 2000000), nn.Linear(2000000, 2000000), nn.LazyLinear(3))",
    "data = blobs(per_class=5000)\nmodel = nn.Sequential(nn.Linear(2, 100000), nn.LazyLinear(3))\nbatch_size = None",
    "data = blobs(per_class=100000000)\nmodel = nn.Sequential(nn.LazyLinear(3))",
    "data = blobs(per_class=100000000)\ncv = StratifiedKFold(10)\nmodel = nn.Sequential(nn.LazyLinear(3))",
    "data = blobs()\ncv = LeavePOut(p=4)\nmodel = nn.Sequential(nn.LazyLinear(3))",
    "data = blobs()\ncv = RepeatedKFold(n_repeats=100000)\nmodel = nn.Sequential(nn.LazyLinear(3))",
    "data = blobs()\ninner_cv = LeavePOut(p=4)\nepochs = choice(1, 2)\nmodel = nn.Sequential(nn.LazyLinear(3))",
];

#[test]
fn a_job_that_is_too_large_to_run_still_exports() {
    for text in TOO_LARGE.into_iter().chain(["data = range(1000000000)"]) {
        assert!(Plan::new(parse(text).unwrap(), &files()).is_err_and(|mistake| mistake.is_too_large()));
        assert!(exported(text, Runner::Ray, true).unwrap().script.contains("CV.split("), "{text}");
    }
    let script = exported(TOO_LARGE[2], Runner::Ray, true).unwrap().script;
    assert!(script.contains("torch.randn(100000000, "));
}

#[test]
fn being_too_large_hides_no_mistake() {
    let message = |text: String| {
        let mistake = exported(&text, Runner::Ray, true).unwrap_err();
        assert!(mistake.span.is_some() && !mistake.is_too_large(), "{text}");
        mistake.message
    };
    for text in TOO_LARGE {
        assert!(message(text.replace("LazyLinear(3)", "LazyLinear(4)")).contains("gives 4 outputs"));
        assert!(message(text.replace("LazyLinear(3)", "Linear(7, 3)")).contains("takes 7 inputs"));
        assert!(message(format!("{text}\nscoring = \"r2\"")).contains("r2 scores numbers"));
    }
    assert!(
        message("data = blobs(per_class=100000000)\nmodel = Ridge()".into()).contains("predicts amounts")
    );
    assert!(message(format!("{}\ncv = GroupKFold()", TOO_LARGE[2])).contains("no groups are set"));
    assert!(message(format!("{}\ncv = KFold(400000000)", TOO_LARGE[2])).contains("folds need"));
}

#[test]
fn a_file_that_is_too_large_to_read_is_not_offered_an_export() {
    let mut files = Files::default();
    files.insert(FileName::new("long.csv"), "1\n".repeat(foldlab::limits::ROWS + 9).into());
    let mistake =
        export(&parse("data = read_csv(\"long.csv\")").unwrap(), &files, Runner::Ray, true).unwrap_err();
    assert!(mistake.message.contains("2,000,000 rows") && !mistake.is_too_large());
}
