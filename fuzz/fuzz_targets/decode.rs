//! Bytes to text, and offsets to positions and back.

#![no_main]

use specls_project::decode::decode;
use specls_syntax::{Encoding, LineIndex};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok((text, format)) = decode(bytes.to_vec()) else { return };
    assert!(text.matches('\0').count() * 50 <= text.len(), "more than stray NULs");
    let encoded = format.encode(&text);
    if str::from_utf8(bytes).is_ok() && !bytes.contains(&0) {
        assert_eq!(encoded.as_deref(), Some(bytes), "UTF-8 is written back as it was");
    }
    let lines = LineIndex::new(&text);
    // No position lies between CR and LF.
    for (offset, _) in text.char_indices().filter(|&(_, c)| c != '\n').step_by(7) {
        for encoding in [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32] {
            let position = lines.position(&text, offset as u32, encoding);
            assert_eq!(lines.offset(&text, position, encoding), offset);
        }
    }
});
