//! Text in the encoding that the settings name, or else in the one that chardetng finds.

use crate::{DecodeError, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

const SAMPLE_BYTES: usize = 1 << 20;

/// A byte-order mark overrides the encoding. One that is only likely is named in a first line, for the engine's note.
pub fn decode(bytes: &[u8], stated: Option<&str>) -> Result<String> {
    let Some(label) = stated else {
        let (text, encoding, _) = detected(bytes).decode(bytes);
        let is_certain = encoding.output_encoding() == UTF_8;
        return Ok(if is_certain {
            text.into_owned()
        } else {
            format!("#foldlab-text=1;name={}\n{text}", encoding.name())
        });
    };
    let refuse = |reason: &str| {
        DecodeError::Because(format!(
            "cannot be read with encoding={label:?}: {reason}. Leave encoding= out."
        ))
    };
    match named(label).ok_or_else(|| refuse("foldlab does not know that encoding"))?.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(refuse("it has bytes that this encoding does not allow")),
    }
}

fn detected(bytes: &[u8]) -> &'static Encoding {
    // chardetng is for the web, where UTF-16 always has its mark.
    match bytes {
        [1..128, 0, ..] => return UTF_16LE,
        [0, 1..128, ..] => return UTF_16BE,
        _ => {}
    }
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// By Python's name for it, which is not always the web's.
fn named(label: &str) -> Option<&'static Encoding> {
    let label = label.to_lowercase().replace('_', "-");
    let label = match label.as_str() {
        "utf-8-sig" => "utf-8",
        "utf16" | "utf-16-le" => "utf-16le",
        "utf-16-be" => "utf-16be",
        "latin" | "latin-1" => "latin1",
        "latin-2" => "latin2",
        "mac-roman" | "macroman" => "macintosh",
        "cp874" => "windows-874",
        "cp932" => "shift-jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        label => label,
    };
    Encoding::for_label_no_replacement(label.as_bytes())
}
