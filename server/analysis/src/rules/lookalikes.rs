//! Text from real projects' habits that only looks like a fault. Each case is silent as it stands,
//! and has a finding after one small change.

use crate::Severity;
use crate::testing::{Project, check};

#[track_caller]
fn silent_unless((from, to): (&str, &str), code: &str, fixture: &str) {
    check(fixture);
    assert!(fixture.contains(from), "the case has no {from:?}");
    let changed = Project::new(&fixture.replace(from, to));
    let findings = changed.index.documents().flat_map(|it| changed.findings(&it.path));
    let codes: Vec<_> = findings.map(|it| it.code).collect();
    assert!(codes.contains(&code), "with {to:?}, the findings are {codes:?}");
}

const LOANS: &str = "//- docs/requirements.md
### REQ-001: Renew a loan
**Acceptance Criteria**: The due date moves by 14 days
### REQ-002: Return a book
**Acceptance Criteria**: The loan is closed
";

const FEATURES: &str = "//- specs/001-fines/spec.md
### User Story 1 - Pay a fine
1. **Given** a fine, **When** it is paid, **Then** the account is clear
## Requirements
- **FR-001**: Fines grow by the day
- **FR-009**: Amounts are kept in cents
//- specs/002-holds/spec.md
### User Story 1 - Hold a book
1. **Given** a lent book, **When** it is held, **Then** it cannot be renewed
## Requirements
- **FR-001**: A hold lasts a week
";

const STORY: &str = "//- docs/stories/1.1.story.md
# Story 1.1: Renew a loan
## Acceptance Criteria
1. The due date moves by 14 days
## Dev Notes
";

mod ids {
    use super::*;

    fn plan(change: (&str, &str), text: &str) {
        silent_unless(change, "unresolved-id", &format!("{LOANS}//- docs/plan.md\n{text}"));
    }

    #[test]
    fn said_to_be_gone_or_yet_to_come() {
        plan(("removed", "built"), "We removed REQ-007 and REQ-008 and REQ-009.");
        plan(("proposed", "built"), "REQ-007 and REQ-008, proposed in May, hold the rest.");
        plan(("not yet written", "due"), "It waits for REQ-007, which is not yet written.");
    }

    #[test]
    fn in_a_sample_or_a_name() {
        plan(("`**REQ-007**: Title`", "REQ-007"), "Write each as `**REQ-007**: Title`.");
        plan(("work/", ""), "The branch is work/REQ-007 now.");
    }

    #[test]
    fn in_a_record_of_one_day() {
        let fixture = format!("{LOANS}//- docs/plans/2027-01-08-loans.md\nIt builds REQ-007.");
        silent_unless(("2027-01-08-", ""), "unresolved-id", &fixture);
        silent_unless(("builds", "builds REQ-001, REQ-002 and"), "unresolved-id", &fixture);
    }

    #[test]
    fn of_another_feature() {
        let cited =
            |file: &str, text: &str| format!("{FEATURES}//- specs/002-holds/{file}\n{text}");
        let prose = cited("plan.md", "Amounts stay in cents (FR-009).");
        let level = |fixture: &str, file: &str| {
            Project::new(fixture).findings(&format!("specs/002-holds/{file}"))[0].severity
        };
        assert_eq!(level(&prose, "plan.md"), Severity::Info);
        assert_eq!(level(&prose.replace("plan.md", "tasks.md"), "tasks.md"), Severity::Warning);
        let named =
            cited("tasks.md", "- [ ] T001 Keep to `specs/001-fines/spec.md` and its FR-009");
        silent_unless(("specs/001-fines/spec.md`", "cents`"), "unresolved-id", &named);
    }

    #[test]
    fn that_an_epic_or_a_review_adds() {
        let cites = "It builds REQ-007.\n//- docs/later/";
        plan(
            ("REQ-007: A", "A"),
            &format!(
                "{cites}epics.md\n# Epics\n## Inventory\n- REQ-001: Renew\n- REQ-007: A member can hold a book that is lent out"
            ),
        );
        plan(
            ("### REQ-007", "### Holds"),
            "It builds REQ-007.\n//- docs/review.md\n### REQ-007: Hold\nA member can hold a book.",
        );
    }

