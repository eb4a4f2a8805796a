//! A tag changes no other byte, and nothing else about its file.

use std::fs;

use crate::support::harbour::{self, SPEC, SPEC_TEXT};
use crate::support::saved_as;
use crate::support::spec_set::{self, REQUIREMENTS};

const TAG: &[&str] = &["tag", "REQ-001", "fixed"];

#[test]
fn the_encoding_and_the_line_ends_stay() {
    let sandbox = harbour::project();
    let text = |status: &str| {
        format!("### REQ-001: Größe prüfen  \n{status}\n**Acceptance Criteria**:\n- It costs 3 €")
    };
    for form in ["utf-8", "crlf", "cr", "bom", "utf-16le", "utf-16be", "windows-1252"] {
        sandbox.write(SPEC, saved_as(form, &text("**Status**: Offen\t\n")));
        assert_eq!(sandbox.run(TAG).status, 0);
        let tag = if form == "windows-1252" { "Fixed" } else { "✅ Fixed" };
        let expected = saved_as(form, &text(&format!("**Status**: Offen {tag}\t\n")));
        assert_eq!(fs::read(sandbox.root.join(SPEC)).unwrap(), expected, "{form}");
    }
}

#[test]
fn a_new_status_line_ends_as_the_others_do() {
    let sandbox = spec_set::project();
    let text = sandbox.read(REQUIREMENTS).replace("**Status**: Agreed\n", "").replace('\n', "\r\n");
    sandbox.write(REQUIREMENTS, &text);
    assert_eq!(sandbox.run(&["gate", "--tag"]).status, 0);
    let tagged = sandbox.read(REQUIREMENTS);
    let (added, others): (Vec<_>, Vec<_>) =
        tagged.split_inclusive('\n').partition(|line| line.contains("SPEC Complete"));
    assert!(added.len() == 1 && added[0].ends_with(")\r\n"), "{tagged:?}");
    assert_eq!(others.concat(), text);
}

#[test]
fn a_file_with_bytes_that_would_be_lost_is_refused() {
    let sandbox = harbour::project();
    let bytes = [SPEC_TEXT.as_bytes(), "- Größe ÄÖÜ is 3 ".as_bytes(), b"\xff\n"].concat();
    sandbox.write(SPEC, &bytes);
    sandbox.run(TAG).assert_says(2, "would be lost");
    assert_eq!(fs::read(sandbox.root.join(SPEC)).unwrap(), bytes);
}

#[test]
fn one_read_only_file_keeps_its_whole_set_untagged() {
    let sandbox = spec_set::project();
    let more = "SPEC/05-REQUIREMENTS.md";
    sandbox.write(more, SPEC_TEXT);
    let mut permissions = fs::metadata(sandbox.root.join(more)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.root.join(more), permissions).unwrap();
    sandbox.run(&["gate", "--tag"]).assert_says(2, "it is read-only; it was not changed");
    assert!(!sandbox.read(REQUIREMENTS).contains('✅'));
}

#[cfg(unix)]
#[test]
fn permissions_and_symlinks_stay_and_no_other_file_is_left() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = harbour::project();
    let (file, link) = (sandbox.root.join(SPEC), sandbox.root.join("specs/current.md"));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("requirements.md", &link).unwrap();
    assert_eq!(sandbox.run(&[TAG, &["--path", "specs/current.md"]].concat()).status, 0);
    assert!(link.is_symlink() && sandbox.read(SPEC).contains("✅ Fixed"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(sandbox.root.join("specs")).unwrap().count(), 2);
}
