use crate::{plan, try_plan};
use itertools::Itertools;

const BLOBS: &str = "data = blobs()\nmodel = ";
const TITANIC: &str = "data = read_csv(\"titanic.csv\")\n";
const SITES: &str =
    "x,kind,site\n0,a,s0\n7,a,s0\n3,b,s1\n10,b,s1\n6,c,s2\n2,c,s2\n9,b,s2\n5,b,s3\n1,b,s3\n8,c,s3\n4,a,s3\n";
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
            plan(&foldlab::settings::apply(text, fix));
            format!("\n  fix: {}", fix.label)
        });
        let (place, hint) = (&text[span.start..span.end], mistake.hint.expect(text));
        format!("{place}\n  {}\n  hint: {hint}{}", mistake.message, fixes.join(""))
    };
    insta::assert_snapshot!(texts.iter().map(describe).join("\n"));
}

#[test]
fn the_default_folds_fit_the_data() {
    let default = |more: &str| plan(&format!("{TITANIC}seed = 3\n{more}")).data.splitter.to_string();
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
        let fixed = foldlab::settings::apply(&text, &try_plan(&text).err().unwrap().fixes[0]);
        assert_eq!(fixed, settings(target, outputs, fitting));
        plan(&fixed);
    }
    // With two classes, each is a rising function of the other.
    plan(&settings("Survived", 1, "f_regression"));
}

#[test]
fn a_last_activation_that_would_not_do_what_it_says_is_refused() {
    let regression = format!("{TITANIC}target = \"Fare\"\nfeatures = [\"Age\"]\n");
    let two_classes = format!("{TITANIC}target = \"Survived\"\nfeatures = [\"Age\"]\n");
    let cases = [
        (&regression[..], "nn.Sequential(nn.LazyLinear(1), nn.Sigmoid())", "nn.Sequential(nn.LazyLinear(1))"),
        (&regression, "nn.Sequential(nn.LazyLinear(1), nn.ReLU())", "nn.Sequential(nn.LazyLinear(1))"),
        (
            &regression,
            "Sequential([\n  Dense(1),\n  Activation('tanh'),\n])",
            "Sequential([\n  Dense(1),\n])",
        ),
        (
            &regression,
            "Sequential([Dense(1, activation='sigmoid', name='a')])",
            "Sequential([Dense(1, name='a')])",
        ),
        (&two_classes, "Sequential([Dense(1, 'softmax')])", "Sequential([Dense(1)])"),
        (&two_classes, "Sequential([Dense(2, activation='sigmoid')])", "Sequential([Dense(2)])"),
        (
            &format!("{regression}squash = nn.Sigmoid()\n"),
            "nn.Sequential(nn.LazyLinear(4), squash, nn.LazyLinear(1), squash)",
            "nn.Sequential(nn.LazyLinear(4), squash, nn.LazyLinear(1))",
        ),
    ];
    for (start, model, expected) in cases {
        assert_eq!(fixed(&format!("{start}model = {model}")), format!("{start}model = {expected}"));
    }
    plan(&format!("{two_classes}model = Sequential([Dense(1, 'sigmoid')])"));
    plan(&format!("{two_classes}model = Sequential([Dense(2, 'softmax')])"));
}

#[test]
fn fitting_a_layer_to_the_data_changes_only_that_width() {
    let cases = [
        (
            "Sequential([Dense(10, activation='softmax', input_dim=2)])",
            "Sequential([Dense(3, activation='softmax', input_dim=2)])",
        ),
        (
            "nn.Sequential(nn.Linear(in_features=5, out_features=width), nn.Linear(width, 3))",
            "nn.Sequential(nn.Linear(in_features=2, out_features=width), nn.Linear(width, 3))",
        ),
        (
            "nn.Sequential(nn.Linear(2, width), torch.nn.Linear(width, 1))",
            "nn.Sequential(nn.Linear(2, width), torch.nn.Linear(width, 3))",
        ),
    ];
    for (model, expected) in cases {
        assert_eq!(fixed(&format!("width = 8\n{BLOBS}{model}")), format!("width = 8\n{BLOBS}{expected}"));
    }
    let rare = format!("{TITANIC}target = \"Survived\"\nfeatures = [category(\"Parch\")]\nwidth = 8\n");
    assert_eq!(
        fixed(&format!("{rare}model = nn.Sequential(nn.Linear(7, width), nn.Linear(width, 1))")),
        format!("{rare}model = nn.Sequential(nn.LazyLinear(width), nn.Linear(width, 1))")
    );
}

#[test]
fn ten_folds_typed_over_a_variable_run_as_ten() {
    let plan = plan(&format!("k = 5\ncv = KFold(n_splits=10)\n{BLOBS}nn.Sequential(nn.Linear(2, 3))"));
    assert_eq!(plan.data.folds.len(), 10);
    assert_eq!(plan.notes[0].code, "unused_variable");
}

#[test]
fn a_number_of_folds_keeps_the_kind_of_splitter_that_the_data_needs() {
    let text = |more: &str| format!("{TITANIC}target = \"Survived\"\ncv = 10\n{more}");
    let splitter = |more| plan(&text(more)).data.splitter.to_string();
    assert_eq!(splitter(""), "StratifiedKFold(n_splits=10, shuffle=True, random_state=0)");
    assert_eq!(splitter("groups = \"Ticket\""), "StratifiedGroupKFold(n_splits=10)");
    assert_eq!(splitter("order_by = \"Fare\""), "TimeSeriesSplit(n_splits=10)");
    let three_groups = text("groups = \"Pclass\"");
    let span = try_plan(&three_groups).err().unwrap().span.unwrap();
    assert_eq!(&three_groups[span.start..span.end], "10");
}

/// The text after its mistake's first fix, which must leave it sound.
fn fixed(text: &str) -> String {
    let fixed = foldlab::settings::apply(text, &try_plan(text).err().expect(text).fixes[0]);
    plan(&fixed);
    fixed
}

#[test]
fn an_empty_fold_is_refused_even_without_a_model() {
    let mut files = foldlab::data::Files::default();
    files.insert(foldlab::data::FileName::new("t.csv"), SITES.into());
    let text =
        "data = read_csv('t.csv')\ntarget = 'kind'\ngroups = 'site'\ncv = StratifiedGroupKFold(n_splits=4)";
    let folds = |text: &str| foldlab::plan::SplitData::new(&foldlab::settings::parse(text).unwrap(), &files);
    let mistake = folds(text).err().unwrap();
    assert!(mistake.message.ends_with("has no rows to validate."), "{mistake}");
    assert_eq!(folds(&foldlab::settings::apply(text, &mistake.fixes[0])).unwrap().folds.len(), 4);
}
