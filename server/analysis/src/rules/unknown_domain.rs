use super::{Context, Report, Rule};
use crate::finding::Severity;
use crate::resolution::known_domains;
use crate::spelling::did_you_mean;

pub static RULE: Rule = Rule {
    code: "unknown-domain",
    severity: Severity::Warning,
    is_completeness: false,
    page: "A detected domain is one that no `dev_skills` in the project maps.

The stages get no skill for it, and say nothing.

```yaml
detected_domains: [api, databse]
```

Correct the domain, or add it to `domain_mapping`. Without any such configuration, this rule is silent.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    let Some(domains) = &context.document.domains else { return };
    let known: Vec<&str> = known_domains(context.index).map(|(_, domain)| &*domain.text).collect();
    for domain in
        domains.values.iter().filter(|it| !known.is_empty() && !known.contains(&&*it.text))
    {
        let fault = format!("no `dev_skills` maps the domain `{}`", domain.text);
        match did_you_mean(&domain.text, known.iter().copied()) {
            Some(nearest) => drop(
                report
                    .add(domain.span, format!("{fault}; did you mean `{nearest}`?"))
                    .suggest(nearest),
            ),
            None => drop(report.add(domain.span, format!("{fault}; add it to `domain_mapping`"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn needs_a_configuration() {
        check("//- summary.md\n---\ndetected_domains: [databse]\n---");
        check(
            r"
            //- build/config/a.yaml
            dev_skills:
              domain_mapping: { database: { skills: [] } }
            //- summary.md
            ---
            detected_domains: [database, databse]
            //                           ^^^^^^^ unknown-domain: no `dev_skills` maps the domain `databse`; did you mean `database`?
            ---
        ",
        );
    }
}
