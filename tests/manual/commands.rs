//! Runs the `console` fences: each `$ ` line is a command, and the lines below it are its output.
//!
//! Each page starts in a fresh copy of `docs/example`. A fence with `file=PATH` after its language
//! writes that file there.

use std::fs;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::{expect_file, pages, read};
use crate::support::{Run, Sandbox, repository};

const EXAMPLE: &str = "docs/example";
/// Stands for `specls` in the repository's root.
const CARGO_RUN: &str = "cargo run -q -- ";

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

/// The commands of a fence, each with what it prints now.
fn transcript(sandbox: &Sandbox, fence: &str) -> String {
    let run = |command: &str| {
        let script = match command.strip_prefix(CARGO_RUN) {
            Some(args) => format!("specls {args}"),
            None => format!("cd {EXAMPLE}\n{command}"),
        };
        let run = Run::of(&mut sandbox.shell(&format!("exec 2>&1\n{script}")), "");
        format!("$ {command}\n{}", run.stdout)
    };
    fence.lines().filter_map(|line| line.strip_prefix("$ ")).map(run).collect()
}

/// The text without its dates, since a tag has today's.
fn undated(text: &str) -> Vec<&str> {
    let is_date = |word: &&str| {
        word.len() == 10
            && word.split('-').map(|it| it.parse::<u16>()).filter(Result::is_ok).count() == 3
    };
    text.split(['(', ')']).filter(|word| !is_date(word)).collect()
}

/// The page with what its commands print now.
fn replay(page: &str) -> String {
    let sandbox = Sandbox::new(&[]);
    copy(&repository().join(EXAMPLE), &sandbox.root.join(EXAMPLE));
    let (mut result, mut done) = (String::new(), 0);
    for (event, range) in Parser::new(page).into_offset_iter() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
        let block = &page[range.clone()];
        let inside = range.start + block.find('\n').unwrap() + 1
            ..range.start + block.rfind('\n').unwrap() + 1;
        let fence = &page[inside.clone()];
        if let Some((_, file)) = info.split_once(" file=") {
            sandbox.write(&format!("{EXAMPLE}/{file}"), fence);
        } else if &*info == "console" {
            let now = transcript(&sandbox, fence);
            if undated(&now) != undated(fence) {
                result += &page[done..inside.start];
                result += &now;
                done = inside.end;
            }
        }
    }
    result + &page[done..]
}

#[test]
fn each_command_prints_what_its_page_shows() {
    for (path, text) in pages() {
        let now = replay(&text);
        if now != text {
            expect_file(&path, &now);
        }
    }
}

#[test]
fn the_readmes_first_command_is_one_of_them() {
    let readme = read("README.md");
    let outdated = readme.replace("did you mean `loan-rules`?", "did you mean `fines`?");
    assert_ne!(replay(&outdated), outdated);
}
