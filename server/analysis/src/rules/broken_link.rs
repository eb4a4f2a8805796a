use super::{Context, Report, Rule};
use crate::decide::skills::{Judged, Subject};
use crate::finding::Severity;
use crate::index::Index;
use crate::path;

pub static RULE: Rule = Rule {
    code: "broken-link",
    severity: Severity::Warning,
    is_completeness: false,
    page: "A spec, story, skill or plugin links to a file or heading that is not there.

The agent was meant to read it, and goes on without.

```md
[Source: architecture/data.md#loans]
```

Correct the path or the anchor. In specs and stories, links to other documents are checked, and
links to source code are not, since it may be yet to be written. In a skill's pages every link
is checked, and so are paths in backticks to its own files. So are `@` imports, and the paths in
`plugin.json` and `marketplace.json`. Letter case counts on every system.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    let Context { index, document, .. } = *context;
    for Judged { decision, subject } in &context.skills {
        let typed = document.slice(decision.span);
        let decision = || decision.clone();
        match subject {
            Subject::File(target) => report.decided(decision(), || {
                match target.as_deref().and_then(|it| in_other_case(index, it)) {
                    Some(name) => format!("`{typed}` does not exist; the file is spelt `{name}`"),
                    None => format!("`{typed}` does not exist; correct the path, or remove the link"),
                }
            }),
            Subject::Heading(file) => report.decided(decision(), || {
                format!("`{}` has no heading for `#{typed}`; correct the anchor", path::file_name(file))
            }),
            Subject::Folder(gone, count) => report.decided(decision(), || match path::file_name(gone) {
                "" => format!("none of the {count} links on this page leads to a file; if the page was copied, copy those too"),
                name => format!("{count} links lead into `{name}`, which does not exist; restore it, or correct them"),
            }),
            _ => None,
        };
    }
}

fn in_other_case<'a>(index: &'a Index, file: &str) -> Option<&'a str> {
    let mut beside = index.paths_under(path::parent(file)).take(200);
    beside.find(|it| it.eq_ignore_ascii_case(file)).map(|it| path::file_name(it))
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn checks_documents_and_headings() {
        check(
            r"
            //- docs/architecture/data.md
            ## 8.2 Loan Tables (new)
            - id
            //- docs/stories/1.1.story.md
            # Story 1.1: Renew
            ## Acceptance Criteria
            1. It gains 14 days

            [Source: architecture/data.md#8.2] [Source: docs/architecture/data.md#loan-tables]
            [Source: architecture/data.md#fines]
            //                            ^^^^^ broken-link
            See [the code](../../src/new.rs), [the web](https://example.org/a.md) and [it](gone.md).
            //                                                                             ^^^^^^^ broken-link
            //- README.md
            [Ordinary](gone.md)
        ",
        );
    }

    #[test]
    fn an_anchor_names_a_heading_as_it_is_shown_or_a_label() {
        check(
            r"
            //- skills/loans/fines.md
            ## [Daily](https://example.org/rates) fine
            **Grace period**: two days, and none on holidays
            //- skills/loans/SKILL.md
            See [it](fines.md#daily-fine), [it](fines.md#GracePeriod) and [it](fines.md#Holidays).
            //                                                                          ^^^^^^^^ broken-link
        ",
        );
    }

    #[test]
    fn a_source_that_describes_its_place_is_only_a_note() {
        let project = check(
            r"
            //- docs/prd.md
            # Loans
            //- docs/stories/1.1.story.md
            # Story 1.1: Renew
            ## Acceptance Criteria
            1. It gains 14 days [Source: prd.md#FR14-FR15] [Source: prd.md#Late-Fees]
            //                                                             ^^^^^^^^^ broken-link
        ",
        );
        assert_eq!(
            project.findings("docs/stories/1.1.story.md")[0].severity,
            crate::Severity::Info
        );
    }

    #[test]
    fn a_step_needs_its_file_where_its_neighbours_have_theirs() {
        check(
            r"
            //- kit/tasks/lend.xml
            //- .claude/skills/lend/SKILL.md
            1. Load `{project-root}/kit/tasks/lend.xml`.
            2. Load `{project-root}/kit/tasks/fine.xml`.
            //                      ^^^^^^^^^^^^^^^^^^ broken-link
            3. Run `scripts/stamp.py`.
            //      ^^^^^^^^^^^^^^^^ broken-link
            4. Save it as `{project-root}/kit/tasks/log.md`.
            5. See [the notes](notes.md), if they exist.
        ",
        );
    }

    #[test]
    fn checks_a_skills_own_files() {
        check(
            r"
            //- skills/loans/fines.md
            //- skills/loans/SKILL.md
            Read [fines](fines.md), [a pattern](refs/{topic}.md) and [run](run.py).
            //                                                             ^^^^^^ broken-link
        ",
        );
    }
}
