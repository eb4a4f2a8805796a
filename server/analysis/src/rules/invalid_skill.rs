use super::{Context, Report, Rule};
use crate::finding::Severity;
use crate::index::Scope;
use crate::model::FaultKind;
use crate::path;

pub static RULE: Rule = Rule {
    code: "invalid-skill",
    severity: Severity::Warning,
    is_completeness: false,
    page: "A SKILL.md breaks the Agent Skills format.

Some agents skip such a skill without a word. For specls it still resolves.

```md
---
name: Ship_It
description: Ships builds: to staging
---
```

A `name` has 1 to 64 lower-case letters, digits and single inner hyphens, and equals the folder's
name. A `description` has 1 to 1,024 characters, and needs quotes around `: ` or ` #`. Both may be
left out, and other fields are never judged.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    let document = context.document;
    let skill =
        document.skill.as_ref().and_then(|_| context.index.catalog().holding(&document.path));
    // A loose SKILL.md gets its folder when it is installed.
    let is_loose =
        skill.is_none_or(|skill| skill.scope == Scope::Loose || is_a_programs(&skill.file));
    let known = report.findings.len();
    report.add_faults(document, FaultKind::Skill);
    let mut added = report.findings.split_off(known);
    added.retain(|finding| {
        !(is_loose && document.skill.as_ref().is_some_and(|it| it.name == Some(finding.span)))
    });
    report.findings.extend(added);
}

/// A program may load skills of its own, and name them as it likes.
fn is_a_programs(file: &str) -> bool {
    let Some((above, _)) = file.split_once("/skills/") else { return false };
    ["src", "config", "resources", "assets", "data"].contains(&path::file_name(above))
}

#[cfg(test)]
mod tests {
    use crate::testing::{Project, check};

    #[test]
    fn holds_front_matter_to_the_format() {
        check(
            r"
            //- skills/ship/SKILL.md
            ---
            name: ship
            description: Ships builds: to staging
            //                       ^ invalid-skill: an unquoted `: ` in `description` breaks the front matter; put the value in quotes
            ---
            //- skills/pack/SKILL.md
            ---
            name: box
            //    ^^^ invalid-skill: the skill is named `box`, but its folder is `pack`; make the two equal
            description: Closes issue #12
            //                        ^ invalid-skill
            ---
            //- skills/Loud/SKILL.md
            ---
            name: Loud
            //    ^^^^ invalid-skill
            ---
            //- .claude/agents/runner.md
            ---
            skills: [ship, pack]
            ---
        ",
        );
    }

    #[test]
    fn allows_what_agents_allow() {
        check(
            r"
            //- skills/café-menu/SKILL.md
            ---
            description: |
              Prints the menu.
              ---
            name: café-menu
            allowed-tools: Read BrandNewTool
            ---
            //- skills/bare/SKILL.md
            # No front matter
        ",
        );
    }

    #[test]
    fn offers_quotes() {
        let project =
            Project::new("//- skills/a/SKILL.md\n---\ndescription: Say \"hi\": twice\n---");
        assert_eq!(
            project.fixed("skills/a/SKILL.md", "Quote"),
            "---\ndescription: \"Say \\\"hi\\\": twice\"\n---\n"
        );
    }
}
