//! The commands of `dama-cli` that search or prove.

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command_line::{run, run_in, shell};

#[test]
fn solve_refuses_an_endless_line() {
    let ran = shell(&TempDir::new().unwrap(), "exec \"$0\" solve </dev/zero");
    assert_eq!(ran.status, 1);
    assert!(ran.err.contains("limit of 4096 bytes"), "{}", ran.err);
}

#[test]
fn best_obeys_its_limits_in_the_first_iteration() {
    let kings = |squares: &[u8]| {
        squares
            .iter()
            .map(|n| format!("K{n}"))
            .collect::<Vec<_>>()
            .join(",")
    };
    let white = kings(&[
        1, 2, 3, 4, 5, 11, 12, 13, 14, 15, 26, 27, 28, 29, 30, 46, 47, 48, 49, 50,
    ]);
    let black = kings(&[
        6, 7, 8, 9, 10, 16, 17, 18, 19, 20, 31, 32, 33, 34, 35, 41, 42, 43, 44, 45,
    ]);
    for limit in ["--time 0", "--nodes 10"] {
        let best = run(&format!(
            "best --json --rules international --fen W:W{white}:B{black} {limit}"
        ))
        .json();
        assert!(best["nodes"].as_u64().unwrap() < 5000, "{best}");
        assert_eq!(best["actions"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn solve_builds_its_tables_again_if_they_are_damaged() {
    let folder = TempDir::new().unwrap();
    let file = folder
        .path()
        .join("dama/endgames/slovak-huffing-loss-v2/0101.gz");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, "junk").unwrap();
    let fens = "W:Wc3:Bd4\\r\\n\\nB:Wc1,b2:Ba3\\nW:WKa1:BKb8\\nW:Wa1,c1,e1:Bb8,d8,f8\\n";
    let ran = shell(
        &folder,
        &format!("printf '{fens}' | \"$0\" solve --json --blocked loss"),
    );
    let values: Vec<_> = ran
        .out
        .lines()
        .map(|line| line.parse::<Value>().unwrap())
        .map(|v| json!([v["value"], v["turns"]]))
        .collect();
    assert_eq!(
        json!(values),
        json!([["win", 1], ["loss", 0], ["draw", null], ["unknown", null]])
    );
    assert!(fs::read(&file).unwrap().starts_with(&[0x1f, 0x8b]));
}

#[test]
fn solve_knows_other_rule_sets_and_their_move_limits() {
    let solved = |rules: &str, fen: &str| {
        let answer = run(&format!("solve --json --rules {rules} {fen}")).json();
        json!([answer["value"], answer["move_limit"]])
    };
    assert_eq!(solved("english", "W:WK30,K31:BK5"), json!(["win", false]));
    assert_eq!(solved("russian", "W:WKa1,Kc1:BKb8"), json!(["draw", false]));
    assert_eq!(solved("russian", "W:Wc1,e1,Kg3:BKh2"), json!(["win", true]));
    assert_eq!(
        solved("russian", "W:WKa1,Kc1,Ke1,Kg1:BKb8"),
        json!(["unknown", false])
    );
}

#[test]
fn solve_says_when_it_cannot_keep_its_tables() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("dama"), "in the way").unwrap();
    let ran = run_in(&folder, "solve --json W:Wc3:Bd4");
    assert_eq!(ran.json()["value"], "win");
    assert!(ran.err.contains("could not be kept"), "{}", ran.err);
}

#[test]
fn analyse_gives_lines_that_play_replays_with_scores_for_white() {
    let before = "--rules international 32-28 18-23 37-32";
    let analysis = run(&format!(
        "analyse --json --nodes 100000 --lines 3 --threads 2 {before}"
    ))
    .json();
    let lines = analysis["lines"].as_array().unwrap();
    assert_eq!(
        (lines.len(), &lines[0]["actions"][0], &lines[0]["proved"]),
        (3, &json!("23-29"), &Value::Null)
    );
    assert!(lines[0]["estimate"].as_f64().unwrap() < -1.0);
    for line in lines {
        let actions: Vec<String> = serde_json::from_value(line["actions"].clone()).unwrap();
        run(&format!("play --json {before} {}", actions.join(" "))).json();
    }
    let won = run("analyse --json --fen B:Wc3:Bd4").json();
    assert_eq!(
        won["lines"],
        json!([{"actions": ["d4xb2"], "estimate": null, "proved": "black"}])
    );
}

#[test]
fn best_repeats_with_a_seed_and_review_names_the_mistake() {
    let folder = TempDir::new().unwrap();
    let best = || run("best --json --seed 7 --nodes 5000 --time 0 --rules russian c3-d4").json();
    assert_eq!(best(), best());
    assert_eq!(best()["nodes"], 5000);
    run_in(
        &folder,
        "play --json --save a.kpr b2-c3 g7-f6 c3-d4 f6-e5 h2-g3",
    )
    .json();
    let review = run_in(&folder, "review --json a.kpr").json();
    let last = review["findings"].as_array().unwrap().last().unwrap();
    assert_eq!(
        [&last["kind"], &last["turn"], &last["better"]],
        [&json!("missed-capture"), &json!(5), &json!(["d4xf6"])]
    );
    assert!(
        last["key"] == true && last["loss"].as_f64().unwrap() > 0.5,
        "{last}"
    );
    assert!(!last["refutation"].as_array().unwrap().is_empty());
    let text = run_in(&folder, "review a.kpr").out;
    assert!(
        text.contains("White missed a capture: d4xf6.\n   After this Black "),
        "{text}"
    );
}

#[test]
fn puzzles_lists_what_play_replays() {
    let listed = |line: &str| -> Vec<Value> {
        run(line)
            .out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    };
    let (all, english) = (
        listed("puzzles --json"),
        listed("puzzles --json --rules english"),
    );
    assert!(all.len() >= 700 && english.len() >= 100);
    assert!(english.iter().all(|puzzle| puzzle["rules"] == "english"));
    assert!(listed("puzzles --json --rules pool").is_empty());
    assert!(listed("puzzles --json --rules slovak --captures compulsory").is_empty());
    let won = all.iter().find(|puzzle| puzzle["goal"] == "win").unwrap();
    let fields: Vec<_> = won.as_object().unwrap().keys().collect();
    assert_eq!(
        fields,
        [
            "before", "fen", "goal", "grade", "id", "rules", "solution", "theme"
        ]
    );
    let words =
        ["fen", "before", "solution"].map(|field| won[field].to_string().replace("\",\"", " "));
    let played = run(&format!(
        "play --json --fen {}",
        words.join(" ").replace(['"', '[', ']'], "")
    ));
    assert_eq!(played.json()["reason"], "no-pieces");
}

/// Both sides give a man away.
const GIFTS: &str = r#"[GameType "25"] [FEN "W:Wc3,a1,c1,g1,h2:Be5,b8,d8,f8,h8"]
1. c3-d4 {Mine.} e5:c3 2. c1-b2 b8-a7 3. b2:d4 d8-c7 4. a1-b2 *
"#;

#[test]
fn review_can_keep_to_one_side() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.pdn"), GIFTS).unwrap();
    let sides = |options: &str| -> Vec<Value> {
        let report = run_in(&folder, &format!("review a.pdn --json {options}")).json();
        let findings = report["findings"].as_array().unwrap().iter();
        findings
            .map(|found| found["side"].clone())
            .dedup()
            .collect()
    };
    assert_eq!(sides(""), ["white", "black"]);
    assert_eq!(sides("--side black"), ["black"]);
    assert_eq!(sides("--side white"), ["white"]);
}

