//! The frame reader, and the mending of messages.

#![no_main]

use specls_lsp::{Frame, mend, read_frame};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut input, mut spellings) = (bytes, Default::default());
    let mut left = input.len();
    while let Some(frame) = read_frame(&mut input).expect("reading from memory cannot fail") {
        assert!(input.len() < left, "each frame takes some input");
        left = input.len();
        if let Frame::Body(body) = frame {
            let _ = mend(&body, &mut spellings);
        }
    }
    // Few mutations keep a length right, so the input is also tried as a bare body.
    if let Ok(once) = mend(bytes, &mut spellings) {
        assert!(mend(once.to_string().as_bytes(), &mut spellings).is_ok());
    }
});
