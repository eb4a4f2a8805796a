use super::{Context, Report, Rule};
use crate::finding::Severity;
use crate::resolution::{Dropped, Stage, configuration_for, select};

pub static RULE: Rule = Rule {
    code: "skill-over-cap",
    severity: Severity::Info,
    is_completeness: false,
    page: "`max_skills_per_dispatch` drops this domain's skill.

Skills are kept in the order of `detected_domains`. With a cap of 2 and one skill for each domain,
the implementation stage never sees the skill for `database`:

```yaml
detected_domains: [web, api, database]
```

Put the domains that matter most first, or raise the cap.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    let Some(domains) = context.document.domains.as_ref().filter(|it| it.nested_under.is_none())
    else {
        return;
    };
    let Some(config) =
        configuration_for(context.index, context.document).and_then(|it| it.dev_skills.as_ref())
    else {
        return;
    };
    let names: Vec<&str> = domains.values.iter().map(|it| &*it.text).collect();
    let selection = select(config, Stage::Implementation, &names, |_| true);
    for domain in &domains.values {
        let dropped = selection
            .dropped
            .iter()
            .filter(|(it, why)| *why == Dropped::OverCap && it.domain == Some(&domain.text));
        let skills: Vec<String> = dropped.map(|(it, _)| format!("`{}`", it.name)).collect();
        if !skills.is_empty() {
            let message = format!(
                "the cap of {} drops {} for this domain; move it forward or raise `max_skills_per_dispatch`",
                config.max_skills,
                skills.join(", ")
            );
            report.add(domain.span, message);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn marks_the_domain_that_loses() {
        check(
            r"
            //- skills/rest/SKILL.md
            //- skills/schema/SKILL.md
            //- build/config/a.yaml
            dev_skills:
              max_skills_per_dispatch: 1
              domain_mapping: { api: [rest], database: [schema] }
            //- summary.md
            ---
            detected_domains: [database, api]
            //                           ^^^ skill-over-cap: the cap of 1 drops `rest` for this domain; move it forward or raise `max_skills_per_dispatch`
            ---
        ",
        );
    }
}
