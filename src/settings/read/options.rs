//! Reads the arguments that `read_csv` and `read_excel` share with pandas.

use super::field::Field;
use crate::data::{ColumnKey, Header, Marker, NaValues, ReadOptions, Separator, Skipped};
use crate::diagnostic::Result;
use crate::limits;
use crate::settings::eval::{Call, Kind, Value, decimal};
use itertools::Itertools;

pub fn options(call: &Call) -> Result<ReadOptions> {
    let mut options = ReadOptions::default();
    for bound in call.arguments.iter().filter(|bound| bound.written.is_some()) {
        let field = Field { slot: bound.slot, value: &bound.value };
        match field.slot.name {
            "header" => options.header = header(field)?,
            _ if matches!(field.value.kind, Kind::None) => {}
            "sep" => options.separator = Some(separator(field)?),
            "decimal" => options.decimal = field.word()?.chars().next(),
            "encoding" => options.encoding = Some(field.text()?.into()),
            "names" => options.names = Some(names(field)?),
            "skiprows" => options.skiprows = Some(skipped(field)?),
            "skipfooter" => options.skipfooter = Some(field.at_least(0)?),
            "nrows" => options.nrows = Some(field.at_least(1)?),
            "index_col" => options.index_col = Some(index_columns(field)?),
            "usecols" => options.usecols = Some(used_columns(field)?),
            "na_values" => options.na_values = Some(na_values(field)?),
            "keep_default_na" => options.keep_default_na = Some(field.flag()?),
            _ => {}
        }
    }
    Ok(options)
}

fn separator(field: Field) -> Result<Separator> {
    match field.text()?.as_bytes() {
        // pandas reads a longer text as a pattern.
        br"\t" => Ok(Separator::Letter('\t')),
        br"\s+" | b" +" => Ok(Separator::Spaces),
        &[mark] if !b"\"\r\n".contains(&mark) => Ok(Separator::Letter(mark.into())),
        _ => Err(field.must_be(r#"one character, such as ";" or "\t", or r"\s+" for any spaces"#)),
    }
}

fn header(field: Field) -> Result<Option<Header>> {
    let wanted = "a row's number, a list of rows that follow one another, or None";
    let rows: Vec<usize> = match &field.value.kind {
        Kind::None => return Ok(Some(Header::Absent)),
        Kind::Text(word) if &**word == "infer" => return Ok(None),
        Kind::Int(_) | Kind::List(_) => {
            field.items().map(|row| row.between(0, limits::ROWS)).try_collect()?
        }
        _ => Vec::new(),
    };
    match rows.first() {
        Some(&first) if rows.iter().copied().eq(first..first + rows.len()) => {
            Ok(Some(Header::Rows(first..=first + rows.len() - 1)))
        }
        _ => Err(field.must_be(wanted)),
    }
}

fn names(field: Field) -> Result<Vec<String>> {
    let name = |name: Field| match name.value.kind {
        Kind::Int(number) => Ok(number.to_string()),
        _ => name.text().map(String::from),
    };
    let names: Vec<String> = field.list("a list of names")?.map(name).try_collect()?;
    if names.iter().all_unique() { Ok(names) } else { Err(field.must_be("a list of different names")) }
}

fn skipped(field: Field) -> Result<Skipped> {
    let Kind::List(_) = field.value.kind else { return Ok(Skipped::First(field.at_least(0)?)) };
    let rows: Vec<usize> = field.items().map(|row| row.at_least(0)).try_collect()?;
    Ok(Skipped::Listed(rows.into_iter().sorted_unstable().collect()))
}

fn column_key(field: Field) -> Result<ColumnKey> {
    match &field.value.kind {
        Kind::Int(_) => Ok(ColumnKey::Place(field.at_least(0)?)),
        Kind::Text(name) => Ok(ColumnKey::Name(name.to_string())),
        _ => Err(field.must_be("a column's name or number")),
    }
}

fn index_columns(field: Field) -> Result<Vec<ColumnKey>> {
    if field.flag() == Ok(false) { Ok(Vec::new()) } else { field.items().map(column_key).collect() }
}

fn used_columns(field: Field) -> Result<Vec<ColumnKey>> {
    let wanted = "a list of columns, or a spreadsheet's letters such as \"A:C,E\"";
    let Ok(letters) = field.text() else { return field.list(wanted)?.map(column_key).collect() };
    let place = |letters: &str| {
        let letters = letters.trim().to_ascii_uppercase();
        let is_column =
            (1..=3).contains(&letters.len()) && letters.bytes().all(|byte| byte.is_ascii_uppercase());
        is_column
            .then(|| letters.bytes().fold(0, |place, byte| 26 * place + usize::from(byte - b'A') + 1) - 1)
    };
    let range = |part: &str| {
        let (first, last) = part.split_once(':').unwrap_or((part, part));
        Some(place(first)?..=place(last)?).filter(|range| !range.is_empty())
    };
    let ranges: Option<Vec<_>> = letters.split(',').map(range).collect();
    let places = ranges.ok_or_else(|| field.must_be(wanted))?.into_iter().flatten();
    Ok(places.take(limits::COLUMNS).map(ColumnKey::Place).collect())
}

fn na_values(field: Field) -> Result<NaValues> {
    let Kind::Dict(entries) = &field.value.kind else { return Ok(NaValues::Everywhere(markers(field)?)) };
    let entry = |[key, value]: &[Value; 2]| {
        Ok((column_key(Field { value: key, ..field })?, markers(Field { value, ..field })?))
    };
    entries.iter().map(entry).collect::<Result<_>>().map(NaValues::ByColumn)
}

fn markers(field: Field) -> Result<Vec<Marker>> {
    let marker = |item: Field| match &item.value.kind {
        Kind::Text(word) => Ok(Marker::Word(word.to_string())),
        _ => decimal(item.value).map(Marker::Number).ok_or_else(|| item.must_be("numbers or text in quotes")),
    };
    field.items().map(marker).collect()
}
