//! The numbers that decisions turn on.

// Ids and criteria

/// This many missing ids with one prefix, or citations of one, are no longer single slips.
pub const MANY_IDS: usize = 8;
/// A page that cites this many defined ids of a prefix is about this project's.
pub const FOLLOWED: usize = 2;
/// A project numbers its own ids from the start. Tickets and standards begin anywhere.
pub const HIGHEST_START: u64 = 10;
/// How many ids of two files are compared, to tell whether they share one numbering.
pub const NUMBERING_SAMPLE: usize = 32;
/// This many requirements without criteria, where none has any, are one habit.
pub const HABIT: usize = 10;
/// Labels over criteria set no example if fewer than one definition in this many has one.
pub const STRAY_LABELS: i32 = 8;

// Skills, subagents and links

/// A list with no label is one of skills if this many of its names, and most of all, resolve.
pub const NAMES_FOR_A_LIST: usize = 2;
/// With this many, and three in four, even a plain word in it is meant as a name.
pub const NAMES_FOR_A_SURE_LIST: usize = 4;
/// This many dead links into one missing folder have that one cause.
pub const LINKS_WITH_ONE_CAUSE: usize = 4;
/// This many skills whose `name` differs from the folder's in one way follow a convention.
pub const SKILLS_FOR_A_HABIT: usize = 4;

// Clarity, placeholders and design

/// A criterion that scores above 0 is unclear; from here up to 0 it is a hint.
pub const BORDERLINE_SCORE: f32 = -0.7;
/// So many specs with OpenSpec's marker for a purpose are slips, where as many others have theirs.
pub const LEFTOVER_SLIPS: usize = 2;
/// After so many vague criteria, a requirement's only other one is in doubt too.
pub const MANY_VAGUE: usize = 3;
/// Where stories name so many of ten requirements, they mean to name them all.
pub const MAPPED_OF_TEN: usize = 9;
/// So many of the sets that share a design are asked what they need of it.
pub const SERVED_SETS: usize = 4;

// Tasks, statuses and changes

/// Up to this size, a ring is spelled out, and reported at each of its dependencies.
pub const SHORT_RING: usize = 8;
/// Of the other requirements of a kind, the share that tasks must cite for an uncited one to be a
/// fault, and the share for it to be likely one.
pub const NEARLY_ALL_CITED_PERCENT: usize = 80;
pub const MOSTLY_CITED_PERCENT: usize = 50;
/// So many repeated task ids in one file have one cause.
pub const REPEATS_FOR_ONE_CAUSE: usize = 8;
/// An id this far past a list's last task can still be meant as one of its tasks.
pub const TASKS_PAST_THE_LAST: u64 = 10;
/// How many pairs of names one delta may compare in search of near ones.
pub const NAMES_COMPARED: usize = 50_000;
/// So many requirements of a delta, all without SHALL or MUST, are its author's style.
pub const PLAIN_REQUIREMENTS_FOR_A_HABIT: usize = 3;

/// How many ids on either side of one show whether its list only repeats another file's.
pub const NEIGHBOURS: usize = 4;
