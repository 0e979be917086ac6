//! A student's settings, as stretches copied from the settings that they were given and from a list of usual
//! words, with whatever else they typed in between. A corrected line takes a few groups, where the text would
//! take a hundred.

use super::bits::{Reader, Writer, width};
use foldlab::limits;

/// Part of the format: a change here needs a new version.
const WORDS: &str = "\ncv = RepeatedStratifiedKFold(n_splits=5, shuffle=True, random_state=0)\ngroups = \"\
    \ninner_cv = StratifiedGroupKFold(n_splits=10, n_repeats=3, random_state=42)\norder_by = \"\
    \ncv = TimeSeriesSplit(n_splits=5, gap=GroupShuffleSplit(test_size=0.2)LeaveOneGroupOut()LeaveOneOut()\
    \nscoring = [\"balanced_accuracy\", \"roc_auc\"]\npreprocess = [StandardScaler(), SelectKBest(k=\
    \nmodel = nn.Sequential(nn.LazyLinear(16), nn.ReLU(), nn.Linear(choice(\noptimizer = Adam(lr=0.01)\
    \nepochs = \nfeatures = FalseNone";
/// A shorter copy costs more than its letters.
const SHORTEST_COPY: usize = 3;

pub fn write(bits: &mut Writer, given: &str, settings: &str) {
    let (source, mut rest) = (source(given), settings.as_bytes());
    bits.number(rest.len() as u64);
    while let Some(&byte) = rest.first() {
        let shared = |start: usize| source[start..].iter().zip(rest).take_while(|(a, b)| a == b).count();
        let longest = (0..source.len()).map(|start| (shared(start), start)).max();
        let copy = longest.filter(|&(length, _)| length >= SHORTEST_COPY);
        bits.flag(copy.is_some());
        match copy {
            Some((length, start)) => {
                bits.fixed(start as u64, width(source.len()));
                bits.number((length - SHORTEST_COPY) as u64);
            }
            None => bits.fixed(byte.into(), 8),
        }
        rest = &rest[copy.map_or(1, |(length, _)| length)..];
    }
}

pub fn read(bits: &mut Reader, given: &str) -> Option<String> {
    let (source, mut settings) = (source(given), Vec::new());
    let length = read_length(bits)?;
    while settings.len() < length {
        if bits.flag()? {
            let start = bits.fixed(width(source.len()))? as usize;
            settings.extend(source.get(start..)?.get(..read_length(bits)? + SHORTEST_COPY)?);
        } else {
            settings.push(bits.fixed(8)? as u8);
        }
    }
    String::from_utf8(settings).ok().filter(|settings| settings.len() == length)
}

fn source(given: &str) -> Vec<u8> {
    [given, WORDS].concat().into_bytes()
}

fn read_length(bits: &mut Reader) -> Option<usize> {
    usize::try_from(bits.number()?).ok().filter(|&length| length <= limits::ANSWER_BYTES)
}
