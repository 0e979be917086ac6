//! Opens a workbook of any format, and finds one sheet's cells.

use crate::archive::Archive;
use crate::csv::{self, UNCALCULATED, Worksheet};
use crate::{DecodeError, Result};
use calamine::{Data, Ods, Range, Reader, SheetType, SheetVisible, Xls, Xlsx};
use std::io::Cursor;

type Bytes<'a> = Cursor<&'a [u8]>;

pub enum Workbook<'a> {
    Xlsx(Box<Xlsx<Bytes<'a>>>, Archive<'a>),
    Xls(Box<Xls<Bytes<'a>>>),
    Ods(Box<Ods<Bytes<'a>>>, Archive<'a>),
    /// One sheet that was written as CSV before, as a link carries it.
    Written {
        name: &'a str,
        csv: &'a str,
    },
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        if let Some((name, csv)) = csv::written(bytes) {
            return Ok(Self::Written { name, csv });
        }
        if !bytes.starts_with(b"PK") {
            return Ok(Self::Xls(Xls::new(Cursor::new(bytes))?.into()));
        }
        let archive = Archive::open(bytes)?;
        Ok(match archive.is_open_document() {
            true => Self::Ods(Ods::new(Cursor::new(bytes))?.into(), archive),
            false => Self::Xlsx(Xlsx::new(Cursor::new(bytes))?.into(), archive),
        })
    }

    pub fn sheet_names(&self) -> Vec<String> {
        let mut sheets = self.sheets();
        sheets.sort_by_key(|&(_, is_hidden)| is_hidden);
        sheets.into_iter().map(|(name, _)| name.to_owned()).collect()
    }

    /// Without a name, the first sheet that is not hidden.
    pub fn csv(self, wanted: Option<&str>) -> Result<String> {
        let (names, folded) = (self.sheet_names(), |name: &str| name.trim().to_lowercase());
        let Some(name) = names.iter().find(|name| wanted.is_none_or(|wanted| folded(wanted) == folded(name)))
        else {
            let (wanted, names) =
                (wanted.ok_or(DecodeError::Damaged)?, names.iter().map(|name| format!("{name:?}")));
            let names = names.collect::<Vec<_>>().join(", ");
            return Err(DecodeError::Because(format!(
                "has no sheet named {wanted:?}. Its sheets are {names}."
            )));
        };
        let mut sheet = Worksheet::new(name, wanted.is_none() && self.sheets()[0].0 != name);
        let merged = match self {
            Self::Written { csv, .. } => return Ok(csv.to_owned()),
            Self::Xlsx(mut workbook, mut archive) => {
                add_with_formulas(&mut sheet, &mut workbook, name, archive.asks_for_calculation())?;
                workbook.merge_cells_by_sheet_name(name)?
            }
            Self::Xls(mut workbook) => {
                add(&mut sheet, &workbook.worksheet_range(name)?)?;
                workbook.merge_cells_by_sheet_name(name)?
            }
            Self::Ods(mut workbook, mut archive) => {
                add(&mut sheet, &workbook.worksheet_range(name)?)?;
                archive.merged_cells(name)?
            }
        };
        sheet.finish(&merged)
    }

    /// Each name, and whether it is hidden. Charts are left out.
    fn sheets(&self) -> Vec<(&str, bool)> {
        let sheets = match self {
            Self::Written { name, .. } => return vec![(name, false)],
            Self::Xlsx(workbook, _) => workbook.sheets_metadata(),
            Self::Xls(workbook) => workbook.sheets_metadata(),
            Self::Ods(workbook, _) => workbook.sheets_metadata(),
        };
        let sheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets.map(|sheet| (sheet.name.as_str(), sheet.visible != SheetVisible::Visible)).collect()
    }
}

fn add(sheet: &mut Worksheet, range: &Range<Data>) -> Result<()> {
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, value)| {
        sheet.add((top + row as u32, left + column as u32), value.clone())
    })
}

/// A formula that was never calculated has no value. Some programs give each of them a 0 instead.
fn add_with_formulas(
    sheet: &mut Worksheet,
    workbook: &mut Xlsx<Bytes>,
    name: &str,
    may_be_zeros: bool,
) -> Result<()> {
    let (mut cells, mut zeros, mut has_result) = (workbook.worksheet_cells_reader(name)?, Vec::new(), false);
    let uncalculated = || Data::String(UNCALCULATED.into());
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        match (Data::from(cell.value), cell.formula.is_some()) {
            (Data::Empty, true) => sheet.add(cell.pos, uncalculated())?,
            (Data::Float(0.0), true) if may_be_zeros => zeros.push(cell.pos),
            (value, is_formula) => {
                has_result |= is_formula;
                sheet.add(cell.pos, value)?;
            }
        }
    }
    zeros
        .into_iter()
        .try_for_each(|place| sheet.add(place, if has_result { Data::Float(0.0) } else { uncalculated() }))
}
