"""Lessons and puzzles, as a child and a teacher use them."""

import json
import re

from driver import ROOT
from waiting import wait


def first_puzzle():
    with (ROOT / "data/puzzles/slovak.jsonl").open() as lines:
        return json.loads(next(lines))


def enact(app, action):
    if action.startswith("huff:"):
        app.press("Huff")
        app.click(action.removeprefix("huff:"))
    else:
        app.click(*re.split("[-x]", action))
        app.press("Finish Move")


def open_puzzles(app):
    app.keys("F2")
    dialog = app.dialog()
    app.keys("alt+p")
    app.says("solved")
    return dialog


def test_a_lesson_and_a_puzzle_leave_progress_and_the_game_after_a_restart(app):
    app.start(game=["b2-c3"], window_width=360, window_height=640)
    app.keys("F2")
    app.dialog()
    app.keys("Return")
    app.no_dialog()
    app.says("Choose your man")
    enact(app, "c3-b4")
    app.says("Try once more")
    enact(app, "c3-d4")
    app.says("A man steps forward")
    enact(app, "d4-c5")
    app.press("Next")
    app.says("Find the man")
    enact(app, "g3-f4")
    app.says("They never go back")

    puzzle = first_puzzle()
    app.press("Solve the Next", within=open_puzzles(app))
    app.no_dialog()
    state = app.cli("play", "--fen", puzzle["fen"], *puzzle["before"])
    wait(lambda: app.enabled("hint"))
    enact(app, next(move for move in state["moves"] if move not in puzzle["solution"]))
    wait(lambda: not app.enabled("hint"), "the answer to be shown")
    wait(lambda: app.enabled("hint"), "the try to be taken back")
    for action in puzzle["solution"]:
        enact(app, action)
    app.says("This puzzle will come back later.")

    app.quit()
    app.start()
    app.shows("c3, white man", "b2, empty")
    app.keys("F2")
    app.dialog()
    app.says("Moving a man, done")
    app.keys("alt+p")
    app.says("Solved.")


def test_the_first_start_offers_the_lessons_and_one_is_played_by_keyboard(app):
    app.start()
    app.press("Learn to Play")
    app.dialog()
    app.keys("Down", "Return")
    app.no_dialog()
    app.says("Jump over the black man")
    app.keys("i")
    app.type("c3xe5")
    app.keys("Return", "Escape")
    app.says("You took it!")
    app.keys("space")
    app.says("Lesson 2, 2/3")
    app.keys("End")
    app.shows("b2, white man")


def test_a_damaged_progress_file_is_set_aside(app):
    app.start(game=["b2-c3"])
    (app.data / "learning.json").write_text("[1, 2")
    app.keys("F2")
    app.dialog()
    app.says("learning-1.json")
    assert (app.data / "learning-1.json").read_text() == "[1, 2"
    assert app.stored_log() == ["b2-c3"]


def test_a_book_that_names_no_rules_asks_for_them(app):
    path = app.home / "book.pdn"
    path.write_text('[Event "A warm-up"] [FEN "W:Wc3,a1:Bd4,h8"] 1. c3xe5 *')
    app.start()
    app.press("Open a Book of Problems", within=open_puzzles(app))
    app.dialog("Open a Book of Problems")
    app.choose_file(path)
    app.says("No rules are named, and several fit.")
    app.press("Open", within=app.dialog())
    app.says("A warm-up. You are White.")


def test_a_learner_is_added_and_keeps_their_own_rule_set(app):
    app.start()
    dialog = open_puzzles(app)
    app.press("Add a Learner", within=dialog)
    app.dialog("Add a Learner")
    app.type("Zuzka <b>")
    app.keys("Return")
    app.says("Who is learning: Zuzka <b>")
    app.dialog("Learn")
    app.pick(dialog, "Set", "Russian draughts")
    app.keys("Escape")
    app.no_dialog()
    app.quit()
    app.start()
    dialog = open_puzzles(app)
    app.says("Who is learning: Zuzka <b>")
    app.says("Set: Russian draughts")
    app.pick(dialog, "Who is learning", "Guest")
    app.says("Set: Slovak draughts")
