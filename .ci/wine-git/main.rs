//! A `git.exe` for the tests under Wine, which runs the git of Linux. Wine can start a Linux
//! program, but can neither pipe to it nor wait for it, so all goes through files.

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, UNIX_EPOCH};
use std::{env, fs, io, thread};

/// A word for the shell, with a path on Wine's drive `Z:` as Linux spells it.
fn word(text: &str) -> String {
    let path = text.strip_prefix("Z:").map(|it| it.replace('\\', "/"));
    format!(
        "'{}'",
        path.as_deref().unwrap_or(text).replace("file:///Z:", "file://").replace('\'', r"'\''")
    )
}

fn path(path: &Path) -> String {
    word(&path.to_string_lossy())
}

fn main() -> io::Result<ExitCode> {
    // Wine soon uses a process id again, and one that was killed has left its folder.
    let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let folder = env::temp_dir().join(format!("wine-git-{}-{now}", std::process::id()));
    fs::create_dir(&folder)?;
    io::copy(&mut io::stdin(), &mut fs::File::create(folder.join("in"))?)?;

    let is_passed_on =
        |name: &str| name.starts_with("GIT_") || name.starts_with("SPECLS_") || name == "LC_ALL";
    let variables = env::vars().filter(|(name, _)| is_passed_on(name));
    let variables: Vec<_> =
        variables.map(|(name, value)| format!("{name}={}", word(&value))).collect();
    let arguments: Vec<_> = env::args().skip(1).map(|it| word(&it)).collect();
    let script = format!(
        "cd {io} && (cd {here} && /usr/bin/env -i PATH=/usr/bin:/bin {} git {}) <in >out 2>err\n\
         echo $? >ending && /bin/mv ending status\n",
        variables.join(" "),
        arguments.join(" "),
        io = path(&folder),
        here = path(&env::current_dir()?),
    );
    fs::write(folder.join("run"), script)?;
    let mut shell = Command::new(r"Z:\bin\sh");
    shell.arg(path(&folder.join("run")).trim_matches('\''));
    drop(shell.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
    while !folder.join("status").exists() {
        thread::sleep(Duration::from_millis(2));
    }

    let mut out = fs::read(folder.join("out"))?;
    if env::args().any(|it| it == "--show-toplevel") {
        out = format!("\n{}", String::from_utf8_lossy(&out)).replace("\n/", "\nZ:/")[1..].into();
    }
    io::copy(&mut &out[..], &mut io::stdout())?;
    io::copy(&mut fs::File::open(folder.join("err"))?, &mut io::stderr())?;
    let status = fs::read_to_string(folder.join("status"))?.trim().parse().unwrap_or(u8::MAX);
    fs::remove_dir_all(folder)?;
    Ok(ExitCode::from(status))
}
