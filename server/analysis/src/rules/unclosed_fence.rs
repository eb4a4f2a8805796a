use super::Rule;
use crate::finding::Severity;
use crate::model::FaultKind;

pub static RULE: Rule = Rule {
    code: "unclosed-fence",
    severity: Severity::Warning,
    is_completeness: true,
    page: "An open code fence hides requirements below it.

All that follows is code to a Markdown reader, so it is neither rendered nor checked.

````md
```sh
library serve

### REQ-002: Return a book
````

Close the fence where the code ends.",
    check: |context, report| report.add_faults(context.document, FaultKind::Fence),
};

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn is_the_one_finding_for_all_that_it_hides() {
        check(
            r"
            //- specs/requirements.md
            ### REQ-1: Start, before REQ-2
            ```sh
            //<^^^ unclosed-fence: this code fence is not closed, so it hides `REQ-2`; close it with ```
            serve

            Acceptance: port 8080 answers
            ### REQ-2: Stop
            ```sh
            stop
            ```
            //- notes.md
            ```sh
            hides nothing
        ",
        );
    }
}
