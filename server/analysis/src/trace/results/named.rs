//! An id in a case's own name counts when only one requirement has it.

use rustc_hash::FxHashMap;

use super::{Case, Traced};
use crate::model::Id;
use crate::trace::Prefixes;
use crate::trace::link::{Linker, owner};

/// Cases by their numbers, each with a project and one of its rows.
pub fn rows(projects: &[Traced<'_, '_>], cases: &[Case]) -> Vec<(usize, (usize, usize))> {
    let prefixes = Prefixes::of_all(projects.iter().map(|it| it.index));
    let linkers: Vec<_> = projects.iter().map(|it| Linker::new(it.index)).collect();
    let mut definers: FxHashMap<&Id, Vec<usize>> = FxHashMap::default();
    for (project, Traced { index, .. }) in projects.iter().enumerate() {
        for it in index.documents().flat_map(|it| &it.definitions).filter(|it| it.sure) {
            let known = definers.entry(&it.id).or_default();
            known.extend((known.last() != Some(&project)).then_some(project));
        }
    }
    let row_of = |id: &Id| {
        let wholes = std::iter::successors(Some(id.clone()), Id::parent);
        let defining = wholes.filter_map(|it| definers.get(&it)).flatten();
        let mut found =
            defining.map(|&at| (at, linkers[at].candidates(id))).filter(|it| !it.1.is_empty());
        let (project, candidates) = found.next()?;
        let [only] = candidates[..] else { return None };
        let row = projects[project].trace.position(owner(only))?;
        found.all(|(other, _)| other == project).then_some((project, row))
    };
    let (mut known, mut rows) = (FxHashMap::default(), Vec::new());
    for (at, case) in cases.iter().enumerate() {
        for (id, ..) in prefixes.find(case.full_name().split('[').next().unwrap_or_default()) {
            rows.extend(known.entry(id).or_insert_with_key(row_of).map(|row| (at, row)));
        }
    }
    rows
}
