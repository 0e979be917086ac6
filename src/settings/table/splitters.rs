//! scikit-learn's splitters.

use super::Role::Splitter;
use super::Takes::{Flag, Number};
use super::{Function, Slot, entry, slot};

const FOLDS: Slot = slot("n_splits", "5", Number, "How many folds: the k of k-fold. At least 2.");
const SHUFFLE: Slot = slot("shuffle", "False", Flag, "Shuffles the rows before it splits them.");
const STATE: Slot =
    slot("random_state", "None", Number, "Fixes the shuffle. Without it, the seed setting does.");
const REPEATS: Slot = slot("n_repeats", "10", Number, "How many times to shuffle and split again.");
const DRAWS: Slot = slot("n_splits", "10", Number, "How many random splits. 1 is a single holdout.");

#[rustfmt::skip]
const DRAWN_ROWS: &[Slot] = &[
    DRAWS,
    slot("test_size", "None", Number, "The rows that validate, as a share (0.2) or a count (30). Without it, those that train_size leaves, or 0.1."),
    slot("train_size", "None", Number, "The rows that train, as a share or a count. Without it, all the others."),
    STATE,
];

#[rustfmt::skip]
pub const FUNCTIONS: &[Function] = &[
    entry("KFold", Splitter, &[FOLDS, SHUFFLE, STATE],
        "Splits the rows into k folds. Each fold validates once while the others train."),
    entry("StratifiedKFold", Splitter, &[FOLDS, SHUFFLE, STATE],
        "k folds that each hold the classes in the same proportions as the whole data."),
    entry("GroupKFold", Splitter, &[FOLDS, SHUFFLE, STATE],
        "k folds of whole groups, so that no group is in both the training set and the validation set."),
    entry("StratifiedGroupKFold", Splitter, &[FOLDS, SHUFFLE, STATE],
        "k folds of whole groups, with class proportions as even as the groups allow."),
    entry("RepeatedKFold", Splitter, &[FOLDS, REPEATS, STATE],
        "Shuffled k-fold several times over, which reduces the variance that comes from one shuffle."),
    entry("RepeatedStratifiedKFold", Splitter, &[FOLDS, REPEATS, STATE],
        "Shuffled, stratified k-fold several times over."),
    entry("ShuffleSplit", Splitter, DRAWN_ROWS,
        "Samples each fold's validation rows independently, so a row may validate many times or never."),
    entry("StratifiedShuffleSplit", Splitter, DRAWN_ROWS,
        "Samples each fold's validation rows independently, keeping the class proportions."),
    entry("GroupShuffleSplit", Splitter, &[
        Slot { default: "5", ..DRAWS },
        slot("test_size", "None", Number, "The groups that validate, as a share (0.3) or a count (4). Without it, those that train_size leaves, or 0.2."),
        slot("train_size", "None", Number, "The groups that train, as a share or a count. Without it, all the others."),
        STATE,
    ], "Samples each fold's validation groups independently."),
    entry("LeaveOneOut", Splitter, &[],
        "One fold for each row, which validates alone."),
    entry("LeavePOut", Splitter, &[slot("p", "", Number, "How many rows validate in each fold.")],
        "One fold for every possible set of p rows. The number of folds grows very fast."),
    entry("LeaveOneGroupOut", Splitter, &[],
        "One fold for each group, which validates alone."),
    entry("LeavePGroupsOut", Splitter, &[slot("n_groups", "", Number, "How many groups validate in each fold.")],
        "One fold for every possible set of n_groups groups."),
    entry("PredefinedSplit", Splitter, &[
        slot("test_fold", "", Number, "A list with each row's fold number, or -1 for a row that always trains."),
    ], "Folds that you write out yourself."),
    entry("TimeSeriesSplit", Splitter, &[
        Slot { help: "How many folds. At least 2.", ..FOLDS },
        slot("max_train_size", "None", Number, "Trains on at most this many of the latest rows."),
        slot("test_size", "None", Number, "How many rows validate in each fold. Without it, rows // (n_splits + 1)."),
        slot("gap", "0", Number, "How many rows to skip between training and validation."),
    ], "Trains on the past and validates on what comes next, moving forward with each fold."),
];
