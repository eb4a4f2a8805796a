use super::{Context, Report, Rule};
use crate::decide::skills::{Judged, Subject};
use crate::finding::Severity;
use crate::index::{Lookup, Scope};
use crate::model::{Origin, SkillRef};
use crate::path;

pub static RULE: Rule = Rule {
    code: "personal-skill",
    severity: Severity::Info,
    is_completeness: false,
    page: "A skill resolves only through your home folder, so not for teammates or CI.

With `house-style` only in `~/.claude/skills`, this story works on your machine alone:

```md
**Relevant Skills:** house-style
```

Copy the skill into the project, for example to `.claude/skills`.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    let Context { index, document, .. } = *context;
    let leads_out = |it: &Judged<'_>| match (&it.subject, &it.decision.evidence) {
        (Subject::Unloadable(file), _) => path::is_absolute(file),
        (_, evidence) => evidence.as_ref().is_some_and(|it| path::is_absolute(&it.path)),
    };
    if !context.skills.iter().any(leads_out) {
        return;
    }
    let is_firm = |it: &&SkillRef| !matches!(it.origin, Origin::Prose | Origin::Qualified);
    for reference in document.skill_refs.iter().filter(is_firm) {
        let Lookup::Found { file, skill } = &index.look_up(document, reference) else { continue };
        let is_personal = skill.map_or(path::is_absolute(file), |skill| skill.scope == Scope::User);
        if is_personal {
            let name = skill.map_or(path::stem(file), |skill| &skill.name);
            let message = format!(
                "`{name}` is only in your home folder, so teammates and CI will not find it; copy it into the project"
            );
            report.add(reference.span(), message);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn the_projects_own_copy_comes_first() {
        check(
            r"
            //- /home/.claude/skills/mine/SKILL.md
            //- /home/.claude/skills/ours/SKILL.md
            //- .agents/skills/ours/SKILL.md
            //- story.md
            **Relevant Skills:** ours, mine
            //                         ^^^^ personal-skill

            Try /mine.
        ",
        );
    }
}
