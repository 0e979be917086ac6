use foldlab::exercise::Exercise;
use foldlab::plan::Plan;
use foldlab::split::{Fold, Rows, Size, Splitter, Splitter::*};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::HashSet;

#[derive(Debug)]
pub struct Case {
    classes: Vec<u32>,
    groups: Vec<u32>,
    seed: u32,
    shuffle: bool,
    test_size: Option<Size>,
    train_size: Option<Size>,
    small: usize,
    n_splits: usize,
}

impl Case {
    pub fn rows(&self) -> Rows<'_> {
        Rows { count: self.classes.len(), classes: Some(&self.classes), groups: Some(&self.groups) }
    }

    pub fn splitters(&self) -> [Splitter; 15] {
        self.with_splits(self.n_splits)
    }

    fn with_splits(&self, n_splits: usize) -> [Splitter; 15] {
        let Self { seed, test_size, train_size, small, .. } = *self;
        let (shuffle, n_repeats) = (self.shuffle.then_some(seed), small + 1);
        let window = (small > 0).then_some(small);
        [
            KFold { n_splits, shuffle },
            StratifiedKFold { n_splits, shuffle },
            GroupKFold { n_splits, shuffle },
            StratifiedGroupKFold { n_splits, shuffle },
            RepeatedKFold { n_splits, n_repeats, seed },
            RepeatedStratifiedKFold { n_splits, n_repeats, seed },
            ShuffleSplit { n_splits, test_size, train_size, seed },
            StratifiedShuffleSplit { n_splits, test_size, train_size, seed },
            GroupShuffleSplit { n_splits, test_size, train_size, seed },
            LeaveOneOut,
            LeavePOut { p: 2 },
            LeaveOneGroupOut,
            LeavePGroupsOut { n_groups: small + 1 },
            PredefinedSplit { test_fold: self.groups.iter().map(|&group| i64::from(group) - 1).collect() },
            TimeSeriesSplit {
                n_splits,
                max_train_size: window.map(|size| size * 4),
                test_size: window,
                gap: seed as usize % 4,
            },
        ]
    }

    fn exercise(&self, splitter: &Splitter, folds: Vec<Fold>) -> Exercise {
        let text = format!("data = range({})\ncv = LeaveOneOut()", self.classes.len().max(2));
        let mut plan = Plan::new(foldlab::settings::parse(&text).unwrap(), &Default::default()).unwrap();
        (plan.data.splitter, plan.data.folds) = (splitter.clone(), folds);
        std::rc::Rc::get_mut(&mut plan.data.dataset).unwrap().rows = self.classes.len();
        Exercise::new(&plan)
    }

    /// Those of the splitters that are `wanted` and accept these rows.
    fn splits(&self, wanted: fn(&Splitter) -> bool) -> impl Iterator<Item = (Splitter, Vec<Fold>)> {
        let split = |splitter: Splitter| splitter.split(self.rows()).ok().map(|folds| (splitter, folds));
        self.splitters().into_iter().filter(wanted).filter_map(split)
    }
}

fn size() -> impl Strategy<Value = Option<Size>> {
    prop::option::of(prop_oneof![(1..9usize).prop_map(Size::Count), (0.05..0.6).prop_map(Size::Share)])
}