    #[test]
    fn in_a_row_that_stands_for_several() {
        let spec = "//- docs/requirements.md
| ID | Requirement | Acceptance |
|---|---|---|
| FR-01 | Renew | 14 days |
| FR-02..05 | Addresses | 201 |

The desk needs FR-03.";
        silent_unless(("FR-02..05", "FR-02"), "unresolved-id", spec);
    }

    #[test]
    fn in_a_table_with_an_unknown_header() {
        let spec = "//- docs/requirements.md
| ID | Vaatimus |
|---|---|
| FR-01 | Jäsen voi uusia lainan tiskillä tai verkossa, ellei kirjaa ole varattu |
| FR-02 | Palautus |

| ID | Vaatimus |
|---|---|
| FR-03 | Varaus |
## Acceptance Criteria
- FR-01, FR-02, FR-03: 14";
        silent_unless(("| FR-03 | Varaus |", ""), "unresolved-id", spec);
    }

    #[test]
    fn of_another_storys_criteria() {
        let cited =
            |change, text: &str| silent_unless(change, "unresolved-id", &format!("{STORY}{text}"));
        cited(("Story 2.1 ", ""), "It needs Story 2.1 (AC 20).");
        cited(("2.1.", ""), "- [ ] Test it (AC: 2.1.1-4)");
    }

    #[test]
    fn cited_all_over_a_file_are_one_fault() {
        let count = |lines| {
            let tasks = "- [ ] [US2] Hold\n".repeat(lines);
            let project = Project::new(&format!("{FEATURES}//- specs/002-holds/tasks.md\n{tasks}"));
            project.findings("specs/002-holds/tasks.md").len()
        };
        assert_eq!((count(7), count(8)), (7, 1));
    }

    #[test]
    fn of_tickets_and_priorities() {
        let notes = "//- docs/design.md
- **PX-1**: Pick a store
- **PX-2**: Pick a font

It follows ticket PX-7.";
        silent_unless(("ticket ", ""), "unresolved-id", notes);
        silent_unless(
            ("P0", "PX"),
            "unresolved-id",
            &notes.replace("PX", "P0").replace("ticket ", ""),
        );
    }

    #[test]
    fn of_tasks_that_are_defined_in_an_unknown_form() {
        let tasks = "//- docs/tasks.md
- [ ] TASK-1: Add the table
- [ ] TASK-2: Add the form, after TASK-3
```
12| TASK-3 Add the route
```";
        silent_unless(("12| TASK-3", "12|"), "unresolved-id", tasks);
    }
}

mod duplicates {
    use super::*;

    #[test]
    fn a_clause_is_no_second_definition() {
        let spec = format!("{FEATURES}- **FR-001(b) was a choice**: Members asked for it");
        silent_unless(("(b) was a choice", ""), "duplicate-id", &spec);
    }

    #[test]
    fn a_revision_says_so_apart_from_its_sentence() {
        let spec =
            format!("{FEATURES}- **FR-001**: Each shelf is counted by the night shift (updated)");
        silent_unless(("(updated)", "and then updated"), "duplicate-id", &spec);
    }

    #[test]
    fn a_note_may_be_taken_up_in_a_later_section() {
        let notes = "//- docs/spec.md
## Open
**DW-4: The cache is cleared in place.**

## Done
**DW-4: Resolved by a flag.**";
        silent_unless(("## Done", ""), "duplicate-id", notes);
    }

    #[test]
    fn a_report_on_a_story_is_not_the_story() {
        let report = "//- docs/stories/1.1-validation.md
# Story 1.1: What the reviewer saw
## Acceptance Criteria
1. The fine was paid";
        silent_unless(("validation", "fines"), "duplicate-id", &format!("{STORY}{report}"));
    }

