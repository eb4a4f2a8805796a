use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use specls_syntax::Span;

use super::{Context, Report, Rule};
use crate::finding::Severity;
use crate::index::{Def, Index, Resolution};

pub static RULE: Rule = Rule {
    code: "dependency-cycle",
    severity: Severity::Error,
    is_completeness: false,
    page: "Stories wait for each other.

None of them can ever start, and an agent that picks the next free story skips them all.

```md
> Story ID: LN-001

**Dependencies**: LN-002
```

If `LN-002` depends on `LN-001` in turn, remove one of the two dependencies, or merge the stories.",
    check,
};

/// How many stories are visited in search of the way back.
const MAX_VISITED: usize = 500;

fn check(context: &Context<'_>, report: &mut Report) {
    let stories = context.requirements.iter().map(|it| it.def);
    for story in stories.filter(|it| context.index.may_have_cycle(it.definition.id.family())) {
        for (span, dependency) in dependencies(context.index, story) {
            let Some(way_back) = shortest_way(context.index, dependency, story) else { continue };
            let names: Vec<&str> = [story].iter().chain(&way_back).map(|it| it.name()).collect();
            let message = match dependency.is(story) {
                true => format!("`{}` depends on itself; remove this dependency", story.name()),
                false => format!(
                    "these stories wait for each other: {}; remove one dependency",
                    names.join(" → ")
                ),
            };
            report.add(span, message).related =
                Some((dependency.place(), "the story that it waits for"));
        }
    }
}

fn dependencies<'a>(index: &'a Index, story: Def<'a>) -> impl Iterator<Item = (Span, Def<'a>)> {
    let Def { document, definition } = story;
    definition.dependencies.iter().filter(|_| definition.live).filter_map(move |&span| {
        let citation = document.citation_at(span)?;
        match index.resolve(document, citation) {
            Resolution::Found(found) if found.definition.id == citation.id => {
                Some((span, index.source(found)))
            }
            _ => None,
        }
    })
}

/// From `from` to `to`, both included.
fn shortest_way<'a>(index: &'a Index, from: Def<'a>, to: Def<'a>) -> Option<Vec<Def<'a>>> {
    let key = |def: Def<'a>| std::ptr::from_ref(def.definition);
    let mut came_from = FxHashMap::from_iter([(key(from), None)]);
    let mut queue = VecDeque::from([from]);
    while let Some(story) = queue.pop_front().filter(|_| came_from.len() <= MAX_VISITED) {
        if story.is(to) {
            let mut way: Vec<_> =
                std::iter::successors(Some(story), |it| came_from[&key(*it)]).collect();
            way.reverse();
            return Some(way);
        }
        for (_, next) in dependencies(index, story) {
            came_from.entry(key(next)).or_insert_with(|| {
                queue.push_back(next);
                Some(story)
            });
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn marks_each_dependency_in_the_cycle() {
        check(
            r"
            //- stories/1.md
            # Renew
            > Story ID: LN-001

            **Dependencies**: LN-002
            //                ^^^^^^ dependency-cycle: these stories wait for each other: LN-001 → LN-002 → LN-001; remove one dependency
            Acceptance: 14 more days
            //- stories/2.md
            # Story LN-002: Return
            Acceptance: the loan ends
            ## Dependencies
            - LN-001 (renewal)
            //^^^^^^ dependency-cycle
            - Blocks LN-003
            //- stories/3.md
            # Story LN-003: Fine
            **Dependencies**: LN-002
            Acceptance: the balance is 0
        ",
        );
    }
}
