//! The least that a checker of Markdown can do: walk, read and parse every file, on all threads.

use ignore::{WalkBuilder, WalkState};
use pulldown_cmark::{Options, Parser};

pub fn run() {
    let mut walk = WalkBuilder::new(".");
    walk.hidden(false).filter_entry(|entry| entry.file_name() != ".git");
    walk.build_parallel().run(|| {
        Box::new(|entry| {
            if let Ok(entry) = entry
                && entry.path().extension().is_some_and(|it| it == "md")
                && let Ok(text) = std::fs::read_to_string(entry.path())
            {
                let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS;
                std::hint::black_box(Parser::new_ext(&text, options).into_offset_iter().count());
            }
            WalkState::Continue
        })
    });
}
