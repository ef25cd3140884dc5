//! Bytes to text, in the encodings that editors and shells save.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or CP949, and drops a byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some((encoding, mark)) = Encoding::for_bom(bytes).or_else(|| unmarked_utf16(bytes)) {
        return encoding.decode_without_bom_handling(&bytes[mark..]).0;
    }
    [UTF_8, EUC_KR]
        .iter()
        .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes))
        // Every byte means something here, and ASCII stays where it is.
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

/// Text that is mostly ASCII has a zero in most of its high bytes.
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    let start = &bytes[..bytes.len().min(256)];
    let mostly_zero = |offset: usize| {
        start.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count() * 4 > start.len()
    };
    match (mostly_zero(0), mostly_zero(1)) {
        (false, true) => Some((UTF_16LE, 0)),
        (true, false) => Some((UTF_16BE, 0)),
        _ => None,
    }
}
