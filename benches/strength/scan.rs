//! Scan 2.0 as an opponent and a judge, through its pipe protocol.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use dama::{
    engine::Turn,
    game::Game,
    rules::{Color, INTERNATIONAL, Position, Square, SquareSet},
};

use crate::players::Player;

pub struct Scan {
    process: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Scan {
    /// With no book and no tables. The program lies in its top folder, beside its data.
    pub fn start(program: &Path) -> Self {
        let program = program.canonicalize().expect("the path of Scan");
        let mut command = Command::new(&program);
        command.arg("hub").current_dir(program.parent().unwrap());
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut scan = Self { process, answers };
        scan.ask(
            "set book false\nset bb-size 0\nset tt-size 20\ninit",
            "ready",
        );
        scan.tell("new");
        scan
    }

    fn tell(&mut self, lines: &str) {
        writeln!(self.process.stdin.as_mut().unwrap(), "{lines}").unwrap();
    }

    /// The words of each line that it prints, up to the one that begins with `last`.
    fn ask(&mut self, lines: &str, last: &str) -> Vec<Vec<String>> {
        self.tell(lines);
        let mut answers = Vec::new();
        loop {
            let line = self.answers.next().expect("Scan has stopped").unwrap();
            answers.push(line.split_whitespace().map(String::from).collect());
            if line.starts_with(last) {
                return answers;
            }
        }
    }

    fn think(&mut self, position: &Position, ms: u64, verb: &str) -> Vec<Vec<String>> {
        let letter = |square| match position.piece_at(square) {
            Some(piece) => [['w', 'W'], ['b', 'B']][piece.color.index()][usize::from(piece.king)],
            None => 'e',
        };
        let board: String = INTERNATIONAL
            .in_name_order(INTERNATIONAL.board.squares)
            .into_iter()
            .map(letter)
            .collect();
        let side = if position.turn() == Color::White {
            'w'
        } else {
            'b'
        };
        self.ask(&format!("pos {side}{board}\ntime {ms}\n{verb}"), "move")
    }

    /// For the side to move, in hundredths of a man.
    pub fn score(&mut self, position: &Position, ms: u64) -> i32 {
        if !INTERNATIONAL.can_move(position) {
            return -10_000;
        }
        let answers = self.think(position, ms, "analyse");
        let info = answers
            .iter()
            .rfind(|words| words.len() > 3 && words[0] == "info");
        info.expect("a score")[3].parse().unwrap()
    }

    pub fn player(mut self, ms: u64) -> Player {
        Box::new(move |game: &Game| {
            let answer = self.think(game.position(), ms, "go").pop().unwrap();
            let square = |name| INTERNATIONAL.parse_square(name).unwrap();
            let squares: Vec<Square> = answer[1].split(['x', '-']).map(square).collect();
            let taken: SquareSet = squares[2..].iter().copied().collect();
            let mv = game.moves().into_iter().find(|mv| {
                (mv.effect.from, mv.effect.to, mv.effect.taken) == (squares[0], squares[1], taken)
            });
            (
                Turn {
                    huff: None,
                    mv: Some(mv.unwrap()),
                },
                0,
            )
        })
    }
}

impl Drop for Scan {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
