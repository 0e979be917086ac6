//! "How many times does each row validate?"

use crate::diagnostic::counted;
use crate::plan::Plan;
use crate::report::Preview;
use crate::split::Splitter;
use itertools::Itertools;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Exercise {
    pub question: String,
    pub options: Vec<Answer>,
    /// The rotation and its tally, to show once the reader has answered.
    pub preview: Preview,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Answer {
    pub label: String,
    pub correct: bool,
    pub feedback: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Claim {
    Times(usize),
    OncePerEpoch,
    ByChance,
    SomeNever,
}

/// What was counted.
struct Facts<'a> {
    splitter: &'a Splitter,
    rounds: usize,
    least: usize,
    most: usize,
    truth: Claim,
}

impl Exercise {
    pub fn new(plan: &Plan) -> Self {
        let preview = Preview::new(plan);
        let facts = Facts::new(&plan.data.splitter, &preview);
        let answer = |claim: Claim| Answer {
            label: claim.label(),
            correct: claim == facts.truth,
            feedback: if claim == facts.truth { facts.explanation() } else { facts.correction(claim) },
        };
        let question = format!("{}, how many times does each row validate?", facts.setting());
        Self { question, options: facts.claims().into_iter().map(answer).collect(), preview }
    }
}

impl Claim {
    fn label(self) -> String {
        match self {
            Self::Times(0) => "Never".into(),
            Self::Times(1) => "Exactly once".into(),
            Self::Times(2) => "Twice".into(),
            Self::Times(times) => {
                let words = ["Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"];
                words.get(times - 3).map_or_else(|| counted(times, "time"), |word| format!("{word} times"))
            }
            Self::OncePerEpoch => "Once per epoch".into(),
            Self::ByChance => "It varies: chance decides".into(),
            Self::SomeNever => "Some rows never, the others once".into(),
        }
    }
}

impl<'a> Facts<'a> {
    fn new(splitter: &'a Splitter, preview: &Preview) -> Self {
        use Splitter::{GroupShuffleSplit, ShuffleSplit, StratifiedShuffleSplit};
        let (least, most) = preview.validations();
        let truth = match splitter {
            _ if least == most => Claim::Times(most as usize),
            ShuffleSplit { .. } | StratifiedShuffleSplit { .. } | GroupShuffleSplit { .. } => Claim::ByChance,
            _ => Claim::SomeNever,
        };
        Self { splitter, rounds: preview.rounds, least: least as usize, most: most as usize, truth }
    }

    fn setting(&self) -> String {
        match (self.splitter, self.splitter.repeats()) {
            (Splitter::KFold { n_splits, shuffle: None }, _) => {
                format!("In {n_splits}-fold cross-validation")
            }
            (Splitter::KFold { n_splits, .. }, _) => format!("In shuffled {n_splits}-fold cross-validation"),
            (_, repeats @ 2..) => {
                format!("In {}-fold cross-validation with {repeats} repeats", self.rounds / repeats)
            }
            (splitter, _) => format!("In the {} of {}", counted(self.rounds, "round"), splitter.name()),
        }
    }

    fn claims(&self) -> Vec<Claim> {
        let (every_round, once) = (Claim::Times(self.rounds), Claim::Times(1));
        let per_repeat = Claim::Times(self.rounds / self.splitter.repeats());
        let claims = match (self.splitter, self.truth) {
            (Splitter::KFold { shuffle: None, .. }, _) => {
                vec![every_round, Claim::Times(0), once, Claim::OncePerEpoch]
            }
            (_, Claim::Times(2..)) => vec![every_round, per_repeat, self.truth, once, Claim::ByChance],
            // Here chance happened to pick no row twice, so "some never" would be true as well.
            (_, Claim::ByChance) if self.most == 1 => {
                vec![every_round, once, Claim::ByChance, Claim::OncePerEpoch]
            }
            _ => vec![every_round, once, Claim::ByChance, Claim::SomeNever],
        };
        claims.into_iter().unique().collect()
    }

    fn explanation(&self) -> String {
        match (self.truth, self.splitter) {
            (Claim::Times(1), _) => format!(
                "Each row belongs to one fold, and each fold takes one turn to validate. In the other {}, \
                 the row trains.",
                counted(self.rounds - 1, "round")
            ),
            (Claim::Times(times), splitter) if splitter.repeats() > 1 => {
                format!(
                    "Each repeat is a whole rotation, in which a row validates once, and there are {times} of them."
                )
            }
            (Claim::Times(times), _) => {
                format!("Every row is held out in {times} of the {} rounds.", self.rounds)
            }
            (Claim::ByChance, _) => format!(
                "Each round draws its validation rows afresh, with no memory of the others. Here the counts \
                 run from {} to {}.",
                self.least, self.most
            ),
            (_, Splitter::TimeSeriesSplit { .. }) => {
                "A row may only be predicted from earlier ones. The first rows have no past to train on, so \
                 they never validate, and each later row validates once."
                    .into()
            }
            _ => "The rows that belong to no fold only ever train, and each of the others validates once."
                .into(),
        }
    }

    /// Speaks to the misconception behind a wrong claim.
    fn correction(&self, claim: Claim) -> String {
        match (claim, self.truth) {
            (Claim::Times(0), _) => "That is a single split, where a training row never gets to validate. Here \
                                     the roles rotate: every fold takes its turn at being held out."
                .into(),
            (Claim::Times(times), _) if times == self.rounds => format!(
                "That counts the rounds. There are {times} of them, but each validates only some of the rows, \
                 and a row that validated in all of them would never train."
            ),
            (Claim::Times(1), Claim::Times(_)) => {
                "That holds for one rotation through the folds. Here the rows are dealt out more than once.".into()
            }
            (Claim::Times(1), Claim::ByChance) => {
                "That needs folds that share out the rows. These rounds do not take turns, so nothing stops a \
                 row from being drawn again, or missed."
                    .into()
            }
            (Claim::Times(1), _) => "That holds for most rows, but look at those that no round holds out.".into(),
            (Claim::Times(times), _) => {
                format!("That counts the {times} folds of one repeat, and a row is in only one of them.")
            }
            (Claim::OncePerEpoch, _) => "An epoch is one pass over the training rows, inside a round. More \
                                         epochs train for longer, and do not change which rows are held out."
                .into(),
            (Claim::ByChance, Claim::SomeNever) => {
                "Nothing here is drawn at random: a row's place decides whether it validates.".into()
            }
            (Claim::ByChance, _) => "Shuffling can change which round a row validates in, but not how often: \
                                     the rounds still share out all the rows evenly."
                .into(),
            (Claim::SomeNever, Claim::ByChance) => {
                "Some rows may be missed, but nothing stops the others from being drawn more than once.".into()
            }
            (Claim::SomeNever, _) => "No row is left out here: between them, the rounds cover all the data.".into(),
        }
    }
}