prop_compose! {
    pub fn case()(
        labels in prop::collection::vec((0..4u32, 0..10u32), 0..40),
        (seed, shuffle) in any::<(u32, bool)>(),
        (test_size, train_size) in (size(), size()),
        (small, n_splits) in (0..3usize, 2..7usize),
    ) -> Case {
        let (classes, groups) = labels.into_iter().unzip();
        Case { classes, groups, seed, shuffle, test_size, train_size, small, n_splits }
    }
}

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_row_is_on_both_sides_or_twice_on_one(case in case()) {
        for (splitter, folds) in case.splits(|_| true) {
            prop_assert!(!folds.is_empty(), "{splitter}");
            for fold in folds {
                let mut rows = fold.train.iter().chain(fold.validation.iter());
                prop_assert!(rows.clone().all_unique(), "{splitter}");
                prop_assert!(rows.all(|&row| (row as usize) < case.classes.len()), "{splitter}");
            }
        }
    }

    #[test]
    fn k_folds_validate_every_row_once_a_repeat_and_train_on_the_rest(case in case()) {
        let count = case.classes.len();
        for (splitter, folds) in case.splits(|splitter| splitter.name().ends_with("KFold")) {
            prop_assert_eq!(folds.len(), case.n_splits * splitter.repeats());
            prop_assert!(folds.iter().all(|fold| fold.train.len() + fold.validation.len() == count));
            for repeat in folds.chunks(case.n_splits) {
                let validated = repeat.iter().flat_map(|fold| fold.validation.to_vec()).sorted();
                prop_assert!(validated.eq(0..count as u32), "{splitter}");
            }
        }
    }

    #[test]
    fn groups_stay_whole(case in case()) {
        for (splitter, folds) in case.splits(Splitter::uses_groups) {
            for side in folds.iter().flat_map(|fold| [&*fold.train, &*fold.validation]) {
                let present: HashSet<_> = side.iter().map(|&row| case.groups[row as usize]).collect();
                let members = case.groups.iter().filter(|group| present.contains(group)).count();
                prop_assert_eq!(members, side.len(), "{}", splitter);
            }
        }
    }

    #[test]
    fn stratified_folds_differ_by_at_most_a_row_of_each_class(case in case()) {
        for (_, folds) in case.splits(|splitter| splitter.name().ends_with("StratifiedKFold")) {
            for class in 0..4 {
                let is_member = |row: &&u32| case.classes[**row as usize] == class;
                let count = |fold: &Fold| fold.validation.iter().filter(is_member).count();
                let (least, most) = folds.iter().map(count).minmax().into_option().unwrap();
                prop_assert!(most - least <= 1);
            }
        }
    }

    #[test]
    fn time_runs_forward(case in case()) {
        for (splitter, folds) in case.splits(|splitter| matches!(splitter, TimeSeriesSplit { .. })) {
            let TimeSeriesSplit { gap, .. } = splitter else { unreachable!() };
            for fold in folds {
                prop_assert_eq!(fold.train.iter().max().unwrap() + gap as u32 + 1, fold.validation[0]);
                prop_assert!(fold.validation.is_sorted());
            }
        }
    }

    #[test]
    fn rows_validate_as_often_as_the_exercise_says(case in case()) {
        for (splitter, folds) in case.splits(|_| true) {
            let mut times = vec![0; case.classes.len()];
            folds.iter().flat_map(|fold| fold.validation.iter()).for_each(|&row| times[row as usize] += 1);
            let counts = times.into_iter().sorted().dedup().collect_vec();
            let is_true = |label: &str| match (label, &counts[..]) {
                ("It varies at random", _) => counts.len() > 1 && splitter.name().contains("Shuffle"),
                ("Some rows never, the others once", _) => counts == [0, 1],
                (_, &[count]) => {
                    let words = ["Never", "Exactly", "Twice", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"];
                    label.split(' ').next() == Some(words.get(count).unwrap_or(&&count.to_string()[..]))
                }
                _ => false,
            };
            let options = case.exercise(&splitter, folds).options;
            prop_assert_eq!(options.iter().filter(|option| option.correct).count(), 1, "{}", splitter);
            for option in options {
                prop_assert_eq!(option.correct, is_true(&option.label), "{}: {}", splitter, option.label);
            }
        }
    }

    #[test]
    fn gaps_in_the_labels_change_nothing(case in case()) {
        let spaced = |labels: &[u32]| labels.iter().map(|label| label * 400_000_000 + 7).collect_vec();
        let (classes, groups) = (spaced(&case.classes), spaced(&case.groups));
        let rows = Rows { count: classes.len(), classes: Some(&classes), groups: Some(&groups) };
        for (splitter, folds) in case.splits(|splitter| splitter.uses_groups() || splitter.is_stratified()) {
            prop_assert_eq!(splitter.split(rows), Ok(folds));
        }
    }

    #[test]
    fn most_splits_is_the_largest_that_is_accepted(case in case()) {
        for (index, splitter) in case.splitters().iter().enumerate() {
            let accepts = |n_splits| case.with_splits(n_splits)[index].split(case.rows()).is_ok();
            let expected = match splitter.n_splits() {
                None => 0,
                Some(_) if splitter.name().contains("Shuffle") && accepts(1) => foldlab::limits::FOLDS,
                Some(_) => (0..45).rfind(|&n_splits| accepts(n_splits)).unwrap_or(0),
            };
            prop_assert_eq!(splitter.most_splits(case.rows()), expected, "{}", splitter);
        }
    }
}
