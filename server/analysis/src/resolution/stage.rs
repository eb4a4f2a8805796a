//! A stage's skills, from the detected domains: start with the base skills, add each domain's,
//! deduplicate, cap the domain skills, and only then drop those that are missing.

use crate::model::{DevSkills, Pick, Picks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Implementation = 2,
    Validation = 3,
    Review = 4,
    Documentation = 5,
}

impl Stage {
    pub const ALL: [Stage; 4] =
        [Stage::Implementation, Stage::Validation, Stage::Review, Stage::Documentation];

    pub fn number(self) -> u8 {
        self as u8
    }

    pub fn name(self) -> &'static str {
        match self {
            Stage::Implementation => "implementation",
            Stage::Validation => "validation",
            Stage::Review => "review",
            Stage::Documentation => "documentation",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice<'a> {
    pub name: &'a str,
    /// The domain that called for it; none for a base skill.
    pub domain: Option<&'a str>,
    /// The configuration's `reason`, or a reviewer's `focus`.
    pub note: Option<&'a str>,
}

impl<'a> Choice<'a> {
    pub fn reason(&self) -> &'a str {
        self.note.or(self.domain).unwrap_or("always included")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dropped {
    OverCap,
    ReviewerOverCap,
    NotFound,
}

/// With no skills, the stage gets its fallback text.
#[derive(Clone, Debug, Default)]
pub struct Selection<'a> {
    pub skills: Vec<Choice<'a>>,
    pub reviewers: Vec<Choice<'a>>,
    pub dropped: Vec<(Choice<'a>, Dropped)>,
}

pub fn select<'a>(
    config: &'a DevSkills,
    stage: Stage,
    domains: &[&'a str],
    exists: impl Fn(&str) -> bool,
) -> Selection<'a> {
    let mut selection = Selection::default();
    if domains.is_empty() || !config.enabled {
        return selection;
    }
    let Picks { always, conditional } = match stage {
        Stage::Implementation | Stage::Review => &config.implementation,
        Stage::Validation => &config.validation,
        Stage::Documentation => &config.documentation,
    };
    let base =
        always.iter().filter(|_| stage != Stage::Validation).flat_map(|pick| choices(pick, None));
    let by_domain = domains.iter().flat_map(|&domain| {
        conditional
            .iter()
            .filter(move |pick| maps(pick, domain))
            .flat_map(move |pick| choices(pick, Some(domain)))
    });
    let mut seen = rustc_hash::FxHashSet::default();
    let mut counted = 0;
    for choice in base.chain(by_domain).filter(|choice| seen.insert(choice.name)) {
        counted += usize::from(choice.domain.is_some());
        if counted > config.max_skills {
            selection.dropped.push((choice, Dropped::OverCap));
        } else if exists(choice.name) {
            selection.skills.push(choice);
        } else {
            selection.dropped.push((choice, Dropped::NotFound));
        }
    }
    let reviews = config.review.iter().filter(|_| stage == Stage::Review);
    let reviewers = reviews
        .filter_map(|pick| choices(pick, Some(domains.iter().find(|it| maps(pick, it))?)).next());
    for (nth, reviewer) in reviewers.enumerate() {
        if config.max_reviewers.is_some_and(|cap| nth >= cap) {
            selection.dropped.push((reviewer, Dropped::ReviewerOverCap));
        } else if exists(reviewer.name) {
            selection.reviewers.push(reviewer);
        } else {
            selection.dropped.push((reviewer, Dropped::NotFound));
        }
    }
    selection
}

fn maps(pick: &Pick, domain: &str) -> bool {
    pick.domains.iter().any(|it| it.text == domain)
}

fn choices<'a>(pick: &'a Pick, domain: Option<&'a str>) -> impl Iterator<Item = Choice<'a>> {
    pick.skills.iter().map(move |skill| Choice {
        name: &skill.text,
        domain,
        note: pick.note.as_deref(),
    })
}
