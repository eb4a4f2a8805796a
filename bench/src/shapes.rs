//! Projects that are large in one way, where a careless look-up would cost the square of the size.

use std::path::Path;

use anyhow::Result;

use crate::projects::{requirements, skill_name, skills, story, write};

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (1..=count).map(text).collect()
}

pub fn long_document(root: &Path, count: usize) -> Result<()> {
    write(&root.join("requirements.md"), requirements(count))
}

pub fn misspelled_skills(root: &Path, count: usize) -> Result<()> {
    skills(root, count)?;
    let misspelled = (0..count).map(|nth| skill_name(nth).replacen('-', "x-", 1));
    write(&root.join("stories/renew.md"), story(1, misspelled))
}

/// Most of what the design cites is defined, as in a real one that has fallen behind.
fn undefined_ids(root: &Path, count: usize, gap: &str) -> Result<()> {
    let spec = each(count * 2, |nth| {
        format!(
            "### REQ-{}: Rule {nth}\n\n**Acceptance Criteria**:\n- It takes 3 days\n\n",
            nth * 2
        )
    });
    let cited = each(count, |nth| {
        format!("It serves REQ-{}, REQ-{} and REQ-{}.{gap}", nth * 4 - 2, nth * 4 - 1, nth * 4)
    });
    write(&root.join("specs/requirements.md"), spec)?;
    write(&root.join("specs/design.md"), format!("# Design\n\n{cited}\n"))
}

pub fn undefined_ids_in_a_file(root: &Path, count: usize) -> Result<()> {
    undefined_ids(root, count, "\n\n")
}

pub fn undefined_ids_on_a_line(root: &Path, count: usize) -> Result<()> {
    undefined_ids(root, count, " ")
}

/// One anchor in two is only a part of its heading, and the other is misspelled.
pub fn inexact_anchors(root: &Path, count: usize) -> Result<()> {
    let headings = each(count, |nth| format!("## Step {nth}: {} & more\n\n", skill_name(nth)));
    let links = each(count, |nth| {
        let word = if nth % 2 == 0 { "step" } else { "stpe" };
        format!("- [A step](design.md#{word}-{nth}-{})\n", skill_name(nth))
    });
    write(&root.join("specs/design.md"), format!("# Design\n\n{headings}"))?;
    write(&root.join("specs/requirements.md"), format!("{}## Links\n\n{links}", requirements(3)))
}

pub fn ring_of_stories(root: &Path, count: usize) -> Result<()> {
    (1..=count).try_for_each(|nth| {
        let text = format!(
            "# Renew {nth}\n\n> Story ID: LN-{nth:03}\n\n**Dependencies**: LN-{:03}\n\n## Acceptance Criteria\n\n- It takes 3 days\n",
            nth % count + 1
        );
        write(&root.join(format!("specs/loans/stories/story-{nth:03}.md")), text)
    })
}

fn tasks(root: &Path, count: usize, first: &str) -> Result<()> {
    let rest = each(count - 1, |it| format!("- [ ] T{:05} Go on (depends on T{it:05})\n", it + 1));
    features(root, 1)?;
    let text = format!("# Tasks\n\n- [ ] T00001 Start FR-001{first}\n{rest}");
    write(&root.join(feature(1)).join("tasks.md"), text)
}

pub fn chain_of_tasks(root: &Path, count: usize) -> Result<()> {
    tasks(root, count, "")
}

pub fn ring_of_tasks(root: &Path, count: usize) -> Result<()> {
    tasks(root, count, &format!(" (depends on T{count:05})"))
}

pub fn modified_requirements(root: &Path, count: usize) -> Result<()> {
    let all = |days: usize| {
        each(count, |nth| {
            format!(
                "### Requirement: Rule {nth}\n\nIt SHALL wait.\n\n#### Scenario: Held\n- **WHEN** it is held\n- **THEN** it waits {days} days\n\n"
            )
        })
    };
    let main = format!("# Loans\n\n## Purpose\n\nLending.\n\n## Requirements\n\n{}", all(3));
    write(&root.join("openspec/specs/loans/spec.md"), main)?;
    let delta =
        format!("## MODIFIED Requirements\n\n{}", all(5)).replacen("Rule 1\n", "Rul 1\n", 1);
    write(&root.join("openspec/changes/wait/specs/loans/spec.md"), delta)
}

/// The sprint file disagrees about the first story.
pub fn sprint(root: &Path, count: usize) -> Result<()> {
    let number = |nth: usize| (nth.div_ceil(10), (nth - 1) % 10 + 1);
    let name = |nth: usize| format!("{}-{}-{}", number(nth).0, number(nth).1, skill_name(nth));
    let folder = root.join("_bmad-output/implementation-artifacts");
    for nth in 1..=count {
        let ((epic, own), status) = (number(nth), if nth == 1 { "review" } else { "done" });
        let text = format!(
            "# Story {epic}.{own}: Renew\n\nStatus: {status}\n\n## Acceptance Criteria\n\n1. It takes 3 days\n\n## Tasks / Subtasks\n\n- [x] Build it (AC: 1)\n"
        );
        write(&folder.join(format!("{}.md", name(nth))), text)?;
    }
    let statuses = each(count, |nth| format!("  {}: done\n", name(nth)));
    write(&folder.join("sprint-status.yaml"), format!("development_status:\n{statuses}"))
}

