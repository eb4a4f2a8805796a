//! Questions to the `git` program.
//!
//! The repository may be a stranger's, and its configuration can name programs: a file system
//! monitor, hooks, filters, diff drivers and, in a partial clone, transports. None of them is run.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use crate::decode::decode;
use crate::{Error, MAX_FILE_BYTES};

/// A variable that is set to nothing, for settings whose names `-c` would cut at a `=`.
const NOTHING: &str = "SPECLS_NOTHING";
/// Those of a hook that calls specls would point away from the project.
const INHERITED: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_CONFIG"];

pub struct Git {
    /// The top of the work tree. All paths here are relative to it.
    pub top: PathBuf,
    /// The way from there to the folder that was opened.
    pub prefix: String,
    pub is_shallow: bool,
    /// The options that switch each configured filter off.
    no_filters: Vec<String>,
}

/// The full hash of a commit that exists. Only git makes one, so it is never an option.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CommitId(String);

/// A file that differs from a commit.
pub struct Difference {
    pub path: String,
    /// Its path in the commit, unless it is new.
    pub was: Option<String>,
}

impl CommitId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Git {
    pub fn open(folder: &Path) -> Result<Git, Error> {
        let mut git = Git {
            top: folder.to_owned(),
            prefix: String::new(),
            is_shallow: false,
            no_filters: Vec::new(),
        };
        let answer = git.text(&[
            "rev-parse",
            "--is-shallow-repository",
            "--show-toplevel",
            "--show-prefix",
        ])?;
        let mut lines = answer.lines();
        git.is_shallow = lines.next() == Some("true");
        git.top = lines.next().map_or(git.top, PathBuf::from);
        git.prefix = lines.next().unwrap_or_default().trim_end_matches('/').to_owned();
        git.no_filters = git.filter_overrides()?;
        Ok(git)
    }

    fn filter_overrides(&self) -> Result<Vec<String>, Error> {
        let names = self.checked(&["config", "--list", "--name-only", "-z"])?;
        let filters = names.split(|&byte| byte == 0).filter(|name| name.starts_with(b"filter."));
        let switch_off = |name| match str::from_utf8(name) {
            Ok(name) => Ok(format!("--config-env={name}={NOTHING}")),
            Err(_) => Err(Error::new(
                &self.top,
                "git's configuration has a filter whose name is not UTF-8",
            )),
        };
        filters.map(switch_off).collect()
    }

    /// The commit that a branch, tag, hash or expression names.
    pub fn commit(&self, name: &str) -> Result<Option<CommitId>, Error> {
        self.commit_from(&[
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &format!("{name}^{{commit}}"),
        ])
    }

    /// The same for text from a document, which must be the start of a hash.
    pub fn commit_with_hash(&self, hash: &str) -> Result<Option<CommitId>, Error> {
        if !(4..=64).contains(&hash.len()) || !hash.bytes().all(|b| b.is_ascii_hexdigit()) {
            return Ok(None);
        }
        Ok(self.commit(hash)?.filter(|it| it.0.starts_with(&hash.to_ascii_lowercase())))
    }

    /// Where the current branch left `commit`.
    pub fn fork_point(&self, commit: &CommitId) -> Result<Option<CommitId>, Error> {
        self.commit_from(&["merge-base", &commit.0, "HEAD"])
    }

    /// A file's text at a commit, if it was there and was text.
    pub fn text_at(&self, commit: &CommitId, path: &str) -> Result<Option<String>, Error> {
        let output = self.run(&["cat-file", "blob", &format!("{}:{path}", commit.0)])?;
        let is_usable = output.status.success() && output.stdout.len() as u64 <= MAX_FILE_BYTES;
        Ok(is_usable.then(|| decode(output.stdout).ok()).flatten().map(|(text, _)| text))
    }

    /// The tracked files that differ between a commit and the work tree.
    pub fn differences(&self, commit: &CommitId) -> Result<Vec<Difference>, Error> {
        let listing = self.text(&[
            "diff",
            "--name-status",
            "-z",
            "--find-renames",
            "--no-ext-diff",
            "--no-textconv",
            // Looking into a submodule would run git with that one's configuration.
            "--ignore-submodules=dirty",
            &commit.0,
            "--",
        ])?;
        let mut fields = listing.split('\0');
        let next = || {
            let (status, first) = (fields.next()?, fields.next()?);
            let path = if status.starts_with(['R', 'C']) { fields.next()? } else { first };
            Some(Difference {
                path: path.to_owned(),
                was: (status != "A").then(|| first.to_owned()),
            })
        };
        Ok(std::iter::from_fn(next).collect())
    }

    /// The files that are not ignored and not yet added; before the first commit, the added too.
    pub fn new_files(&self, with_added: bool) -> Result<Vec<Difference>, Error> {
        let args = ["ls-files", "-z", "--others", "--exclude-standard", "--cached"];
        let listing = self.text(&args[..args.len() - usize::from(!with_added)])?;
        let new =
            |path: &str| Difference { path: path.trim_end_matches('/').to_owned(), was: None };
        Ok(listing.split_terminator('\0').map(new).collect())
    }

    fn commit_from(&self, args: &[&str]) -> Result<Option<CommitId>, Error> {
        let output = self.run(args)?;
        let hash = String::from_utf8_lossy(&output.stdout).trim().to_owned();
        Ok((output.status.success() && hash.bytes().all(|b| b.is_ascii_hexdigit()))
            .then_some(CommitId(hash)))
    }

    fn text(&self, args: &[&str]) -> Result<String, Error> {
        Ok(String::from_utf8_lossy(&self.checked(args)?).into_owned())
    }

    fn checked(&self, args: &[&str]) -> Result<Vec<u8>, Error> {
        let output = self.run(args)?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let said = String::from_utf8_lossy(&output.stderr);
        let message = match said.lines().next().unwrap_or_default().trim_start_matches("fatal: ") {
            cause if cause.starts_with("not a git repository") => {
                "this is not a git repository".to_owned()
            }
            cause => format!("`git {}` failed: {cause}", args[0]),
        };
        Err(Error::new(&self.top, message))
    }

    fn run(&self, args: &[&str]) -> Result<Output, Error> {
        let mut command = Command::new("git");
        command.arg("-C").arg(&self.top).args(["--no-pager", "--no-optional-locks"]);
        command.args(["-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"]);
        command.args(&self.no_filters).args(args).stdin(Stdio::null());
        command.envs([
            (NOTHING, ""),
            ("GIT_NO_LAZY_FETCH", "1"),
            ("GIT_ALLOW_PROTOCOL", ""),
            ("LC_ALL", "C"),
        ]);
        for name in INHERITED {
            command.env_remove(name);
        }
        command.output().map_err(|error| {
            let cause = Error::io(&self.top, &error).message;
            Error::new(&self.top, format!("the `git` program could not be run: {cause}"))
        })
    }
}
