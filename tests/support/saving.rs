//! Text as editors save it.

use encoding_rs::Encoding;

/// `form` is `crlf`, `cr`, `bom`, `utf-16le`, `utf-16be`, or the label of any other encoding.
pub fn saved_as(form: &str, text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match form {
        "crlf" => text.replace('\n', "\r\n").into(),
        "cr" => text.replace('\n', "\r").into(),
        "bom" => marked.into(),
        "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf-16be" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        label => {
            let (bytes, _, lacks_some) =
                Encoding::for_label(label.as_bytes()).unwrap().encode(text);
            assert!(!lacks_some, "{label} cannot hold {text}");
            bytes.into()
        }
    }
}