fn feature(nth: usize) -> String {
    format!("specs/{nth:04}-{}", skill_name(nth))
}

fn spec(nth: usize) -> String {
    let rules = each(5, |it| format!("- **FR-00{it}**: The system MUST keep {it} of list {nth}\n"));
    format!("# Feature Specification: List {nth}\n\n## Requirements\n\n{rules}")
}

/// Each has an `FR-001`.
pub fn features(root: &Path, count: usize) -> Result<()> {
    (1..=count).try_for_each(|nth| write(&root.join(feature(nth)).join("spec.md"), spec(nth)))
}

/// Each has a source file with ten citations, and every other file names its feature.
pub fn cited_features(root: &Path, count: usize) -> Result<()> {
    features(root, count)?;
    (1..=count).try_for_each(|nth| {
        let header = if nth % 2 == 0 { feature(nth) } else { "Lists".to_owned() };
        let code = each(10, |it| format!("# FR-001\ndef keep_{it}():\n    return {it}\n\n"));
        write(&root.join(format!("src/list_{nth}.py")), format!("# {header}\n\n{code}"))
    })
}

/// Half are titled, and half have one of ten names that every file uses.
pub fn reported_tests(root: &Path, count: usize) -> Result<()> {
    long_document(root, count)?;
    let mut cases = String::new();
    for file in 0..count / 20 {
        let id = |nth: usize| format!("REQ-{:03}", file * 20 + nth);
        let python = each(10, |it| format!("# {}\ndef test_{it}():\n    pass\n\n", id(it)));
        let titled =
            each(10, |it| format!("  // {}\n  it('holds {it}', () => {{}});\n", id(10 + it)));
        write(&root.join(format!("tests/test_desk{file}.py")), python)?;
        let script = format!("describe('desk {file}', () => {{\n{titled}}});\n");
        write(&root.join(format!("tests/desk{file}.test.js")), script)?;
        cases += &each(10, |it| {
            format!(
                "<testcase classname='tests.test_desk{file}' name='test_{it}'/>\n<testcase classname='desk {file}' name='holds {it}'/>\n"
            )
        });
    }
    write(&root.join("junit.xml"), format!("<testsuite>\n{cases}</testsuite>\n"))
}

/// Each title starts with a value, so its start tells nothing.
pub fn tables_of_tests(root: &Path, count: usize) -> Result<()> {
    long_document(root, count)?;
    let test = |nth| format!("// REQ-{nth:03}\nit.each([1])('%s holds {nth}', () => {{}});\n");
    write(&root.join("tests/desk.test.js"), each(count, test))?;
    let cases = each(count, |nth| format!("<testcase name='1 holds {nth}'/>\n"));
    write(&root.join("junit.xml"), format!("<testsuite>\n{cases}</testsuite>\n"))
}

/// All have the same ids, and one report has their tests.
pub fn reported_projects(root: &Path, count: usize) -> Result<()> {
    let mut cases = String::new();
    for nth in 1..=count / 20 {
        let project = root.join(format!("packages/package-{nth}"));
        write(&project.join("specls.toml"), "")?;
        long_document(&project, 20)?;
        let tests = each(20, |it| format!("def test_req_{it:03}():\n    pass\n\n"));
        write(&project.join(format!("tests/test_desk{nth}.py")), tests)?;
        cases += &each(20, |it| {
            format!("<testcase classname='tests.test_desk{nth}' name='test_req_{it:03}'/>\n")
        });
    }
    write(&root.join("junit.xml"), format!("<testsuite>\n{cases}</testsuite>\n"))
}

/// Half stand above the function, and half inside it.
pub fn citations_in_a_function(root: &Path, count: usize) -> Result<()> {
    long_document(root, count)?;
    let above = each(count / 2, |nth| format!("/// REQ-{nth:03}\n"));
    let inside = each(count / 2, |nth| format!("    // REQ-{:03}\n    step();\n", count / 2 + nth));
    write(&root.join("src/loans.rs"), format!("{above}pub fn renew() {{\n{inside}}}\n"))
}

/// Each has its own settings, and a misspelled skill.
pub fn nested_projects(root: &Path, count: usize) -> Result<()> {
    (1..=count).try_for_each(|nth| {
        let project = root.join(format!("packages/package-{nth}"));
        write(&project.join("specls.toml"), "")?;
        write(&project.join("specs/requirements.md"), requirements(30))?;
        misspelled_skills(&project, 2)
    })
}
