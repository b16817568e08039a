//! Saving respects a file's owner, its group and its links.

use std::{
    fs::{self, Permissions},
    os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink},
    process::Command,
};

use tempfile::TempDir;

use crate::command_line::{CLI, run_command, run_in};

const OWNER: u32 = 5001;
const CLUB: u32 = 5100;

#[test]
fn links_survive() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    symlink("real.pdn", path("soft.pdn")).unwrap();
    run_in(&folder, "play --save soft.pdn b2-c3 g7-f6");
    fs::hard_link(path("real.pdn"), path("hard.pdn")).unwrap();
    for moves in ["d2-e3 a7-b6 e3-d4 b6-a5", "f2-g3"] {
        assert_eq!(
            run_in(&folder, &format!("play --save soft.pdn {moves}")).status,
            0
        );
        let checked = run_in(&folder, "check --json hard.pdn").json();
        assert_eq!(checked["turns"], moves.split(' ').count());
    }
    assert!(path("soft.pdn").is_symlink());
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

/// Only root can make another user's file.
#[test]
fn another_users_file_is_refused_unless_it_may_be_written_and_then_stays_theirs() {
    let folder = TempDir::new().unwrap();
    if folder.path().metadata().unwrap().uid() != 0 {
        return eprintln!("not tested: this needs root");
    }
    let (program, file) = (
        folder.path().join("dama-cli"),
        folder.path().join("club.pdn"),
    );
    assert!(
        Command::new("cp")
            .arg(CLI)
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    for (folder_mode, mode, is_saved) in [
        (0o777, 0o644, false),
        (0o777, 0o660, true),
        (0o1777, 0o666, true),
        (0o755, 0o660, true),
    ] {
        for line in [
            "play --save club.pdn b2-c3",
            "convert new.kpr club.pdn --append",
        ] {
            fs::set_permissions(&folder, Permissions::from_mode(folder_mode)).unwrap();
            run_in(&folder, "play --save new.kpr b2-c3");
            let _ = fs::remove_file(&file);
            fs::write(&file, "1. 32-28 *").unwrap();
            chown(&file, Some(OWNER), Some(CLUB)).unwrap();
            fs::set_permissions(&file, Permissions::from_mode(mode)).unwrap();
            let mut member = Command::new("setpriv");
            member.args(["--reuid=5002", "--regid=5002", &format!("--groups={CLUB}")]);
            member.arg(&program).args(line.split(' '));
            let ran = run_command(member, &folder);

            let (now, case) = (
                file.metadata().unwrap(),
                format!("{folder_mode:o} {mode:o} {line}: {}", ran.err),
            );
            assert_eq!(ran.status, i32::from(!is_saved), "{case}");
            assert_eq!(ran.err.contains("Permission denied"), !is_saved, "{case}");
            assert_eq!(
                fs::read_to_string(&file).unwrap().contains("b2-c3"),
                is_saved,
                "{case}"
            );
            assert_eq!(
                (now.uid(), now.gid(), now.mode() & 0o777),
                (OWNER, CLUB, mode),
                "{case}"
            );
            assert_eq!(folder.path().read_dir().unwrap().count(), 3, "{case}");
        }
    }
}
