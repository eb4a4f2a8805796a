use specls_syntax::{Span, line_end_of, lines};

use super::{Context, Report, Rule};
use crate::decide::{Reason, criteria};
use crate::finding::{Edit, Severity};
use crate::model::{CriteriaState, Definition, Demand, Document, Form, TagSlot};
use crate::read::field::Field;
use crate::words::{Language, Term, Vocabulary};

pub static RULE: Rule = Rule {
    code: "missing-criteria",
    severity: Severity::Error,
    is_completeness: true,
    page: "A requirement or story has no acceptance criteria, or an empty block of them.

Without criteria, the agent decides for itself when it is done.

```md
### REQ-002: Return a book
A member can return a book.
```

Add a label such as `**Acceptance Criteria**:` with a list of results that can be observed.
Deprecated, rejected and deferred requirements need none. In a document that never uses criteria
this is one warning for the whole document, or one note if its prefix is the project's own. A story or a `REQ` heading gets an error even there,
and ten or more of them share one.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    let document = context.document;
    let (decisions, count) = criteria::judge(document, &context.requirements, &context.coverages);
    let style = std::cell::LazyCell::new(|| Style::of(document));
    for (it, decision) in context.requirements.iter().zip(decisions) {
        let (name, definition, reason) = (it.def.name(), it.def.definition, decision.reason);
        let message = || match (reason, count) {
            (Reason::EmptyCriteria, _) => format!(
                "the acceptance criteria of `{name}` are empty; list the results that can be observed"
            ),
            (Reason::NoCriteria, _) => format!(
                "`{name}` has no acceptance criteria; add `{}` with results that can be observed",
                style.name()
            ),
            (Reason::NotCitedByCriteria, _) => {
                format!("no criterion cites `{name}`; cite it in one, or add one")
            }
            (_, 1) => {
                format!("`{name}` has no acceptance criteria; add results that can be observed")
            }
            _ => format!(
                "{count} requirements in this document have no acceptance criteria; add results that can be observed to each"
            ),
        };
        let Some(finding) = report.decided(decision, message) else { continue };
        if reason == Reason::NoCriteria && definition.form != Form::Row {
            let block = style.block(document, definition);
            finding.fix("Add a block for acceptance criteria", vec![block]);
        } else if reason == Reason::NoneHasCriteria && definition.demand != Demand::Always {
            finding.severity = finding.severity.max(Severity::Warning);
        }
    }
}

/// How a document labels and lists its criteria.
pub(crate) struct Style {
    pub label: String,
    pub bullet: String,
}

impl Style {
    pub fn of(document: &Document) -> Style {
        let is_model =
            |it: &&Definition| it.criteria.state == CriteriaState::Labelled && it.form != Form::Row;
        let Some(model) = document.definitions.iter().find(is_model) else {
            let is_openspec =
                document.definitions.first().is_some_and(|it| it.id.family() == "Name");
            let label = if is_openspec {
                "#### Scenario:".to_owned()
            } else {
                format!(
                    "**{}**:",
                    Language::of(document.content()).word(Term::Criteria).unwrap_or_default()
                )
            };
            return Style { label, bullet: "- ".to_owned() };
        };
        let line = document.slice(document.line_at(model.criteria.label));
        let name =
            Field::parse(document.slice(model.criteria.label), true, &Vocabulary::default()).label;
        let rest = document.slice(Span {
            start: document.span_of(name).end,
            ..document.line_at(model.criteria.label)
        });
        let label = &line[..line.len() - rest.trim_start_matches(['*', '_', ':', '：']).len()];
        let item = model
            .criteria
            .items
            .first()
            .map(|it| Span { end: it.span.start, ..document.line_at(it.span) });
        let bullet = item
            .map(|it| document.slice(it))
            .filter(|it| it.len() < 12 && it.contains(['-', '*', '+', '.']) && !it.contains("**"));
        Style { label: label.to_owned(), bullet: bullet.unwrap_or("- ").replace(['x', 'X'], " ") }
    }

    fn name(&self) -> &str {
        self.label.trim_matches(|c: char| !c.is_alphanumeric())
    }

