use super::{Context, Report, Rule};
use crate::decide::skills::naming;
use crate::finding::Severity;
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
left out, and other fields are never judged. In `.agents`, `.codex`, `.gemini` and `.github`, a skill
needs front matter, and in the first three no byte order mark before it. Where many skills differ
from their folders' names in one way, that is one note.",
    check,
};

/// The agents that skip a SKILL.md without front matter, by the folders that they read, and whether
/// a byte order mark hides it from them.
const STRICT_READERS: [(&str, &str, bool); 4] = [
    (".agents/skills/", "Codex", true),
    (".codex/skills/", "Codex", true),
    (".gemini/skills/", "Gemini CLI", true),
    (".github/skills/", "GitHub Copilot", false),
];

fn check(context: &Context<'_>, report: &mut Report) {
    let Context { index, document, .. } = *context;
    let Some(header) = &document.skill else { return };
    let known = report.findings.len();
    report.add_faults(document, FaultKind::Skill);
    let on_name = report.findings[known..].iter().position(|it| Some(it.span) == header.name);
    if let Some(at) = on_name
        && let Some((decision, count)) = naming::excuse(index, document)
    {
        let own = report.findings.remove(known + at).message;
        report.decided(decision, || {
            format!("{own} ({count} skills are named in this way, which only some agents accept)")
        });
    }
    let Some((_, agent, minds_bom)) = STRICT_READERS.iter().find(|it| document.path.contains(it.0))
    else {
        return;
    };
    let folder = path::file_name(document.folder());
    if !document.content().is_empty()
        && specls_syntax::front_matter::find(document.content()).is_none()
    {
        let message = format!(
            "{agent} skips a skill without front matter; start the file with `---`, `name: {folder}`, a `description` and `---`"
        );
        report.add(document.line_at(specls_syntax::Span::at(0)), message);
    } else if *minds_bom && index.has_bom(&document.path) {
        let message = format!(
            "{agent} skips a skill that starts with a byte order mark; save the file as UTF-8 without one"
        );
        report.add(document.line_at(specls_syntax::Span::at(0)), message);
    }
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
