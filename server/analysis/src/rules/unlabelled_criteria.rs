use specls_syntax::line_end_of;

use super::missing_criteria::Style;
use super::{Context, Report, Rule};
use crate::finding::{Edit, Severity};
use crate::index::Coverage;

pub static RULE: Rule = Rule {
    code: "unlabelled-criteria",
    severity: Severity::Warning,
    is_completeness: true,
    page: "A requirement has only a bare checklist, where its neighbours label their criteria.

A reader cannot tell whether the list is the work to do or the test of it.

```md
### REQ-007: Versions
- [ ] The changelog is generated
```

If the items are the criteria, put the label over them. If they are tasks, add criteria.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    let document = context.document;
    let style = std::cell::LazyCell::new(|| Style::of(document));
    for it in context.requirements.iter().filter(|it| it.coverage == Coverage::Unlabelled) {
        let message = format!(
            "`{}` has a checklist but no labelled criteria; label the list, or add criteria",
            it.def.name()
        );
        let list = document.line_at(it.def.definition.criteria.label);
        let label = format!("{}{}", style.label, line_end_of(document.content()));
        report
            .add(it.def.definition.span, message)
            .fix("Label the checklist", vec![Edit::insert(list.start, label)]);
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn goes_by_the_neighbours() {
        let project = check(
            r"
            //- a.md
            ### REQ-1: Renew
            **验收标准**:
            - 到期日延后 14 天
            ### REQ-2: Return
            //  ^^^^^ unlabelled-criteria
            - [ ] The loan ends
            //- b/all-checklists.md
            ### REQ-8: Hold
            - [ ] The hold lasts 7 days
        ",
        );
        assert!(
            project
                .fixed("a.md", "Label")
                .ends_with("Return\n**验收标准**:\n- [ ] The loan ends\n")
        );
    }
}
