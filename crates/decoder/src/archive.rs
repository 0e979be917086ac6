//! What calamine does not tell of a workbook that is a zip archive.

use crate::{DecodeError, Result, limits, thousands};
use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use std::io::{self, BufReader, Cursor, Read};
use zip::ZipArchive;

pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    /// Refuses one that would unpack past the limit, before any of it is kept in memory.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let (mut zip, mut total) = (ZipArchive::new(Cursor::new(bytes))?, 0u64);
        for index in 0..zip.len() {
            let part = zip.by_index(index)?;
            let claimed = part.size();
            total = total.saturating_add(claimed);
            if total > limits::WORKBOOK_BYTES as u64 {
                let (size, most) = (thousands(total.div_ceil(1 << 20)), limits::WORKBOOK_BYTES >> 20);
                return Err(DecodeError::Because(format!(
                    "unpacks to {size} MB, and the limit is {most} MB. Save the sheet that you need as CSV."
                )));
            }
            if io::copy(&mut part.take(claimed + 1), &mut io::sink())? > claimed {
                return Err(DecodeError::Damaged);
            }
        }
        Ok(Self(zip))
    }

    pub fn is_open_document(&self) -> bool {
        self.0.index_for_name("content.xml").is_some()
    }

    /// Programs that write formulas without calculating them ask a spreadsheet to do so.
    pub fn asks_for_calculation(&mut self) -> bool {
        let xml = self.0.by_name("xl/workbook.xml").ok().and_then(|part| io::read_to_string(part).ok());
        xml.is_some_and(|xml| xml.contains("fullCalcOnLoad=\"1\""))
    }

    /// The merged cells of an OpenDocument sheet.
    pub fn merged_cells(&mut self, sheet: &str) -> Result<Vec<Dimensions>> {
        let mut xml = quick_xml::Reader::from_reader(BufReader::new(self.0.by_name("content.xml")?));
        let (mut merged, mut buffer, mut is_wanted) = (Vec::new(), Vec::new(), false);
        let (mut row, mut next_row, mut column) = (0u32, 0u32, 0u32);
        loop {
            buffer.clear();
            let element = match xml.read_event_into(&mut buffer)? {
                Event::Start(element) | Event::Empty(element) => element,
                Event::Eof => return Ok(merged),
                _ => continue,
            };
            let count = |name: &str| {
                attribute(&element, name).and_then(|text| text.parse().ok()).unwrap_or(1u32).max(1)
            };
            match element.name().as_ref() {
                "table:table" => {
                    is_wanted = attribute(&element, "table:name").is_some_and(|name| name == sheet)
                }
                _ if !is_wanted => {}
                "table:table-row" => {
                    (row, column) = (next_row, 0);
                    next_row = row.saturating_add(count("table:number-rows-repeated"));
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let end = (
                        row.saturating_add(count("table:number-rows-spanned") - 1),
                        column.saturating_add(count("table:number-columns-spanned") - 1),
                    );
                    merged.extend((end != (row, column)).then(|| Dimensions::new((row, column), end)));
                    column = column.saturating_add(count("table:number-columns-repeated"));
                }
                _ => {}
            }
        }
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let attribute = element.try_get_attribute(name).ok()??;
    Some(quick_xml::escape::unescape(&attribute.value).ok()?.into_owned())
}
