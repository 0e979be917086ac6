//! The most that a job may ask for. Anything larger is refused before it is allocated.

pub const SETTINGS_BYTES: usize = 200_000;
/// Brackets within brackets, in the settings.
pub const NESTING: usize = 32;
/// Items in the lists that the settings build, as `[0.0] * 20` does.
pub const LIST_ITEMS: usize = 2_000_000;
/// Mistakes in the settings that are reported at once.
pub const MISTAKES: usize = 10;
/// A student's name, in characters.
pub const NAME_LETTERS: usize = 60;
/// Settings that a student hands in.
pub const ANSWER_BYTES: usize = 4_000;
/// Hand-in codes that are marked at once, and the text that they are looked for in.
pub const CODES: usize = 5_000;
pub const CODE_TEXT_BYTES: usize = 8 << 20;
pub const FILE_BYTES: usize = 256 << 20;
pub const ROWS: usize = 2_000_000;
/// Rows times inputs, once categories are spelled out as columns.
pub const CELLS: usize = 100_000_000;
pub const ROUNDS: usize = 20_000;
/// Rounds times rows: every round keeps a list of its rows.
pub const LISTED_ROWS: usize = 100_000_000;
pub const CANDIDATES: usize = 256;
pub const LAYERS: usize = 64;
pub const WEIGHTS: usize = 10_000_000;
/// A batch's rows times the values that each leaves in the network's layers.
pub const BATCH_VALUES: usize = 200_000_000;
pub const EPOCHS: usize = 1_000_000;
/// Variants of one question that are written out for a course system that cannot vary it itself.
pub const EXPORTED_VARIANTS: usize = 30;
pub const LESSON_BYTES: usize = 500_000;
/// In one lesson, which may have as many `{{...}}`.
pub const FENCES: usize = 2_000;
pub const QUESTIONS: usize = 200;
pub const OPTIONS: usize = 26;
pub const POINTS: u32 = 1_000;
pub const VARIANTS: usize = 1_000;
/// In a `{{...}}`, an answer or a goal. It bounds their nesting too.
pub const FORMULA_BYTES: usize = 300;
/// In one value of a question's variable.
pub const VALUE_BYTES: usize = 200;
