"""The computer player, hints, the review and the referee's opinion."""

import json

from waiting import wait


def start_against(app, opponent, level):
    app.start(opponent=opponent, level=level)
    assert "partner" not in wait(lambda: (app.data / "autosave.kpr").exists() and app.stored())
    app.keys("ctrl+n")
    app.dialog()
    app.keys("Return")
    app.no_dialog()


def test_the_computer_plays_and_gives_a_hint(app):
    start_against(app, "computer-white", "1")
    app.says("Computer, level 1")
    wait(lambda: len(app.stored_log()) == 1)
    app.move("g7-f6")
    wait(lambda: len(app.stored_log()) == 3)
    app.press("Hint")
    app.says("Hint: follow the green arrow.")


def test_a_review_marks_mistakes_and_its_graph_leads_to_them(app):
    app.start(game=["b2-c3", "g7-f6", "c3-d4", "f6-e5", "h2-g3", "e5xc3", "resign"])
    assert not (app.home / ".cache/dama/endgames").exists()
    app.press("Review")
    app.says("The review marks")
    app.says("Missed capture")
    wait(lambda: "Reviewing…" not in app.texts(), "the review to end", timeout=60)
    app.press("Advantage Graph", "")
    app.shows("d4, white man", "f6, black man")
    app.keys("m")
    app.says("White, move 3.")
    app.press("Show Answer")
    app.says("The green arrow shows the capture that was missed.")


def test_a_key_moment_is_punished_on_the_board_and_tried_again(app):
    app.start(game=["--rules", "international", "32-28", "18-23", "37-32", "resign"])
    app.press("Review")
    app.says("The review marks 1 key moment.", timeout=60)
    app.press("Key Moments")
    app.says("After this Black gives two men and takes four.", timeout=60)
    app.shows("29, black man")
    app.press("Try Again")
    app.says("Find something better.")
    app.click("38", "32")
    app.press("Finish Move")
    app.says("Well done!", timeout=60)
    app.press("Back to Game")
    app.shows("37, empty", "38, white man")


def test_the_computer_offers_to_resign(app):
    app.start(game=["--fen", "W:Wa1,c1,e1,g1,b2,d2,f2,h2:Bb8,h8"])
    stored = app.stored()
    app.quit()
    (app.data / "autosave.kpr").write_text(json.dumps(stored | {"partner": {"side": "black", "level": 3}}))
    app.start()
    app.move("b2-c3")
    app.says("The computer offers to resign.")
    app.press("Accept")
    app.says("White wins")


def test_the_referee_proves_a_win_when_asked(app):
    app.start(game=["--fen", "W:WKa1,Kc1,Ke1:BKb8"])
    app.press("Draw")
    app.press("Ask the Referee")
    app.says("does not know yet")
    app.says("White can win in 11 moves.", timeout=240)
    app.press("Decline")
    app.says("White to move")
