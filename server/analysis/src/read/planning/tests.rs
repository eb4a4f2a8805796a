use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use specls_syntax::Span;

use crate::index::Affects;
use crate::testing::Project;
use crate::{Document, Edit, editor};

const PATHS: [&str; 9] = [
    "specs/001-a/tasks.md",
    "specs/001-a/spec.md",
    "docs/stories/1-1-a.md",
    "docs/stories/sprint-status.yaml",
    "openspec/specs/a/spec.md",
    "openspec/changes/b/specs/a/spec.md",
    ".planning/ROADMAP.md",
    ".planning/REQUIREMENTS.md",
    ".planning/phases/01-a/01-01-PLAN.md",
];
const STARTS: &str = "- [ ] |- [x] |  - [ ]* |- [-] |- ✅ |- [|### |## |# Story 1.1: |Status: |## Tasks|---|\
    ## Requirements|## MODIFIED Requirements|## RENAMED Requirements|### Requirement: |#### Scenario: |\
    - FROM: `### Requirement: |- TO: `### Requirement: |### Phase |**Depends on**: |depends_on: [|  1-1-a: |```|";
const WORDS: &str = "T001|T002|**T003**|1|1.1|2.|01-01|Task |Phase |FR-001|AC|US1| depends on | blocks |, |–|/|..|\
    (|)|[|]|:|`|~~| |done|review|deferred|Fax|SHALL|ß|İ|已完成|：|依赖|\r|99999999999999999999";

fn replace(project: &mut Project, path: &str, text: &str) -> Affects {
    let config = project.index.config().clone();
    project.index.insert(Document::read(path.into(), text.into(), &config))
}

fn scraps() -> impl Strategy<Value = String> {
    let one_of = |all: &'static str| select(all.split('|').collect::<Vec<_>>());
    let line = (one_of(STARTS), vec(one_of(WORDS), 0..6));
    let line = line.prop_map(|(start, words)| format!("{start}{}\n", words.concat()));
    vec(line, 1..16).prop_map(|lines| lines.concat())
}

fn ask_everything(project: &Project, path: &str, place: usize) {
    let (index, document) = (&project.index, project.document(path));
    let text = &*document.text;
    for finding in project.findings(path) {
        assert!(text.get(finding.span.range()).is_some());
        finding.fixes.into_iter().for_each(|it| _ = Edit::apply(text, it.edits));
    }
    assert!(editor::outline(index, document).iter().all(|it| it.extent.covers(it.place.span)));
    editor::hints(index, document, Span::new(0, text.len()));
    for offset in (place % 29..text.len()).step_by(29).map(|it| text.floor_char_boundary(it)) {
        editor::hover(index, document, offset);
        _ = editor::rename(index, document, offset, "7");
        let items = editor::complete(index, document, offset).items;
        assert!(items.iter().all(|it| it.span.touches(offset)));
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(32))]

    #[test]
    fn scraps_of_plans_give_answers_that_fit_their_text(texts in vec(scraps(), PATHS.len()), place: usize) {
        let mut project = Project::new("//- README.md");
        PATHS.iter().zip(&texts).for_each(|(path, text)| _ = replace(&mut project, path, text));
        PATHS.iter().for_each(|path| ask_everything(&project, path, place));
    }
}

#[test]
fn typing_in_a_main_spec_checks_only_its_deltas_again() {
    let [main, delta] = [PATHS[4], PATHS[5]];
    let text = "## Requirements\n### Requirement: Fax\nIt SHALL send 1 fax.\n";
    let added = text.replace("## Requirements", "## ADDED Requirements");
    let mut project = Project::new(&format!("//- {main}\n{text}//- {delta}\n{added}"));
    let affected = replace(&mut project, main, &text.replace('1', "2"));
    assert_eq!(affected, Affects::These(vec![delta.into()]));
}
