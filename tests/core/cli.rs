//! The real `dama-cli`, whose output and exit status are a promise.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command_line::{Ran, run, run_in, shell};

#[test]
fn every_worked_slovak_ruling() {
    let cases: Vec<Value> = include_str!("../data/slovak-cases.jsonl")
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    assert_eq!(cases.len(), 31);
    for case in cases {
        let word = |value: &Value| value.as_str().unwrap().to_owned();
        let actions: Vec<_> = case["actions"]
            .as_array()
            .unwrap()
            .iter()
            .map(word)
            .collect();
        let ran = run(&format!(
            "play --json --fen {} --blocked {} {}",
            word(&case["fen"]),
            word(&case["blocked"]),
            actions.join(" ")
        ));
        match case["refused"].as_str() {
            Some(action) => {
                assert!(
                    ran.status == 1 && ran.err.contains(action),
                    "{}",
                    case["case"]
                )
            }
            None => {
                for (field, expected) in case["expect"].as_object().unwrap() {
                    assert_eq!(ran.json()[field], *expected, "{}", case["case"]);
                }
            }
        }
    }
}

#[test]
fn play_prints_the_promised_fields_or_a_board() {
    let expected = json!({
        "fen": "B:Wc3,h4:Bd4,h8", "turn": "black", "result": "ongoing", "reason": null, "huffable": ["c3"],
        "moves": ["d4xb2", "d4-e3", "h8-g7"], "draw_available": false, "draw_claim": null,
    });
    assert_eq!(
        run("play --json --fen W:Wc3,g3:Bd4,h8 g3-h4").json(),
        expected
    );
    let text = run("play --men 12").out;
    assert!(
        text.contains("3  w   w   w   w\n") && text.contains("White to move."),
        "{text}"
    );
    let resigned = run("play --json --rules english resign").json();
    assert_eq!(
        [&resigned["result"], &resigned["reason"], &resigned["moves"]],
        [&json!("white"), &json!("resignation"), &json!([])]
    );
    assert_eq!(run("perft 3 --json").out, "392\n");
}

#[test]
fn refusals_exit_with_1_and_wrong_usage_with_2() {
    let cases = [
        ("play b2-b4", 1, "rule 3"),
        ("play --fen W:Wc1:Bb2,d2,b4,d4 c1xc5", 1, "ambiguous"),
        ("play nonsense", 1, "not a move"),
        ("play huff:z9", 1, "z9"),
        ("play draw", 1, "rule 9"),
        ("perft 2 --fen W:Wa2:B", 1, "a2"),
        ("check missing.pdn", 1, "missing.pdn"),
        ("play --save no/folder.kpr", 1, "No such file or directory"),
        ("best resign", 1, "over"),
        ("play --rules chess", 2, "chess"),
        ("play --rules czech --men 8", 2, "slovak"),
        ("perft deep", 2, "deep"),
        ("best --level 6", 2, "6"),
        ("best --threads 0", 2, "threads"),
        ("analyse resign", 1, "over"),
        ("analyse --lines 0", 2, "lines"),
        ("convert a.kpr b.txt", 2, ".pdn"),
    ];
    for (line, status, cause) in cases {
        let ran = run(line);
        assert!(
            ran.status == status && ran.err.contains(cause),
            "{line}: {} {}",
            ran.status,
            ran.err
        );
    }
}

#[test]
fn a_game_goes_through_both_formats_and_plays_on() {
    let folder = TempDir::new().unwrap();
    let played = run_in(&folder, "play --json --save a --fen W:Wc3,g3:Bd4,h8 g3-h4").json();
    run_in(&folder, "convert --json a b.PDN").json();
    run_in(&folder, "convert --json b.PDN c.kpr").json();
    assert_eq!(run_in(&folder, "play --json --open c.kpr").json(), played);
    assert_eq!(
        run_in(&folder, "play --json --open c.kpr huff:c3").json()["fen"],
        "B:Wh4:Bd4,h8"
    );
    let expected = json!({
        "file": "b.PDN", "game": 1, "rules": "slovak", "ok": true, "turns": 1, "fen": played["fen"], "error": null, "warnings": [],
        "white": "", "black": "", "variations": 0, "encoding": "UTF-8",
        "event": null, "date": dama::game::today(), "round": null,
    });
    assert_eq!(run_in(&folder, "check --json b.PDN").json(), expected);
}

