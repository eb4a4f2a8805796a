//! Answers about files, for which no more of their projects is read or kept than they turn on.

use std::path::Path;
use std::sync::atomic::Ordering;

use specls_project::{Options, Project, Scan};

use crate::failure::Failure;
use crate::output::progress;
use crate::workspace::{self, Selection, Wanted};

/// For more files, or after so many answers that lacked some, it is quicker to read them all.
const FEW_FILES: usize = 100;
const MAX_ROUNDS: usize = 24;
/// The texts of so many files are in memory at once.
const BATCH_FILES: usize = 2_048;

/// The answer for each batch of the wanted files. `ask` is repeated until it has lacked no file, and
/// so must not print or write.
pub fn answers<T>(
    wanted: Wanted,
    prepare: impl FnOnce(&mut [Selection]) -> Result<(), Failure>,
    ask: impl Fn(&Selection) -> T,
) -> Result<Vec<T>, Failure> {
    let (mut selections, mut answers) = (workspace::select(wanted, list)?, Vec::new());
    prepare(&mut selections)?;
    for selection in &mut selections {
        let files: Vec<_> = selection.documents().map(|it| it.path.clone()).collect();
        if files.len() > FEW_FILES {
            read_all(&mut selection.project);
        }
        if files.len() <= BATCH_FILES {
            answers.push(settled(selection, &ask)?);
            continue;
        }
        progress::during("Checking", |count| {
            files.chunks(BATCH_FILES).try_for_each(|batch| {
                selection.paths = batch.iter().map(|it| it.to_string()).collect();
                count.fetch_add(batch.len(), Ordering::Relaxed);
                settled(selection, &ask).map(|it| answers.push(it))
            })
        })?;
    }
    // The process is about to end, which frees it all at once.
    std::mem::forget(selections);
    Ok(answers)
}

fn list(root: &Path, paths: &[String]) -> Result<(Project, Scan), Failure> {
    let mut project =
        Project::open(root, &Options { include: paths.to_vec(), ..Options::default() })?;
    let scan = progress::during("Reading", |count| project.list(count));
    Ok((project, scan))
}

fn settled<T>(selection: &mut Selection, ask: impl Fn(&Selection) -> T) -> Result<T, Failure> {
    let (mut answer, mut round) = (ask(selection), 1);
    while selection.project.read_needed() {
        if round == MAX_ROUNDS {
            read_all(&mut selection.project);
        }
        (answer, round) = (ask(selection), round + 1);
    }
    selection.project.shed_texts()?;
    Ok(answer)
}

fn read_all(project: &mut Project) {
    // To ask for all documents is to need them.
    _ = project.index().documents();
    project.read_needed();
}
