use super::{Explanation, Standing, explain};
use crate::testing::Project;

fn why(fixture: &str, path: &str, line: Option<u32>) -> Explanation {
    let project = Project::new(fixture);
    let standing = Standing { reported: &project.findings(path), passed_over: None };
    explain(&project.index, project.document(path), line, &standing)
}

const SPEC: &str = "//- docs/requirements.md\n### REQ-1: Renew\nAcceptance: 14 more days\n";

/// Of the last thing on the last line of a plan.
fn reasons(settings: &str, plan: &str) -> String {
    let fixture = format!("{SPEC}//- specls.toml\n{settings}\n//- docs/plan.md\n{plan}");
    let mut found = why(&fixture, "docs/plan.md", Some(plan.lines().count() as u32));
    found.items.pop().unwrap().reasons.join("; ")
}

#[test]
fn tells_where_a_citation_leads_and_what_is_reported() {
    let found =
        why(&format!("{SPEC}//- docs/plan.md\nIt builds REQ-1 and REQ-9."), "docs/plan.md", None);
    let [defined, dead] = &found.items[..] else { panic!("{found:?}") };
    assert_eq!((found.role, defined.read_as), ("plan", "citation"));
    assert_eq!(&*defined.target.as_ref().unwrap().path, "docs/requirements.md");
    assert_eq!((&defined.reported[..], &dead.reported[..]), (&[][..], &["unresolved-id"][..]));
}

#[test]
fn names_what_keeps_each_silence() {
    for (settings, plan, expected) in [
        ("", "We removed REQ-9.", "an example, gone or yet to come"),
        ("", "It uses SHA-256.", "may be no id"),
        ("", "See work/REQ-9 now.", "part of a path"),
        ("", "It builds REQ-1..REQ-1003.", "only the ends of its range"),
        ("", "~~~\nREQ-9", "in a fence"),
        ("", "<!-- REQ-9 -->", "in a comment"),
        ("", "<!-- specls-ignore unresolved-id -->\nIt builds REQ-9.", "`specls-ignore`"),
        ("rules.unresolved-id = 'off'", "It builds REQ-9.", "`[rules]`"),
        (
            "overrides = [{ paths = ['docs'], rules.unresolved-id = 'off' }]",
            "It builds REQ-9.",
            "`[[overrides]]`",
        ),
        ("roles.notes = ['plan.md']", "It builds REQ-9.", "gets no findings"),
    ] {
        let found = reasons(settings, plan);
        assert!(found.contains(expected), "{plan}: {found}");
    }
}

#[test]
fn says_which_setting_makes_a_prefix_one_for_requirements() {
    let found =
        why("//- docs/ideas.md\n- **LN-1**: Renew\n- **LN-2**: Hold", "docs/ideas.md", Some(1));
    assert_eq!(found.items[0].read_as, "definition");
    assert!(found.items[0].reasons[0].contains("`id-prefixes`"), "{found:?}");
}

#[test]
fn says_when_a_spec_yields_nothing() {
    let found = why(
        "//- docs/requirements.md\n# Loans\n- Members borrow books",
        "docs/requirements.md",
        None,
    );
    assert!(found.reason.contains("no requirement was recognised"), "{found:?}");
}
