use super::*;

const GIVEN: &str = "data = read_csv(\"visits.csv\")\ntarget = \"ill\"\ngroups = \"patient\"\nfeatures = [\"dose\"]\n\
                     cv = KFold(3)\nmodel = nn.Sequential(nn.LazyLinear(1))\n";

fn fix(given: &str, rest: &str) -> Question {
    question(&format!("Fix it.\nsettings:\n  {}\n{rest}", given.replace('\n', "\n  ")))
}

fn verdict(question: &Question, settings: &str) -> Result<(), String> {
    let Mark { correct, feedback } = mark(question, Reply::Settings(settings.into()));
    if correct { Ok(()) } else { Err(feedback.text) }
}

#[test]
fn any_settings_that_do_the_job_are_right() {
    let question = fix(GIVEN, "goal: no group_leak");
    for cv in
        ["GroupKFold(2)", "LeaveOneGroupOut()", "None", "KFold(4)  # which happens to cut between patients"]
    {
        let reply = GIVEN.replace("KFold(3)", cv).replace("\"patient\"", "'Patient'");
        assert_eq!(verdict(&question, &reply), Ok(()), "{cv}");
    }
}

#[test]
fn hiding_the_fault_is_not_fixing_it() {
    let question = fix(GIVEN, "goal: no group_leak");
    let fixed = GIVEN.replace("KFold(3)", "GroupKFold(2)");
    let replies = [
        GIVEN.into(),
        GIVEN.replace("KFold(3)", "KFold(3)  # GroupKFold(3)"),
        GIVEN.replace("groups = \"patient\"\n", ""),
        GIVEN.replace("\"patient\"", "\"day\""),
        "data = range(12)".into(),
        fixed.replace("\"ill\"", "\"day\""),
        fixed.replace("model =", "# model ="),
        fixed.replace("GroupKFold(2)", "GroupShuffleSplit(1)"),
        fixed.clone() + "fresh_model = False",
        fixed.replace("Fold", "fold"),
        String::new(),
    ];
    insta::assert_snapshot!(replies.map(|reply| verdict(&question, &reply).unwrap_err()).join("\n"));
}

#[test]
fn a_missed_goal_says_how_things_stand() {
    let question =
        fix(GIVEN, "goal: rounds >= 4\ngoal: shuffled\n  Still {{rounds}} rounds in order.\nexplain: So.");
    let feedback = "The goal is rounds >= 4, and rounds is 3.\nStill 3 rounds in order.";
    assert_eq!(verdict(&question, GIVEN), Err(feedback.into()));
    let fixed = format!("{GIVEN}cv = KFold(4, shuffle=True)").replacen("cv =", "# cv =", 1);
    assert_eq!(mark(&question, Reply::Settings(fixed)).feedback.text, "So.");
}

#[test]
fn settings_that_do_not_run_can_be_set_for_fixing() {
    let question = fix("data = range(10)\ncv = KFold(20)", "goal: rounds >= 5\nsolution: cv = KFold(5)");
    assert_eq!(problems(&question.source), [""; 0]);
    assert_eq!(verdict(&question, "data = range(10)\ncv = KFold(10)"), Ok(()));
    assert!(verdict(&question, "data = range(20)\ncv = KFold(20)").is_err());
}

#[test]
fn a_reply_can_neither_fetch_a_file_nor_train_for_long() {
    let question = fix(GIVEN, "goal: accuracy > 0.9");
    let slow = GIVEN.replace("nn.LazyLinear(1)", "nn.LazyLinear(500), nn.LazyLinear(1)") + "epochs = 1000000";
    assert!(verdict(&question, &slow).unwrap_err().contains("too long"));

    let (mut runs, mut files) = (Runs::default(), Files::default());
    files.insert(FileName::new("visits.csv"), visits().into());
    runs.settle(&files, |runs| question.is_right(0, &Reply::Settings(String::new()), runs)).unwrap();
    assert_eq!(question.is_right(0, &Reply::Settings("data = mnist()".into()), &runs), Ok(false));
    assert_eq!(runs.take_wanted(), []);
}
