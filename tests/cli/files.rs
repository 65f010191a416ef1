//! What becomes of a file that `snapshot -o` or `lint --fix` replaces.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::{SHOP, run};

const FIXABLE: &str = "set hive.exec.reducers.max=\"200\";\n";
const COMMANDS: [&[&str]; 2] = [&["snapshot", "shop", SHOP, "-o"], &["lint", "--fix"]];
const NOBODY: u32 = 65534;

fn old_file() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    fs::write(&file, FIXABLE).unwrap();
    (folder, file)
}

fn replace(command: &[&str], path: &Path) -> crate::support::Output {
    run(&[command, &[path.to_str().unwrap()]].concat())
}

fn is_unchanged(file: &Path) -> bool {
    fs::read_to_string(file).unwrap() == FIXABLE
}

fn owner_and_mode(file: &Path) -> [u32; 3] {
    let metadata = fs::metadata(file).unwrap();
    [metadata.uid(), metadata.gid(), metadata.mode()]
}

/// Only root can give a file away, and only some file systems take attributes; elsewhere the mode is what is tested.
#[test]
fn the_owner_the_group_the_mode_and_the_attributes_stay() {
    for command in COMMANDS {
        let (_folder, file) = old_file();
        _ = (chown(&file, Some(1234), Some(5678)), xattr::set(&file, "user.team", b"etl"));
        fs::set_permissions(&file, Permissions::from_mode(0o2750)).unwrap();
        let state = || (owner_and_mode(&file), xattr::get(&file, "user.team").ok());
        let before = state();
        assert_eq!((replace(command, &file).status, is_unchanged(&file), state()), (0, false, before));
    }
}

#[test]
fn symbolic_links_stay_and_lead_to_the_new_content() {
    for command in COMMANDS {
        let (folder, file) = old_file();
        let link = folder.path().join("link");
        symlink("file", &link).unwrap();
        assert_eq!((replace(command, &link).status, is_unchanged(&file), link.is_symlink()), (0, false, true));
    }
}

#[test]
fn a_snapshot_is_written_at_the_end_of_dangling_links() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::create_dir(at("kept")).unwrap();
    for (link, target) in [("latest", "kept/next"), ("kept/next", "monday"), ("lost", "gone/file"), ("loop", "loop")] {
        symlink(target, at(link)).unwrap();
    }
    assert_eq!(replace(COMMANDS[0], &at("latest")).status, 0);
    assert!(at("latest").is_symlink() && at("kept/next").is_symlink() && at("kept/monday").is_file());
    for link in [at("lost"), at("loop")] {
        replace(COMMANDS[0], &link).assert_error("cannot write");
        assert!(link.is_symlink());
    }
}

#[test]
fn a_file_with_hard_links_is_refused() {
    for command in COMMANDS {
        let (folder, file) = old_file();
        fs::hard_link(&file, folder.path().join("twin")).unwrap();
        replace(command, &file).assert_error("other hard links");
        assert!(is_unchanged(&file) && fs::metadata(&file).unwrap().nlink() == 2);
    }
}

/// It takes root to be two users, so for anyone else this runs the command on their own file, which is replaced.
#[test]
fn another_user_s_file_is_refused() {
    for command in COMMANDS {
        let (folder, file) = old_file();
        let before = owner_and_mode(&file);
        let is_root = before[0] == 0;
        fs::set_permissions(&folder, Permissions::from_mode(0o777)).unwrap();
        // The build's own directory may be closed to other users.
        let program = folder.path().join("hivetune");
        assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_hivetune")).arg(&program).status().unwrap().success());
        let mut child = Command::new(program);
        if is_root {
            child.uid(NOBODY).gid(NOBODY);
        }
        let stderr = String::from_utf8(child.args(command).arg(&file).env_clear().output().unwrap().stderr).unwrap();
        assert_eq!([stderr.contains("would lose its owner or group"), is_unchanged(&file)], [is_root; 2], "{stderr}");
        assert_eq!((owner_and_mode(&file), fs::read_dir(&folder).unwrap().count()), (before, 2));
    }
}
