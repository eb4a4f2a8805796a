//! Bytes as people save them, to text and back.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    encoding: &'static Encoding,
    bom: bool,
}

/// The text without its BOM, or why the bytes are no text.
pub fn decode(bytes: Vec<u8>) -> Result<(String, Format), &'static str> {
    let with = |encoding: &'static Encoding, bytes: &[u8], bom| {
        let (text, _) = encoding.decode_without_bom_handling(bytes);
        Some((text.into_owned(), Format { encoding, bom }))
            .filter(|(text, _)| is_text(text.as_bytes()))
            .ok_or("it is not text")
    };
    if let Some((encoding, length)) = Encoding::for_bom(&bytes) {
        return with(encoding, &bytes[length..], true);
    }

    if !is_text(&bytes) {
        return with(utf_16(&bytes).ok_or("it is not text")?, &bytes, false);
    }
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return Ok((text, Format { encoding: UTF_8, bom: false })),
        Err(error) => error.into_bytes(),
    };
    with(guess(&bytes), &bytes, false)
}

/// A NUL here and there is what some tools leave of an emoji.
pub fn is_text(bytes: &[u8]) -> bool {
    let zeros = memchr::memchr_iter(0, bytes).count();
    zeros == 0 || zeros * 50 < bytes.len() && str::from_utf8(bytes).is_ok()
}

/// Without a BOM, UTF-16 shows in the zero half of each ASCII character.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros =
        |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let is_clear = even.max(odd) * 16 > bytes.len() && even.min(odd) * 8 < even.max(odd);
    is_clear.then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        bad += chunk.invalid().len();
    }
    // UTF-8 with a stray byte pasted in is still UTF-8.
    if good > bad * 2 {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(None, Utf8Detection::Deny);
    // A few lone accents among ASCII letters give a detector too little to go by.
    let has_run = bytes.windows(4).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    if guess.is_single_byte() || has_run { guess } else { WINDOWS_1252 }
}

impl Format {
    pub fn name(self) -> &'static str {
        self.encoding.name()
    }

    /// `None` when the encoding lacks one of the characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let text = if self.bom { format!("\u{feff}{text}") } else { text.to_owned() };
        let units = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        if self.encoding == UTF_16LE {
            return Some(units(u16::to_le_bytes));
        }
        if self.encoding == UTF_16BE {
            return Some(units(u16::to_be_bytes));
        }
        let (bytes, _, lacks_some) = self.encoding.encode(&text);
        (!lacks_some).then(|| bytes.into_owned())
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS};

    use super::*;

    #[test]
    fn reads_back_what_each_encoding_wrote() {
        for (text, encoding, bom) in [
            ("# Gebühr\r\n", UTF_8, true),
            ("# Gebühr 😀\n", UTF_16LE, true),
            ("# Gebühr\n", UTF_16BE, false),
            ("# Gebühr: 0 €, Größe\n", WINDOWS_1252, false),
            ("### REQ-1：续借图书\n**验收标准：**到期日延后 14 天\n", GBK, false),
            ("### REQ-1: 貸出を延長する\n#### 受け入れ基準\n", SHIFT_JIS, false),
        ] {
            let bytes = Format { encoding, bom }.encode(text).unwrap();
            let (decoded, format) = decode(bytes.clone()).unwrap();
            assert_eq!(decoded, text);
            assert_eq!(format.encode(text).unwrap(), bytes);
        }
    }

    #[test]
    fn refuses_binary_data() {
        assert!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec()).is_err());
    }

    #[test]
    fn a_stray_zero_is_text_with_or_without_a_bom() {
        let text = format!("{}\0", "The due date moves by 14 days. ".repeat(2));
        for bom in ["", "\u{feff}"] {
            assert_eq!(decode(format!("{bom}{text}").into_bytes()).unwrap().0, text);
            assert!(decode(format!("{bom}{text}\0\0\0").into_bytes()).is_err());
        }
    }
}
