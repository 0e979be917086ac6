//! Hand-in codes and the gradebook. A code carries answers and never marks: those come from the teacher's own
//! copy of the quiz, and from `quiz`, which alone knows what is right.

mod code;
mod gradebook;
mod results;
mod submissions;
mod versions;

pub use code::{HandIn, SEEDS};
pub use gradebook::{Gradebook, MarkStatus, Student};
pub use results::{OptionCount, QuestionResults, TypedCount};
pub use submissions::{RejectedCode, RejectionReason, Submission, read_codes};
pub use versions::quiz_id;