    /// The label and an empty item, at the end of the definition.
    fn block(&self, document: &Document, definition: &Definition) -> Edit {
        let end = line_end_of(document.content());
        let is_text = |line: &&str| {
            !line.trim().is_empty()
                && (line.trim() != "---"
                    || definition.tag_slot == TagSlot::Below(document.span_of(line).end))
        };
        let last = lines(document.slice(definition.extent))
            .filter(is_text)
            .last()
            .map_or(definition.span, |it| document.span_of(it));
        let mut at = document.line_at(Span::at(last.end as usize)).end;
        if let TagSlot::Below(heading_end) = definition.tag_slot {
            at = at.max(heading_end);
        }
        let Style { label, bullet } = self;
        let first_line = document.slice(document.line_at(definition.span)).trim_start();
        let is_item = ["- ", "* ", "+ "].iter().any(|bullet| first_line.starts_with(bullet));
        if definition.form == Form::Line && is_item && !label.starts_with(' ') {
            return Edit::insert(at, format!("{end}  - **{}**: ", self.name()));
        }
        let gap = if label.starts_with([' ', '-']) { "" } else { end };
        Edit::insert(at, format!("{end}{gap}{label}{end}{bullet}"))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{Project, check};

    #[test]
    fn marks_absent_and_empty_criteria() {
        let project = check(
            r"
            //- docs/requirements.md
            ### REQ-001: Renew
            **Akzeptanzkriterien:**
            * [x] The due date moves 14 days

            ### REQ-002: Return
            //  ^^^^^^^ missing-criteria: `REQ-002` has no acceptance criteria; add `Akzeptanzkriterien` with results that can be observed
            A member can return a book.

            ---
            ### REQ-003: Hold
            //  ^^^^^^^ missing-criteria: the acceptance criteria of `REQ-003` are empty; list the results that can be observed
            **Acceptance Criteria**:

            **Priority**: High
        ",
        );
        assert!(
            project
                .fixed("docs/requirements.md", "Add")
                .contains("a book.\n\n**Akzeptanzkriterien:**\n* [ ] \n\n---\n")
        );
    }

    #[test]
    fn an_empty_frame_is_no_criterion_and_changes_nothing_below_it() {
        for frame in ["-", "- ", "*", "+ ", "1.", "1) ", "- [ ] ", "- [x]", "- AC-1:", "---"] {
            for label in ["**Acceptance Criteria**:", "#### Acceptance", "- Acceptance:"] {
                let indent = if label.starts_with('-') { "  " } else { "" };
                let project = Project::new(&format!(
                    "//- spec.md\n### REQ-1: Renew\n{label}\n{indent}{frame}\n\n\
                     ### REQ-2: Return\nA member can return a book.\n### REQ-3: Hold\n{frame}\nEnd"
                ));
                let findings = project.findings("spec.md");
                let missing = findings.iter().filter(|it| it.code == "missing-criteria");
                assert_eq!(missing.count(), 3, "{frame:?} under {label:?}");
            }
        }
    }

    #[test]
    fn finds_criteria_in_every_form() {
        check(
            r"
            //- docs/requirements.md
            ### REQ-1: After the label
            **验收标准：**到期日延后 14 天
            ### REQ-2: In a table
            #### 2.1 ✅ Acceptance criteria (draft)
            | Given | Then |
            |---|---|
            | A loan | 14 more days |
            ### REQ-3: As headings
            #### AC-01: It gains 14 days
            ### REQ-4: As Gherkin
            ~~~gherkin
            Scenario: Renewal
            ~~~
            ### REQ-5: In a bullet
            - **Acceptance:** The balance becomes 0
            ### REQ-6: Elsewhere
            ### NFR-1: Speed
            - Under 200 ms
            //- docs/acceptance.md
            - **AC-1** (REQ-6): The hold lasts 7 days
        ",
        );
    }

    #[test]
    fn examples_in_fences_do_not_count() {
        check(
            r"
            //- SPEC/01-REQUIREMENTS.md
            ---
            ### REQ-001: Install
            //  ^^^^^^^ missing-criteria
            ~~~md
            **Acceptance Criteria**:
            - Only an example, see REQ-901
            ### REQ-900: Only an example
            ~~~
            <!-- ### REQ-902: Later -->

            ---
        ",
        );
    }

    #[test]
    fn only_live_requirements_need_them() {
        check(
            r"
            //- requirements.md
            # Requirements
            ### REQ-1: Fax
            **Status**: ❌ Deprecated
            ### REQ-2: Telex (rejected)
            ### REQ-3: Remove deprecated cards
            //  ^^^^^ missing-criteria
            **Status**: Under discussion
            ## Deferred
            ### REQ-4: Drones
        ",
        );
    }

    #[test]
    fn a_document_that_never_uses_criteria_gets_one_warning() {
        let project = check(
            r"
            //- design.md
            - **REQ-1** A loan can be renewed
            //  ^^^^^ missing-criteria: 2 requirements in this document have no acceptance criteria; add results that can be observed to each
            - **REQ-2** A book can be returned
        ",
        );
        assert_eq!(project.findings("design.md")[0].severity, crate::Severity::Warning);
    }

    #[test]
    fn a_story_may_have_a_definition_of_done() {
        check(
            r"
            //- stories/a.md
            # Renew
            > Story ID: LN-001
            ## Definition of Done
            - [ ] The due date moves
            //- stories/b.md
            # Return
            **Story ID:** LN-002
            //            ^^^^^^ missing-criteria
            ## Tasks
            - [ ] Build it
        ",
        );
    }

    #[test]
    fn learns_a_projects_own_prefix() {
        check(
            r"
            //- docs/features.md
            ### LOAN-01: Renew
            Acceptance: the due date moves 14 days
            ### LOAN-02: Hold
            Acceptance: the hold lasts 7 days
            ### LOAN-03: Return
            //  ^^^^^^^ missing-criteria
            ### RISK-01: Theft
        ",
        );
    }
}
