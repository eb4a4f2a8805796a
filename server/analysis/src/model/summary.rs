//! All that a decision about another file may see of a document. It holds no positions, so while it
//! stays equal, no other file is checked again.

use super::planning::PlanningSummary;
use super::{
    Basis, CriteriaState, Cues, Demand, Document, FaultKind, Form, Genre, Id, Kind, Reach, Role,
    explicit_anchors,
};
use crate::path::{self, Path};

#[derive(PartialEq, Eq)]
pub struct Summary<'a> {
    role: (Role, Genre, Basis),
    alias_of: &'a Option<Path>,
    definitions: Vec<Defined<'a>>,
    covers: Vec<&'a Id>,
    absent: Vec<&'a Id>,
    implied: &'a [Id],
    has_shared_criteria: bool,
    faults: Vec<FaultKind>,
    /// Its headings, and the anchors that are set by hand.
    anchors: Vec<&'a str>,

    declared: &'a super::mentions::Declared,
    planning: Option<PlanningSummary<'a>>,
    /// The whole of a manifest or a configuration.
    configuration: Option<&'a str>,
}

#[derive(PartialEq, Eq)]
struct Defined<'a> {
    id: &'a Id,
    name: &'a str,
    title: &'a str,
    shape: (Kind, Form, Reach, Demand, u32),
    state: (bool, bool, bool, CriteriaState, Cues),
    has_stand_in: bool,
    dependencies: Vec<&'a str>,
}

impl Document {
    pub(crate) fn summary(&self) -> Summary<'_> {
        let definitions = self.definitions.iter().map(|it| Defined {
            id: &it.id,
            name: self.slice(it.span),
            title: self.slice(it.title),
            shape: (it.kind, it.form, it.reach, it.demand, it.style),
            state: (it.sure, it.live, it.has_body, it.criteria.state, it.cues),
            has_stand_in: it.criteria.has_stand_in,
            dependencies: it.dependencies.iter().map(|&span| self.slice(span)).collect(),
        });
        let headings = self.headings.iter().map(|it| self.slice(it.span));
        Summary {
            role: (self.role, self.genre, self.basis),
            alias_of: &self.alias_of,
            definitions: definitions.collect(),
            covers: self.covers.iter().map(|(id, _)| id).collect(),
            absent: self.absent.iter().map(|(id, _)| id).collect(),
            implied: &self.implied,
            has_shared_criteria: self.shared_criteria.is_some(),
            faults: self.faults.iter().map(|it| it.kind).collect(),
            anchors: headings.chain(explicit_anchors(self.content())).collect(),

            declared: &self.mentions.declared,
            planning: self.planning_summary(),
            configuration: (!path::is_markdown(&self.path)).then_some(self.content()),
        }
    }
}
