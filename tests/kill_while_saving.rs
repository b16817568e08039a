//! Kills a process that saves in a loop, a thousand times at random moments. The game must open
//! whole every time. The program is its own victim: given a path, it only saves.

use std::{
    env, fs,
    io::{Read, Write},
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use dama::{
    formats::{self, kpr},
    game::{Game, Record},
    rules::Rules,
};
use rand::{Rng, SeedableRng};

const KILLS: usize = 1000;
const TARGET: &str = "DAMA_SAVE_IN_A_LOOP";

/// Two games of very different lengths, so that any mixture of them would show.
fn records() -> [Record; 2] {
    [1, 200_000].map(|length| Record {
        names: ["x".repeat(length), String::new()].into(),
        ..Record::new(Game::new(Rules::default()))
    })
}

fn save_for_ever(path: &Path) {
    let records = records();
    // The short wait is counted from here.
    std::io::stdout().write_all(b"\n").unwrap();
    for record in records.iter().cycle() {
        formats::save(path, record).unwrap();
    }
}

fn main() {
    if let Some(path) = env::var_os(TARGET) {
        return save_for_ever(Path::new(&path));
    }
    // Test runners ask for a list, and this program is not made of separate tests.
    if env::args().any(|arg| arg == "--list" || arg == "--ignored") {
        return;
    }
    let (folder, records) = (tempfile::tempdir().unwrap(), records());
    let path = folder.path().join("game.kpr");
    formats::save(&path, &records[0]).unwrap();
    let (mut random, mut found) = (rand_pcg::Pcg64::seed_from_u64(1), [0; 2]);
    for _ in 0..KILLS {
        let mut command = Command::new(env::current_exe().unwrap());
        let mut saver = command
            .env(TARGET, &path)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        saver.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        std::thread::sleep(Duration::from_micros(random.random_range(0..12_000)));
        saver.kill().unwrap();
        assert_eq!(
            saver.wait().unwrap().code(),
            None,
            "the saver ended by itself"
        );
        let opened = kpr::read(&fs::read_to_string(&path).unwrap()).unwrap();
        found[records.iter().position(|record| *record == opened).unwrap()] += 1;
    }
    assert!(found[1] > 0, "nothing was ever saved");
    let cut_short = fs::read_dir(folder.path()).unwrap().count() - 1;
    println!("{KILLS} kills, {cut_short} of them during a write: the game opened whole every time");
}
