//! Hand-in codes. An input is tried as pasted text, and as the contents of a code with a sound checksum.

use foldlab::data::Files;
use foldlab_course::classroom::{Gradebook, Submission, quiz_id, read_codes};
use foldlab_course::lesson::Lesson;
use foldlab_course::quiz::Runs;

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const PRIME: u32 = 1_048_573;

thread_local! {
    static QUIZ: Lesson = Lesson::read(include_str!("../../tests/classroom/quiz.md")).0;
    static QUIZ_ID: u32 = QUIZ.with(quiz_id);
}

pub fn try_input(input: &[u8]) {
    let text = format!("{}\n{}", sealed(input), String::from_utf8_lossy(input));
    QUIZ.with(|quiz| {
        let versions = std::slice::from_ref(quiz);
        let Ok(count) = Gradebook::count_codes(&text) else { return };
        let (counted, uncounted) = read_codes(versions, &text);
        assert_eq!(counted.len() + uncounted.len(), count);
        for Submission { hand_in, .. } in &counted {
            let Ok(code) = hand_in.code(quiz) else { continue };
            assert_eq!(read_codes(versions, &code).0[0].hand_in.replies, hand_in.replies);
        }
        if !counted.is_empty() {
            let marked =
                Runs::default().settle(&Files::default(), |runs| Gradebook::new(versions, &text, runs));
            assert_eq!(marked.students.len(), counted.len());
        }
    });
}

/// A code for the quiz that holds the lowest five bits of each byte. No fuzzer would hit on the checksum.
pub fn sealed(input: &[u8]) -> String {
    let four_symbols = |number: u32| [15, 10, 5, 0].map(|shift| number >> shift & 31);
    let contents = input.iter().take(5_000).map(|&byte| u32::from(byte) & 31);
    let groups = (contents.len() + 8).div_ceil(5);
    let version = 1 + input.len() as u32 % 2;
    let mut symbols = vec![23, 31, version, groups as u32 / 32, groups as u32 % 32];
    symbols.extend(four_symbols(QUIZ_ID.with(|id| *id)).into_iter().chain(contents));
    symbols.resize(5 * (1 + groups), 0);
    let remainder = symbols.iter().fold(0, |rest, symbol| (rest * 32 + symbol) % PRIME);
    symbols.truncate(symbols.len() - 4);
    symbols.extend(four_symbols((PRIME + 1 - remainder) % PRIME));
    symbols.into_iter().map(|symbol| char::from(ALPHABET[symbol as usize])).collect()
}