#[test]
fn a_collection_is_checked_game_by_game_and_never_overwritten_by_one() {
    let folder = TempDir::new().unwrap();
    let games = "1. 32-28 *\n1. 32-28 19-23 2. 28-22 *\n1. 33-28 *\n";
    fs::write(folder.path().join("all.pdn"), games).unwrap();
    let ran = run_in(&folder, "check --json all.pdn");
    let verdicts: Vec<_> = ran
        .out
        .lines()
        .map(|line| line.parse::<Value>().unwrap()["ok"].clone())
        .collect();
    assert_eq!(
        (ran.status, json!(verdicts)),
        (1, json!([true, false, true]))
    );
    for line in [
        "convert all.pdn all.pdn --game 1",
        "play --save all.pdn",
        "convert all.pdn one.kpr",
        "review all.pdn --game 4",
    ] {
        assert_eq!(run_in(&folder, line).status, 1, "{line}");
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("all.pdn")).unwrap(),
        games
    );
    assert_eq!(run_in(&folder, "convert all.pdn tidy.pdn").status, 1);
    assert!(
        fs::read_to_string(folder.path().join("tidy.pdn"))
            .unwrap()
            .contains("{28-22 *}")
    );
}

#[test]
fn a_closed_pipe_does_not_hide_the_verdict() {
    let folder = TempDir::new().unwrap();
    let games = "1. 32-28 *\n".repeat(20_000) + "1. 32-28 19-23 2. 28-22 *\n";
    fs::write(folder.path().join("bad.pdn"), games).unwrap();
    let ran = shell(
        &folder,
        "{ \"$0\" check bad.pdn; echo $? >status; } | head -n 1",
    );
    assert_eq!(ran.out.lines().count(), 1);
    assert_eq!(
        fs::read_to_string(folder.path().join("status")).unwrap(),
        "1\n"
    );
}

