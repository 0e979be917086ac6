use crate::{plan, try_plan};
use itertools::Itertools;

const BLOBS: &str = "data = blobs()\nmodel = ";
const TITANIC: &str = "data = read_csv(\"titanic.csv\")\n";
const SMALL: &str = "model = nn.Sequential(nn.LazyLinear(1))";

#[test]
fn each_mistake_is_pointed_at_and_its_fix_works() {
    let rare = format!("{TITANIC}target = \"Survived\"\nfeatures = [category(\"Parch\")]\n");
    let texts = [
        format!("{BLOBS}nn.Sequential(nn.Linear(3, 3))"),
        format!("{BLOBS}nn.Sequential(nn.Linear(2, 16), nn.ReLU(), nn.Linear(8, 3))"),
        format!("{BLOBS}nn.Sequential(nn.Linear(2, 1))"),
        format!("{BLOBS}Sequential([Dense(10, activation=\"softmax\")])"),
        format!("{BLOBS}Sequential([Dense(3, input_shape=(4,))])"),
        format!("{BLOBS}nn.Sequential(nn.ReLU(), nn.Linear(2, 3))"),
        format!("{BLOBS}nn.Sequential(nn.Linear(2, 3), nn.Softmax(dim=1), nn.Linear(3, 3))"),
        format!("{BLOBS}nn.Sequential(nn.Linear(2, 5000), nn.Linear(5000, 5000), nn.Linear(5000, 3))"),
        "data = mnist()\nmodel = Sequential([Dense(4000), Dense(10)])\nbatch_size = None".into(),
        format!("data = range(30)\n{SMALL}"),
        format!("{TITANIC}{SMALL}"),
        format!("{TITANIC}target = \"Fare\"\nmodel = nn.Sequential(nn.LazyLinear(2))"),
        format!("{TITANIC}target = \"Fare\"\n{SMALL}\nscoring = \"accuracy\""),
        format!("{TITANIC}groups = \"Ticket\"\norder_by = \"Fare\""),
        format!("{rare}model = nn.Sequential(nn.Linear(7, 1))"),
        format!("{rare}{SMALL}\nfresh_model = False"),
        format!("{rare}{SMALL}\nepochs = choice(1, 2)\ninner_cv = KFold(800)"),
        format!("{rare}{SMALL}\ncv = PredefinedSplit([0] * 891)"),
    ];
    let describe = |text: &String| {
        let mistake = try_plan(text).err().expect(text);
        let span = mistake.span.expect(text);
        let mut fixes = mistake.fixes.iter().map(|fix| {
            plan(&foldlab::lang::apply(text, fix));
            format!("\n  fix: {}", fix.label)
        });
        let (place, hint) = (&text[span.start..span.end], mistake.hint.expect(text));
        format!("{place}\n  {}\n  hint: {hint}{}", mistake.message, fixes.join(""))
    };
    insta::assert_snapshot!(texts.iter().map(describe).join("\n"));
}

#[test]
fn the_default_folds_fit_the_data() {
    let default = |more: &str| plan(&format!("{TITANIC}seed = 3\n{more}")).folds.splitter.to_string();
    assert_eq!(default("target = \"Fare\""), "KFold(n_splits=5, shuffle=True, random_state=3)");
    assert_eq!(default("target = \"Sex\""), "StratifiedKFold(n_splits=5, shuffle=True, random_state=3)");
    assert_eq!(default("target = \"Fare\"\ngroups = \"Ticket\""), "GroupKFold(n_splits=5)");
    assert_eq!(default("target = \"Sex\"\ngroups = \"Ticket\""), "StratifiedGroupKFold(n_splits=5)");
    assert_eq!(default("target = \"Sex\"\norder_by = \"Fare\""), "TimeSeriesSplit(n_splits=5)");
}

#[test]
fn a_named_f_test_must_rank_as_the_target_calls_for() {
    let settings = |target: &str, outputs: usize, test: &str| {
        let model = format!("model = nn.Sequential(nn.LazyLinear({outputs}))");
        format!(
            "{TITANIC}target = \"{target}\"\nfeatures = [\"Age\"]\nselect = SelectKBest({test}, k=1)\n{model}"
        )
    };
    for (target, outputs, named, fitting) in
        [("Fare", 1, "f_classif", "f_regression"), ("Pclass", 3, "f_regression", "f_classif")]
    {
        let text = settings(target, outputs, named);
        let fixed = foldlab::lang::apply(&text, &try_plan(&text).err().unwrap().fixes[0]);
        assert_eq!(fixed, settings(target, outputs, fitting));
        plan(&fixed);
    }
    // With two classes, each is a rising function of the other.
    plan(&settings("Survived", 1, "f_regression"));
}
