use super::{Context, Report, Rule};
use crate::finding::Severity;
use crate::model::Quality;
use crate::read::placeholders::CLARIFICATION;

pub static RULE: Rule = Rule {
    code: "placeholder",
    severity: Severity::Warning,
    is_completeness: true,
    page: "`TBD`, `TODO` or `[NEEDS CLARIFICATION]` stands where content should.

An agent fills the gap with a guess of its own.

```md
**Acceptance Criteria**:
- TBD
```

Decide, and write the decision down. An owner, an estimate or a status may stay `TBD`.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    let in_criteria = context.criteria().filter_map(|it| match it.quality {
        Quality::Placeholder(span) => Some(span),
        _ => None,
    });
    for span in in_criteria.chain(context.document.placeholders.iter().copied()) {
        let message = match context.document.slice(span) {
            CLARIFICATION => {
                "this question is still open; answer it before an agent guesses".to_owned()
            }
            marker => {
                format!("`{marker}` stands where content should; write it, or an agent will guess")
            }
        };
        report.add(span, message);
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn marks_only_what_replaces_content() {
        check(
            r"
            //- spec.md
            # Loans
            ## Purpose
            TBD - written later.
            //<^^^ placeholder
            ### REQ-1: Renew
            **Owner**: TBD

            Renew [NEEDS CLARIFICATION: how often?]
            //     ^^^^^^^^^^^^^^^^^^^ placeholder
            #### Acceptance Criteria
            - TODO items are listed
            - TBD
            //^^^ placeholder
            ## Review
            - [x] No [NEEDS CLARIFICATION] markers remain
            //- README.md
            # Logo
            TODO
        ",
        );
    }
}