    #[test]
    fn a_title_that_repeats_the_front_matter_is_one_definition() {
        let record = "//- docs/spec.md
---
id: REQ-006
---
A note.

# REQ-006: Renew
Acceptance: The due date moves by 14 days";
        let again =
            "days\n# REQ-006: Pay a fine\nAcceptance: It is 0\n# REQ-006: Leave\nAcceptance: 1";
        silent_unless(("days", again), "duplicate-id", record);
    }
}

mod criteria {
    use super::*;

    fn third(change: (&str, &str), body: &str) {
        silent_unless(change, "missing-criteria", &format!("{LOANS}### REQ-003: Hold\n{body}"));
    }

    #[test]
    fn under_a_label_of_the_authors_own() {
        third(("Consequences", "Notes"), "**Consequences (testable):**\n- A held book gives 409");
        third(("Acceptance", "Remarks"), "**Acceptance for the desk**:\n- A held book gives 409");
    }

    #[test]
    fn as_a_rule_in_a_fence() {
        third(("WHEN", "As"), "```\nWHEN a book is held, the desk SHALL refuse to renew it\n```");
    }

    #[test]
    fn of_the_module_that_holds_the_requirement() {
        let spec = "//- docs/requirements.md
## M1: Loans
- **FR-M1-01**: A member can renew a loan

### Acceptance Criteria
- The due date moves by 14 days";
        silent_unless(("Acceptance Criteria", "Notes"), "missing-criteria", spec);
    }

    #[test]
    fn of_a_list_that_goes_through_another_files_stories() {
        let files = "//- docs/requirements/stories.md
| ID | User Story | Acceptance Criteria |
|---|---|---|
| US-01 | Renew a loan | It gains 14 days |
| US-02 | Return a book | The loan is closed |
| US-03 | Reserve a title | It waits 7 days |
//- docs/requirements/priorities.md
- US-01: Renew a loan.
- US-02: Return a book.
- US-03: Hold queue.";
        silent_unless(("US-03: Hold", "US-04: Hold"), "missing-criteria", files);
    }

    #[test]
    fn in_a_list_beside_the_requirements() {
        let spec = "//- docs/requirements/functional.md
- FR-001: A member can renew a loan
//- docs/requirements/scope.md
# Scope
## Acceptance Criteria
- AC-001: The due date moves by 14 days";
        silent_unless(("AC-001: ", ""), "missing-criteria", spec);
    }

    #[test]
    fn under_a_title_that_starts_like_a_requirement() {
        let spec = "//- docs/spec.md
# Requirements: Loans
### REQ-001: Renew a loan
## Success Criteria
- The due date moves by 14 days";
        silent_unless(("Success Criteria", "Notes"), "missing-criteria", spec);
    }

    #[test]
    fn that_a_whole_document_lacks_are_one_error() {
        let findings = |count| {
            let text: String = (1..=count).map(|nth| format!("### REQ-{nth}: Renew\n")).collect();
            Project::new(&format!("//- spec.md\n{text}")).findings("spec.md")
        };
        assert_eq!((findings(9).len(), findings(10).len()), (9, 1));
        assert_eq!(findings(10)[0].severity, Severity::Error);
    }

    #[test]
    fn in_a_language_without_a_word_list() {
        let text = "Jäsen voi uusia lainan tiskillä tai verkossa. ".repeat(12);
        let spec = format!("//- docs/spec.md\n### REQ-001: Uusinta\n{text}");
        silent_unless(("tai", "and the"), "missing-criteria", &spec);
    }

    #[test]
    fn of_a_page_about_testing_a_story() {
        let page = "//- tests/manual/renewal.md\n# Story 3.5 - Renewal by hand\nOpen the desk.";
        silent_unless(("tests/manual", "docs"), "missing-criteria", page);
    }

    #[test]
    fn that_are_open_in_a_struck_requirement() {
        let spec = format!("{FEATURES}- ~~**FR-002**: It costs [NEEDS CLARIFICATION: how much?]~~");
        silent_unless(("~~", ""), "placeholder", &spec);
    }