#[test]
fn review_saves_its_findings_in_a_game_or_in_a_whole_collection() {
    let folder = TempDir::new().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let broken = "[GameType \"25\"]\n1. c3-d4 a1-h8 *\n";
    fs::write(
        folder.path().join("a.pdn"),
        [GIFTS, broken, GIFTS].join("\n"),
    )
    .unwrap();
    assert_eq!(run_in(&folder, "review a.pdn").status, 1);
    assert_eq!(run_in(&folder, "review a.pdn --save all.kpr").status, 2);
    assert_eq!(run_in(&folder, "review a.pdn --save none/all.pdn").out, "");

    let all = run_in(&folder, "review a.pdn --save all.pdn --json");
    assert!(
        all.status == 1 && all.err.contains("copied as it is"),
        "{}",
        all.err
    );
    let numbers =
        (all.out.lines()).map(|line| serde_json::from_str::<Value>(line).unwrap()["game"].clone());
    assert_eq!(numbers.collect::<Vec<_>>(), [1, 3]);
    let saved = read("all.pdn");
    assert_eq!(
        saved
            .matches("Mine. Blunder. After this Black takes one man.")
            .count(),
        2,
        "{saved}"
    );
    assert!(
        saved.contains(broken) && saved.contains("[%diagram]"),
        "{saved}"
    );

    // A second review of the same game adds nothing.
    run_in(&folder, "review a.pdn --game 1 --save one.kpr --json").json();
    run_in(&folder, "review one.kpr --save two.kpr --json").json();
    assert_eq!(read("one.kpr"), read("two.kpr"));
}
