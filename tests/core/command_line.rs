//! Runs the real `dama-cli`, with a folder of its own.

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const CLI: &str = env!("CARGO_BIN_EXE_dama-cli");

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }
}

pub fn run_command(mut command: Command, folder: &TempDir) -> Ran {
    let output = command
        .current_dir(folder)
        .env("XDG_CACHE_HOME", folder.path())
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran {
        status: output.status.code().unwrap(),
        out,
        err,
    }
}

pub fn run_in(folder: &TempDir, line: &str) -> Ran {
    let mut command = Command::new(CLI);
    command.args(line.split_whitespace());
    run_command(command, folder)
}

pub fn run(line: &str) -> Ran {
    run_in(&TempDir::new().unwrap(), line)
}

pub fn shell(folder: &TempDir, script: &str) -> Ran {
    let mut command = Command::new("sh");
    command.args(["-c", script, CLI]);
    run_command(command, folder)
}