    #[test]
    fn of_an_earlier_milestone() {
        let planning = "//- .planning/REQUIREMENTS-v1.md
- [ ] **LOAN-01**: Renew a loan
- [ ] **LOAN-02**: Return a book
//- .planning/ROADMAP.md
### Phase 1: Loans
**Requirements**: LOAN-01
**Success Criteria**:
1. The due date moves by 14 days";
        silent_unless(("-v1", ""), "missing-criteria", planning);
    }

    #[test]
    fn inside_an_example_with_fences_of_its_own() {
        let example = "```markdown\n```sh\nrenew\n```\n### REQ-003: An example\n```";
        silent_unless(("markdown", "text"), "missing-criteria", &format!("{LOANS}\n{example}"));
    }
}

mod links {
    use super::*;

    fn source(change: (&str, &str), target: &str) {
        let design =
            "//- docs/architecture/store.md\n# Store\n## Loans\n**Late fines**: by the day";
        silent_unless(change, "broken-link", &format!("{STORY}[Source: {target}]\n{design}"));
    }

    #[test]
    fn that_stand_for_several() {
        source(("-2.5", ""), "stories/2.1-2.5.story.md");
        source(("..AD-6", ""), "architecture/store.md#AD-1..AD-6");
    }

    #[test]
    fn to_a_passage_without_a_heading() {
        source(("#late", "#lost"), "architecture/store.md#late-fines");
        source(("#Late", "#Lost"), "architecture/store.md#LateFines");
    }

    #[test]
    fn from_another_machine_or_a_private_folder() {
        source(("/Users/desk/", ""), "/Users/desk/docs/gone.md");
        source((".notes", "notes"), ".notes/gone.md");
    }

    #[test]
    fn into_a_folder_that_exists_are_each_their_own_fault() {
        let sources: String =
            (1..5).map(|nth| format!("[Source: architecture/{nth}.md]\n")).collect();
        let fixture = format!("{STORY}{sources}//- docs/architecture/store.md");
        let count =
            |fixture: &str| Project::new(fixture).findings("docs/stories/1.1.story.md").len();
        assert_eq!((count(&fixture), count(&fixture.replace("docs/architecture", "docs"))), (4, 1));
    }
}

mod skills {
    use super::*;

    #[test]
    fn a_blank_for_a_generator() {
        let skill = "//- .claude/skills/maker/SKILL.md\n---\nname: {{name}}\n---";
        silent_unless(("{{name}}", "other"), "invalid-skill", skill);
    }

    #[test]
    fn that_a_program_loads_itself() {
        let skill = "//- game/config/skills/haggle/SKILL.md\n---\nname: market\n---";
        silent_unless(("config", ".claude"), "invalid-skill", skill);
    }

    #[test]
    fn both_spellings_on_one_line() {
        let guide =
            "//- .claude/skills/kit-plan/SKILL.md\n//- AGENTS.md\nRun $kit-plan or /kit.plan.";
        silent_unless(("$kit-plan or ", ""), "unresolved-skill", guide);
    }
}

mod interfaces {
    use super::*;

    fn api(change: (&str, &str), interface: &str) {
        let api = "//- docs/api.md\n# API\n## Errors\n- 409: The book is held\n## Routes";
        silent_unless(change, "incomplete-api", &format!("{LOANS}{api}\n{interface}"));
    }

    #[test]
    fn that_are_only_changed() {
        api(("Unchanged", "Lists loans"), "### GET /loans\nUnchanged, but sorted by date.");
        api(("endpoint", "loan"), "### PUT /loans\nUpdates the existing endpoint.");
    }

    #[test]
    fn that_take_nothing() {
        api(("/logout", "/loans"), "### POST /logout\n**Response**: `204`");
    }

    #[test]
    fn with_a_status_as_the_label() {
        api(("200", "Note"), "### GET /loans\n- **200** → a list of `Loan`");
    }
}
