use super::{Context, Report, Rule};
use crate::finding::Severity;
use crate::model::Quality;

pub static RULE: Rule = Rule {
    code: "vague-criteria",
    severity: Severity::Warning,
    is_completeness: true,
    page: "A criterion gives nothing to test.

All it claims is a quality word, so any result can be said to meet it.

```md
- Search is fast and user-friendly
```

Give a number, a named value or a result that can be observed: `Search answers in under 200 ms`.
`words.vague` adds words of your own.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    for criterion in context.criteria() {
        if let Quality::Vague(word) = criterion.quality {
            let message = format!(
                "`{}` gives nothing to test; name a number, a value or a result that can be observed",
                context.document.slice(word)
            );
            report.add(word, message);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn marks_the_quality_word() {
        check(
            r"
            //- requirements.md
            ### REQ-1: Search
            Search should be fast.
            #### Acceptance Criteria
            - Search is fast and user-friendly
            //          ^^^^ vague-criteria
            - Search is fast: under 200 ms
            - Paging works correctly
              - 20 titles show on a page
        ",
        );
    }

    #[test]
    fn judges_a_shared_section() {
        check(
            r"
            //- specs/001-loans/spec.md
            ### Acceptance Scenarios
            1. Search is fast
            //           ^^^^ vague-criteria
            2. TBD
            // ^^^ placeholder
            ## Requirements
            - **FR-001**: A member can search
        ",
        );
    }
}
