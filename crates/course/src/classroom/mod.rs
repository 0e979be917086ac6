//! Hand-in codes and the gradebook. A code carries answers and never marks: those come from the teacher's own
//! copy of the quiz, and from `quiz`, which alone knows what is right.

mod code;
mod gradebook;
mod roll;
mod tally;
mod versions;

pub use code::{HandIn, SEEDS};
pub use gradebook::{Gradebook, Marked, Student};
pub use roll::{Counted, Uncounted, Why, read_codes};
pub use tally::{OptionTally, Tally, TypedTally};
pub use versions::quiz_id;
