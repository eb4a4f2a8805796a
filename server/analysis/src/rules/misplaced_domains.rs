use specls_syntax::{Span, front_matter, line_end_of};

use super::{Context, Report, Rule};
use crate::finding::{Edit, Severity};

pub static RULE: Rule = Rule {
    code: "misplaced-domains",
    severity: Severity::Error,
    is_completeness: false,
    page: "`detected_domains` is not at the top level of the front matter.

The stages read only the top-level field, so each of them falls back to no skills at all.

```yaml
flags:
  detected_domains: [api]
```

Move the field to the top level.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    let document = context.document;
    let Some((domains, holder)) =
        document.domains.as_ref().and_then(|it| Some((it, it.nested_under.as_ref()?)))
    else {
        return;
    };
    let message = format!(
        "`detected_domains` is under `{holder}`, where no stage reads it; move it to the top level"
    );
    let finding = report.add(domains.key, message);
    let line = document.line_at(domains.key);
    let has_own_line = document.before(domains.key).trim().is_empty();
    if let Some(closing) =
        front_matter::find(document.content()).and_then(|it| it.closing).filter(|_| has_own_line)
    {
        let end = line_end_of(document.content());
        let values: Vec<&str> = domains.values.iter().map(|it| &*it.text).collect();
        let old = Span { start: line.start - end.len() as u32, end: domains.entry.end };
        let new = format!("detected_domains: [{}]{end}", values.join(", "));
        finding.fix(
            "Move it to the top level",
            vec![Edit::new(old, ""), Edit::insert(closing.start, new)],
        );
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn lifts_the_field() {
        let project = check(
            r"
            //- summary.md
            ---
            flags:
              detected_domains:
            //^^^^^^^^^^^^^^^^ misplaced-domains
                - api
              blocked: false
            ---
        ",
        );
        assert_eq!(
            project.fixed("summary.md", "Move"),
            "---\nflags:\n  blocked: false\ndetected_domains: [api]\n---\n"
        );
    }
}
