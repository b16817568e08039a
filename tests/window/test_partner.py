"""The practice partner, hints, the review and the referee's opinion."""

import time

from desktop import wait


def start_against(app, opponent, level):
    app.start(opponent=opponent, level=level)
    assert "partner" not in wait(lambda: (app.data / "autosave.kpr").exists() and app.stored())
    app.keys("ctrl+n")
    app.dialog()
    app.keys("Return")
    app.no_dialog()


def test_the_partner_plays_and_gives_a_hint(app):
    start_against(app, "computer-white", "1")
    app.says("Computer, level 1")
    wait(lambda: len(app.stored_log()) == 1)
    app.move("g7-f6")
    wait(lambda: len(app.stored_log()) == 3)
    app.press("Hint")
    app.says("Hint: play")


def test_a_review_marks_mistakes_and_its_graph_leads_to_them(app):
    app.start(game=["b2-c3", "g7-f6", "c3-d4", "f6-e5", "h2-g3", "e5xc3", "resign"])
    assert not (app.home / ".cache/dama/endgames").exists()
    app.press("Review")
    app.says("The review marks")
    app.says("Missed capture")
    app.press("Advantage Graph", "")
    app.shows("d4, white man", "f6, black man")
    for _ in range(3):
        app.keys("m")
        time.sleep(0.3)
        if any("The capture d4xf6 was missed." in text for text in app.texts()):
            break
    app.says("The capture d4xf6 was missed.")


def test_the_referee_proves_a_win_when_asked(app):
    app.start(game=["--fen", "W:WKa1,Kc1,Ke1:BKb8"])
    app.press("Draw")
    app.press("Ask the Referee")
    app.says("does not know yet")
    app.says("White can win in 11 moves.", timeout=240)
    app.press("Decline")
    app.says("White to move")
