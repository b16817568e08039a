//! Talks to the real `dama-cli hub`. Where silence is expected, a `ping` shows that it was heard.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use tempfile::TempDir;

use crate::command_line::{CLI, shell};

struct Hub {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    _cache: TempDir,
}

impl Hub {
    fn start() -> Self {
        let cache = TempDir::new().unwrap();
        let mut command = Command::new(CLI);
        command.arg("hub").env("XDG_CACHE_HOME", cache.path());
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self {
            child,
            lines,
            _cache: cache,
        }
    }

    /// All that is said up to the line that begins with `last`, and that line.
    fn ask(&mut self, commands: &str, last: &str) -> Vec<String> {
        writeln!(self.child.stdin.as_mut().unwrap(), "{commands}").unwrap();
        let mut answers: Vec<String> = Vec::new();
        while answers.last().is_none_or(|line| !line.starts_with(last)) {
            answers.push(self.lines.next().unwrap().unwrap());
        }
        answers
    }

    fn answer(&mut self, commands: &str) -> String {
        self.ask(commands, "done").pop().unwrap()
    }

    fn is_still_thinking(&mut self) -> bool {
        let answers = self.ask("ping", "pong");
        !answers.iter().any(|line| line.starts_with("done"))
    }
}

impl Drop for Hub {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// White to move. Each piece is a square and Hub's letter for it.
fn position(pieces: &[(usize, char)]) -> String {
    let letter = |square| {
        pieces
            .iter()
            .find(|piece| piece.0 == square)
            .map_or('e', |piece| piece.1)
    };
    format!("pos pos=W{}", String::from_iter((1..=50).map(letter)))
}

fn field(line: &str, name: &str) -> f64 {
    let mut words = line.split(' ').filter_map(|word| word.split_once('='));
    words
        .find(|word| word.0 == name)
        .unwrap()
        .1
        .parse()
        .unwrap()
}

#[test]
fn it_names_itself_and_its_variants_and_quits() {
    let mut hub = Hub::start();
    let greeting = hub.ask("hub", "wait");
    assert!(greeting[0].starts_with("id name=Dama version="));
    assert!(greeting[1].ends_with("values=\"normal losing bt\""));
    assert_eq!(
        hub.ask(
            "no-such-command\n\nset-param name=book value=true\r\ninit\r",
            "ready"
        ),
        ["ready"]
    );
    hub.ask("level infinite\ngo analyze", "info");
    writeln!(hub.child.stdin.as_mut().unwrap(), "quit").unwrap();
    assert!(hub.child.wait().unwrap().success());
}

#[test]
fn a_capture_names_its_victims_and_they_are_read_in_any_order() {
    let mut hub = Hub::start();
    let shot = "pos moves=\"32-28 18-23 37-32 23-29";
    let done = hub.answer(&format!("{shot} 34x23x29\"\nlevel depth=6\ngo think"));
    assert!(
        done.starts_with("done move=17-22 ponder=28x17x22"),
        "{done}"
    );
    let done = hub.answer(&format!("{shot} 34x23x29 17-22 28x17x22\"\ngo think"));
    assert!(done.starts_with("done move=19x26x23x31x32"), "{done}");
    let done = hub.answer(&format!(
        "{shot} 34x23x29 17-22 28x17x22 19x26x32x23x31\"\ngo think"
    ));
    assert!(done.starts_with("done move="), "{done}");
}

#[test]
fn each_variant_is_played_for_its_own_win() {
    let mut hub = Hub::start();
    let mut best = |variant: &str, pieces: &[(usize, char)]| {
        let (variant, position) = (
            format!("set-param name=variant value={variant}"),
            position(pieces),
        );
        let answers = hub.ask(
            &format!("{variant}\n{position}\nlevel depth=8\ngo think"),
            "done",
        );
        let [.., info, done] = &answers[..] else {
            panic!("{answers:?}")
        };
        (
            done.split(' ').nth(1).unwrap().to_owned(),
            field(info, "score"),
        )
    };
    assert_eq!(
        best("losing", &[(32, 'w'), (23, 'b'), (1, 'b')]),
        ("move=32-28".into(), 99.98)
    );
    assert_eq!(
        best("bt", &[(6, 'w'), (50, 'w'), (36, 'b')]),
        ("move=6-1".into(), 99.99)
    );
    assert!(best("normal", &[(32, 'w'), (23, 'b'), (1, 'b')]).0 != "move=32-28");
}

#[test]
fn each_limit_ends_a_search() {
    let mut hub = Hub::start();
    let mut last_info = |level: &str| {
        let answers = hub.ask(
            &format!("new-game\npos\nlevel {level}\ngo think"),
            "done move=",
        );
        answers[answers.len() - 2].clone()
    };
    assert_eq!(field(&last_info("depth=4"), "depth"), 4.0);
    assert!((1000.0..6000.0).contains(&field(&last_info("nodes=5000"), "nodes")));
    assert_eq!(
        field(&last_info("depth=3\nlevel move-time=1000"), "depth"),
        3.0
    );
    for level in [
        "move-time=0.02",
        "time=0.5",
        "time=0 inc=0",
        "moves=20 time=0.5 inc=0.01",
    ] {
        assert!(field(&last_info(level), "depth") >= 1.0, "{level}");
    }
}

#[test]
fn an_infinite_search_goes_on_until_stop() {
    let mut hub = Hub::start();
    hub.ask("level infinite\ngo analyze", "info");
    assert!(hub.is_still_thinking());
    assert!(hub.answer("stop").starts_with("done move="));
    assert_eq!(hub.ask("stop\nponder-hit\nping", "pong"), ["pong"]);
}

#[test]
fn pondering_answers_only_after_a_hit_or_stop() {
    let mut hub = Hub::start();
    for end in ["ponder-hit", "stop"] {
        hub.ask("pos moves=32-28\nlevel depth=2\ngo ponder", "info");
        assert!(hub.is_still_thinking());
        assert!(hub.answer(end).starts_with("done move="));
    }
}

#[test]
fn bad_input_gets_its_cause_and_no_move_for_another_position() {
    let mut hub = Hub::start();
    let long = "x".repeat(2 << 20);
    for (command, cause) in [
        ("pos pos=Wbb", "bad position: Wbb"),
        (&position(&[(1, 'w')]), "bad position"),
        ("pos moves=\"32-28 28-23\"", "illegal move: 28-23"),
        ("level depth=deep", "bad depth: deep"),
        (
            "set-param name=variant value=frisian",
            "unknown variant: frisian",
        ),
        (&long, "too long"),
    ] {
        let error = hub.ask(command, "error message=").remove(0);
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(hub.answer("go think"), "done");
    assert!(
        hub.answer("pos\nlevel depth=1\ngo think")
            .starts_with("done move=")
    );
}

#[test]
fn a_stop_behind_a_waiting_search_is_for_that_search() {
    let mut hub = Hub::start();
    let twice = ["level infinite\ngo analyze\nstop"; 2].join("\n");
    assert!(hub.answer(&twice).starts_with("done move="));
    assert!(hub.answer("").starts_with("done move="));
    assert!(
        hub.answer("level depth=3\ngo think\ngo ponder\nponder-hit")
            .starts_with("done move=")
    );
    assert!(hub.answer("").starts_with("done move="));
}

#[test]
fn a_piped_script_is_answered_to_its_end() {
    let script = r"printf 'level depth=5\ngo think\npos moves=32-28\ngo ponder\nlevel infinite\ngo analyze' | $0 hub";
    let ran = shell(&TempDir::new().unwrap(), script);
    assert_eq!(
        (ran.status, ran.out.matches("done move=").count()),
        (0, 3),
        "{}",
        ran.out
    );
    assert!(ran.out.contains("info depth=5 "));
}