#[test]
fn terminal_escapes_from_a_file_or_its_name_are_not_printed() {
    let folder = TempDir::new().unwrap();
    let games = "[White \"\x1b[2J\u{9b}\"] 1. 32-28 \x1b]0;title\x07 *\n[GameType \"\x1bc\"] *\n";
    fs::write(folder.path().join("\x1b.pdn"), games).unwrap();
    for command in [
        "check \x1b.pdn",
        "check --json \x1b.pdn",
        "convert \x1b.pdn b.pdn",
        "play \x1bc",
    ] {
        let ran = run_in(&folder, command);
        let printed = (ran.out + &ran.err).replace('\n', "");
        assert!(printed.contains('\u{fffd}'), "{printed:?}");
        assert!(!printed.contains(char::is_control), "{printed:?}");
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let folder = TempDir::new().unwrap();
    let before = run_in(&folder, "play --json --save a.kpr b2-c3").json();
    let ran = shell(
        &folder,
        "trap '' XFSZ; ulimit -f 0; exec \"$0\" play --open a.kpr --save a.kpr g7-f6",
    );
    assert!(
        ran.status == 1 && ran.err.contains("not saved"),
        "{}",
        ran.err
    );
    assert_eq!(run_in(&folder, "play --json --open a.kpr").json(), before);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn it_links_no_gtk_and_its_manual_page_names_every_command() {
    let libraries = shell(&TempDir::new().unwrap(), "ldd \"$0\"").out;
    assert!(
        libraries.contains("libc") && !libraries.contains("gtk") && !libraries.contains("glib"),
        "{libraries}"
    );
    let (help, page) = (
        run("--help").out,
        include_str!("../../data/man/dama-cli.6.in").replace("\\-", "-"),
    );
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    for command in commands.filter(|&command| command != "help") {
        let options = run(&format!("{command} --help")).out;
        for word in options
            .split([' ', '\n', ','])
            .filter(|word| word.starts_with("--"))
            .chain([command])
        {
            assert!(page.contains(word), "{word}");
        }
    }
}

#[test]
fn every_rule_set_is_in_the_settings_and_in_the_manuals() {
    let schema = include_str!("../../data/io.github.damagame.Dama.gschema.xml");
    let page = include_str!("../../data/man/dama-cli.6.in");
    for name in dama::rules::RULE_SETS.map(|set| set.name) {
        assert!(
            schema.contains(&format!("<choice value=\"{name}\"/>")) && page.contains(name),
            "{name}"
        );
        let rulings = include_str!("../../docs/rules.md");
        assert!(
            name == "slovak" || rulings.contains(&format!("`{name}`")),
            "{name}"
        );
    }
}

#[test]
fn find_matches_players_and_positions_under_each_games_own_rules() {
    let folder = TempDir::new().unwrap();
    let games = r#"[White "Novák"][Black "B"] 1. 32-28 17-21 2. 33-29 11-17 1-1
        [White "C"][Black "NOVAK J."] 1. 33-29 17-21 2. 32-28 (2. 31-27) 0-2
        [White "D"][Black "E"] 1. 31-27 (1. 32-28 17-21 2. 33-29) *"#;
    fs::write(folder.path().join("a.pdn"), games).unwrap();
    run_in(
        &folder,
        "play --save b.kpr b2-c3 g7-f6 c3-d4 f6-e5 h2-g3 huff:d4 a7-b6",
    );
    let found = |arguments: &str| {
        let ran = run_in(&folder, &format!("find --json a.pdn b.kpr {arguments}"));
        assert_eq!(ran.status, 0, "{}", ran.err);
        ran.out
            .lines()
            .map(|line| line.parse().unwrap())
            .collect::<Vec<Value>>()
    };
    let places = |arguments| {
        Value::from_iter(
            found(arguments)
                .iter()
                .map(|game| json!([game["game"], game["turn"], game["next"]])),
        )
    };
    assert_eq!(
        found("32-28 17-21 33-29")[0],
        json!({"file": "a.pdn", "game": 1, "white": "Novák", "black": "B", "result": "draw", "turn": 3, "next": "11-17",
            "event": null, "date": null, "round": null})
    );
    assert_eq!(
        places("32-28 17-21 33-29"),
        json!([[1, 3, "11-17"], [2, 3, null]])
    );
    assert_eq!(
        places("--player novak"),
        json!([[1, null, null], [2, null, null]])
    );
    assert_eq!(
        places("--player ÁK --fen W:W31-50:B1-20 33-29"),
        json!([[2, 1, "17-21"]])
    );
    assert_eq!(places("--fen B:W31-50:B1-20"), json!([]));
    assert_eq!(
        places("b2-c3 g7-f6 c3-d4 f6-e5 h2-g3"),
        json!([[1, 5, "huff:d4"]])
    );
    assert_eq!(found("").len(), 4);

    for (arguments, cause) in [
        ("a.pdn 32-23", "action 1"),
        ("a.pdn --fen junk", "bad FEN"),
        ("a.pdn gone.pdn", "gone.pdn"),
    ] {
        let ran = run_in(&folder, &format!("find {arguments}"));
        assert!(ran.status == 1 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn options_that_have_no_effect_on_a_file_get_a_warning() {
    let folder = TempDir::new().unwrap();
    for name in ["g.kpr", "g.pdn"] {
        assert_eq!(
            run_in(&folder, &format!("play --save {name} resign")).status,
            0
        );
    }
    for (line, warning) in [
        ("check g.kpr --rules czech", Some("keeps its own rules")),
        ("convert g.kpr o.pdn --men 12", Some("keeps its own rules")),
        (
            "review g.pdn --blocked loss",
            Some("without --rules slovak"),
        ),
        ("check g.kpr --rules slovak --men 8", None),
        ("check g.pdn --rules slovak --blocked loss", None),
    ] {
        let Ran { status, err, .. } = run_in(&folder, line);
        assert_eq!(status, 0, "{line}");
        assert!(
            warning.map_or(err.is_empty(), |words| err.contains(words)),
            "{line}: {err}"
        );
    }
    assert_eq!(run("puzzles --rules czech --blocked draw").status, 2);
}
