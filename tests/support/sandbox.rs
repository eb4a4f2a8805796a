use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// What a program needs in order to start, on Windows and under Wine too.
const INHERITED: [&str; 7] =
    ["PATH", "SystemRoot", "TEMP", "TMP", "WINEPREFIX", "WINEDEBUG", "LC_CTYPE"];

/// A project folder with an empty home folder beside it.
pub struct Sandbox {
    pub root: PathBuf,
    pub home: PathBuf,
    _folder: TempDir,
}

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let base = specls_project::canonical(folder.path()).unwrap();
        let sandbox = Self { root: base.join("project"), home: base.join("home"), _folder: folder };
        fs::create_dir_all(sandbox.root.join(".git")).unwrap();
        fs::create_dir(&sandbox.home).unwrap();
        files.iter().for_each(|(path, text)| sandbox.write(path, text));
        sandbox
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let file = self.root.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }

    /// A file, or a folder with all in it.
    pub fn remove(&self, path: &str) {
        let file = self.root.join(path);
        patiently(
            || if file.is_dir() { fs::remove_dir_all(&file) } else { fs::remove_file(&file) },
        );
    }

    pub fn rename(&self, from: &str, to: &str) {
        patiently(|| fs::rename(self.root.join(from), self.root.join(to)));
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn make_read_only(&self, path: &str) {
        let file = self.root.join(path);
        let mut permissions = fs::metadata(&file).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(file, permissions).unwrap();
    }

    /// A program in the root, which knows nothing of this machine's user or settings.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).env_clear();
        command.envs(INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.env("HOME", &self.home).env("USERPROFILE", &self.home);
        command.env("GIT_CONFIG_NOSYSTEM", "1");
        command
    }

    /// The binary.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_specls"));
        command.args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args), "")
    }
}

/// Windows refuses to move or delete what the server is reading at that moment.
fn patiently(change: impl Fn() -> std::io::Result<()>) {
    let mut pauses = (0..12).map(|nth| Duration::from_millis(1 << nth)).filter(|_| cfg!(windows));
    while let Err(error) = change() {
        std::thread::sleep(pauses.next().ok_or(error).unwrap());
    }
}

impl Run {
    pub fn of(command: &mut Command, stdin: &str) -> Run {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // A command need not read its input.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().expect("it was killed by a signal");
        Run { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON: {}", self.stderr))
    }
}
