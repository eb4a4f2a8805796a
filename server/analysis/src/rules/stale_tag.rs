use super::{Context, Report, Rule};
use crate::finding::Severity;
use crate::gate;
use crate::model::tag::{State, Tag, tags};

pub static RULE: Rule = Rule {
    code: "stale-tag",
    severity: Severity::Warning,
    is_completeness: true,
    page: "A requirement is tagged complete but no longer passes, or its tag is malformed.

The tag tells an agent to start without asking.

```md
### REQ-004: Search
**Status**: Draft ✅ SPEC Complete (2027-01-08)

**Acceptance Criteria**:
- TBD
```

Mend the requirement, or remove the tag. A date is `YYYY-MM-DD`, and a commit is its hash.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    let Context { index, document, .. } = *context;
    for it in context.requirements.iter().filter(|it| it.def.definition.live) {
        let Some(status) = it.def.definition.status else { continue };
        let tags = tags(&index.config().words, document.slice(status));
        for (tag, fault) in tags.iter().filter_map(|tag| Some((tag, malformed(tag)?))) {
            report.add(document.span_of(tag.text), fault.to_owned());
        }
        if let Some(tag) = tags.last().filter(|tag| tag.state == State::SpecComplete)
            && let Some(fault) = gate::requirement_fault(index, it)
        {
            let message = format!(
                "`{}` is tagged complete, but {fault}; mend it, or remove the tag",
                it.def.name()
            );
            report.add(document.span_of(tag.text), message);
        }
    }
}

fn malformed(tag: &Tag<'_>) -> Option<&'static str> {
    let is_hash =
        |hash: &str| (4..=64).contains(&hash.len()) && hash.bytes().all(|b| b.is_ascii_hexdigit());
    if tag.commit().is_some_and(|hash| !is_hash(hash)) && tag.note?.starts_with("commit:") {
        return Some("this tag names no commit; write its hash after `commit:`");
    }
    let date =
        tag.note.filter(|_| tag.state == State::SpecComplete)?.split([' ', ',', ')']).next()?;
    let numbers: Vec<u32> = date.split('-').map_while(|part| part.parse().ok()).collect();
    let is_date = date.len() == 10 && matches!(numbers[..], [1000..=9999, 1..=12, 1..=31]);
    (!is_date).then_some("this tag has no valid date; write it as `YYYY-MM-DD`")
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn the_last_tag_is_the_state() {
        check(
            r"
            //- requirements.md
            ### REQ-1: Search
            **Status**: Draft âœ… SPEC Complete (2027-01-08)
            //                    ^^^^^^^^^^^^^^^^^^^^^^^^^^ stale-tag
            Acceptance: TBD
            //          ^^^ placeholder
            ### REQ-2: Hold
            **Status**: SPEC Complete (2027-01-08) Implemented (commit: 1a2b3c4)
            Acceptance: TBD
            //          ^^^ placeholder
        ",
        );
    }

    #[test]
    fn marks_a_malformed_tag() {
        check(
            r"
            //- requirements.md
            ### REQ-1: Search
            Status: SPEC Complete (2027-13-01) Implemented (commit: xxx)
            //      ^^^^^^^^^^^^^^^^^^^^^^^^^^ stale-tag
            //                                 ^^^^^^^^^^^^^^^^^^^^^^^^^ stale-tag
            Acceptance: 20 titles show
        ",
        );
    }
}
