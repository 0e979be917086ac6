//! Turns a saved file into UTF-8 text. It is a WebAssembly build of its own, which a UTF-8 file does without.

mod archive;
mod csv;
#[allow(dead_code)]
#[path = "../../../src/limits.rs"]
mod limits;
mod text;
mod workbook;

use wasm_bindgen::prelude::*;
use workbook::Workbook;

/// Why a file was not read. Each message follows the file's name.
#[derive(Debug)]
pub enum DecodeError {
    Damaged,
    Because(String),
}

type Result<T> = std::result::Result<T, DecodeError>;

#[wasm_bindgen(js_name = readText)]
pub fn read_text(name: &str, bytes: &[u8], encoding: Option<String>) -> std::result::Result<String, JsError> {
    text::decode(bytes, encoding.as_deref()).map_err(|refusal| refusal.of(name))
}

/// The sheets that are not hidden come first.
#[wasm_bindgen(js_name = sheetNames)]
pub fn sheet_names(name: &str, bytes: &[u8]) -> std::result::Result<Vec<String>, JsError> {
    Workbook::open(bytes).map(|workbook| workbook.sheet_names()).map_err(|refusal| refusal.of(name))
}

#[wasm_bindgen(js_name = sheetAsCsv)]
pub fn sheet_as_csv(name: &str, bytes: &[u8], sheet: Option<String>) -> std::result::Result<String, JsError> {
    Workbook::open(bytes)
        .and_then(|workbook| workbook.csv(sheet.as_deref()))
        .map_err(|refusal| refusal.of(name))
}

impl DecodeError {
    fn of(self, name: &str) -> JsError {
        let reason = match &self {
            Self::Damaged => {
                "cannot be read: it is damaged, has a password or is not an .xlsx, .xls or .ods workbook. \
                 Open it in a spreadsheet, and save it as .xlsx or CSV."
            }
            Self::Because(reason) => reason,
        };
        JsError::new(&format!("{name} {reason}"))
    }
}

/// The libraries' own messages name parts of the file that its owner has never seen.
impl<E: std::error::Error> From<E> for DecodeError {
    fn from(_: E) -> Self {
        Self::Damaged
    }
}

/// `60,000`
fn thousands(number: u64) -> String {
    let digits = number.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}
