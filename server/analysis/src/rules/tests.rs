//! What holds for all rules: silence, suppression and levels.

use crate::Severity;
use crate::testing::check;

#[test]
fn ordinary_markdown_gets_no_findings() {
    check(
        r"
        //- .claude/skills/loan-rules/SKILL.md
        //- README.md
        Install to /usr/bin, pass $ARGUMENTS, and type /help. TODO: logo. Dates are ISO-8601. [][][]
        ## Skills
        - python

        A skill lives at `.claude/skills/<name>/SKILL.md`, and ids look like REQ-XXX.
    ",
    );
}

#[test]
fn templates_archives_and_fixtures_get_none() {
    for path in [
        "templates/a.md",
        "docs/story-template.md",
        "archive/a.md",
        "tests/fixtures/a.md",
        "CHANGELOG.md",
    ] {
        check(&format!("//- {path}\n### REQ-1: Renew\nRelevant Skills: gone"));
    }
}

#[test]
fn a_comment_silences_the_next_block() {
    check(
        r"
        //- a.md
        <!-- specls-ignore missing-criteria: agreed by phone -->
        ### REQ-1: Renew
        ### REQ-2: Return
        //  ^^^^^ missing-criteria
        ### Relevant Skills
        <!-- specls-ignore unresolved-skill -->
        - one
        - two
        ### Relevant Skills
        - three <!-- specls-ignore unresolved-skill -->
        - four <!-- specls-ignore vague-criteria -->
        //^^^^ unresolved-skill
        //- b/b.md
        ### REQ-8: Hold
        <!-- specls-ignore-file placeholder, missing-criteria -->
    ",
    );
}

#[test]
fn yaml_has_comments_of_its_own() {
    check(
        r"
        //- build/config/a.yaml
        dev_skills:
          always_include:
            - one # specls-ignore unresolved-skill
            # specls-ignore unresolved-skill: installed by hand
            - skill: two
            - three
        //    ^^^^^ unresolved-skill
    ",
    );
}

#[test]
fn settings_change_levels_and_add_words() {
    let project = check(
        r#"
        //- specls.toml
        exclude = ["vendor"]
        id-prefixes = ["LOAN"]
        words = { criteria = ["Proof"], vague = ["snappy"] }
        rules = { vague-criteria = "error" }
        overrides = [{ paths = ["drafts/"], rules = { missing-criteria = "off" } }]
        //- a.md
        ### LOAN-1: Search
        Proof: it is snappy
        //           ^^^^^^ vague-criteria
        //- drafts/b.md
        ### REQ-1: Return
        //- lib/vendor/c.md
        ### REQ-2: Hold
    "#,
    );
    assert_eq!(project.findings("a.md")[0].severity, Severity::Error);
}
