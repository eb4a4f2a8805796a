//! Cuts the input into frames. No input stops it, short of its end.

use std::io::{self, BufRead, Read};

pub const MAX_MESSAGE_BYTES: u64 = 64 << 20;
const MAX_HEADER_BYTES: u64 = 8 << 10;
const LENGTH: &str = "content-length:";

#[derive(Debug, PartialEq, Eq)]
pub enum Frame {
    Body(Vec<u8>),
    /// To be answered with an error; reading goes on at the next header.
    Malformed(String),
}

/// `None` at the end of the input.
pub fn read_frame(input: &mut impl BufRead) -> io::Result<Option<Frame>> {
    let (mut length, mut has_header) = (None, false);
    let mut line = Vec::new();
    loop {
        // The end of an overlong line is kept, since a header may begin in it.
        line.drain(
            ..if line.ends_with(b"\n") { line.len() } else { line.len().saturating_sub(64) },
        );
        if input.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if !line.ends_with(b"\n") {
            continue;
        }
        // What is left of a bad frame runs into the next header without a line break.
        let text = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match text.rsplit_once(LENGTH) {
            Some((_, value)) => length = Some(value.trim().parse::<u64>()),
            None if text.trim().is_empty() && has_header => break,
            None => {}
        }
        has_header |= !text.trim().is_empty();
    }
    Ok(Some(match length {
        None => Frame::Malformed("the frame has no Content-Length".to_owned()),
        Some(Err(_)) => Frame::Malformed("the Content-Length is not a number of bytes".to_owned()),
        // The body is not waited for: the length may be a lie. If it comes, it is skipped as text
        // before the next header.
        Some(Ok(length)) if length > MAX_MESSAGE_BYTES => {
            Frame::Malformed(format!("a message of {length} bytes is over the limit of 64 MiB"))
        }
        Some(Ok(length)) => {
            let mut body = Vec::new();
            if (input.take(length).read_to_end(&mut body)? as u64) < length {
                return Ok(None);
            }
            Frame::Body(body)
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(mut input: &[u8]) -> Vec<Option<String>> {
        let body = |frame| match frame {
            Frame::Body(body) => Some(String::from_utf8(body).unwrap()),
            Frame::Malformed(_) => None,
        };
        std::iter::from_fn(|| read_frame(&mut input).unwrap()).map(body).collect()
    }

    #[test]
    fn goes_on_after_a_bad_header() {
        let long = format!(
            "Content-Length: 99999999999\r\n\r\n{}",
            "x".repeat(3 * MAX_HEADER_BYTES as usize - 7)
        );
        for bad in [
            "Content-Length: x\r\n\r\n{}",
            "Content-Type: a\r\n\r\n{}",
            "Content-Length: -1\n\n",
            &long,
        ] {
            assert_eq!(
                frames(format!("{bad}content-length: 2\r\nContent-Type: a\r\n\r\n[]").as_bytes()),
                [None, Some("[]".to_owned())]
            );
        }
    }

    #[test]
    fn a_cut_off_body_is_the_end() {
        assert_eq!(frames(b"Content-Length: 9\r\n\r\n{}"), []);
    }
}
