//! CSV that is safe to open in a spreadsheet. It must never know what a cell means.

use csv::{QuoteStyle, Writer, WriterBuilder};

pub struct Sheet(Writer<Vec<u8>>);

impl Sheet {
    pub fn new(header: impl Iterator<Item = String>) -> Self {
        Self::with(QuoteStyle::Necessary, header)
    }

    /// Quotes all text, which then stays in one cell even where a spreadsheet splits at semicolons.
    pub fn quoted(header: impl Iterator<Item = String>) -> Self {
        Self::with(QuoteStyle::NonNumeric, header)
    }

    fn with(style: QuoteStyle, header: impl Iterator<Item = String>) -> Self {
        let mut sheet = Self(WriterBuilder::new().quote_style(style).from_writer(Vec::new()));
        sheet.add(header);
        sheet
    }

    pub fn add(&mut self, cells: impl Iterator<Item = String>) {
        self.0.write_record(cells.map(inert)).expect("every line has the header's length");
    }

    pub fn finish(self) -> String {
        String::from_utf8_lossy(&self.0.into_inner().unwrap_or_default()).into_owned()
    }
}

/// A spreadsheet would run text that begins like a formula. An apostrophe keeps it text.
fn inert(cell: String) -> String {
    let is_formula = cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err();
    if is_formula { format!("'{cell}") } else { cell }
}
