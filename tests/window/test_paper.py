"""Games and worksheets as PDF. The text of each is read back."""

import re
import subprocess

import pytest
from driver import BIN, comment_editor, slovak_locale
from PIL import Image
from test_learn import first_puzzle, open_puzzles
from waiting import wait, wait_for

ANNOTATED = """[Event "Pohár <b>žiakov</b>"] [White "Ľubomír <i>Šťastný</i> &amp;"] [Black "Щербаков"]
[Result "1-0"] [GameType "25"]
1. c3-d4 f6-g5 {Kôň, vŕba, ďateľ. Белые стоят лучше.} (1... b6-a5 {Theory.} 2. d4-c5 (2. b2-c3 {Quiet.}))
2. g3-f4! {[%cal Gg7f6]} g7-f6 1-0
"""
LONG = '[GameType "20"] [White "Long"] 1. 32-28 {' + " ".join(f"w{n}" for n in range(4000)) + "} 19-23 *\n"


def make_pdf(folder, text, *args, **env):
    """With no display and no session bus."""
    (folder / "in.pdn").write_text(text)
    env = {"HOME": str(folder), "LANG": "C.UTF-8"} | env
    command = [BIN / "dama", "--pdf", "out.pdf", "in.pdn", *args]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def pages(path):
    text = subprocess.run(["pdftotext", "-raw", path, "-"], capture_output=True, text=True, check=True).stdout
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def word_boxes(path):
    """The left, top, right and bottom of each word."""
    text = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True, text=True).stdout
    found = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', text)
    return {word: tuple(map(float, box)) for *box, word in found}


def test_a_game_reads_back_with_its_names_comments_variations_and_diagram(tmp_path):
    ran = make_pdf(tmp_path, ANNOTATED)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "", "")
    assert pages(tmp_path / "out.pdf") == [
        "Ľubomír <i>Šťastný</i> &amp; – Щербаков Pohár <b>žiakov</b> · Russian draughts "
        "1. c3-d4 f6-g5 Kôň, vŕba, ďateľ. Белые стоят лучше. • 1… b6-a5 Theory. 2. d4-c5 – 2. b2-c3 Quiet. "
        "2. g3-f4! After 2. g3-f4. Black to move. 2… g7-f6 1-0 1"
    ]
    boxes = word_boxes(tmp_path / "out.pdf")
    assert boxes["Kôň,"][0] < boxes["•"][0] < boxes["Quiet."][0] < 297 < boxes["1-0"][0]
    subprocess.run(
        ["pdftoppm", "-r", "60", "-png", "-singlefile", "out.pdf", "page"], cwd=tmp_path, check=True
    )
    colours = Image.open(tmp_path / "page.png").convert("RGB").getdata()
    assert any(green > red + 50 for red, green, _ in colours), "the arrow"


def test_options_that_change_the_rules_are_named_on_paper(tmp_path):
    options = '[DamaRules "slovak"] [DamaCaptures "huffing king-first"] [FEN "W:Wc3,Kg1:Bb6,h6"] '
    for task in ["", "{[%task]} "]:
        assert make_pdf(tmp_path, options + task + "1. c3-d4 *\n").returncode == 0
        assert "The king has priority" in pages(tmp_path / "out.pdf")[0]


def test_a_long_comment_flows_through_the_columns_and_stays_inside_them(tmp_path):
    assert make_pdf(tmp_path, LONG).returncode == 0
    all_pages = pages(tmp_path / "out.pdf")
    assert len(all_pages) > 2
    assert re.findall(r"w\d+", " ".join(all_pages)) == [f"w{n}" for n in range(4000)]
    for word, (left, top, right, bottom) in word_boxes(tmp_path / "out.pdf").items():
        if word.startswith("w"):
            assert (48 <= left < right < 289 or 307 <= left < right < 549) and 38 < top < bottom < 797


def test_a_collection_is_printed_whole_or_one_game_of_it_and_in_the_users_language(tmp_path):
    games = "".join(ANNOTATED.replace("Щербаков", f"Hráč{n}") for n in range(1, 13))
    assert make_pdf(tmp_path, games).returncode == 0
    assert re.findall(r"Hráč(\d+)", " ".join(pages(tmp_path / "out.pdf"))) == [str(n) for n in range(1, 13)]
    assert make_pdf(tmp_path, games, "--game", "7", **slovak_locale(tmp_path)).returncode == 0
    [page] = pages(tmp_path / "out.pdf")
    assert "Hráč7 " in page and "Po 2. g3-f4. Na ťahu je čierny." in page


@pytest.mark.parametrize(
    ("text", "args", "status", "cause"),
    [
        (ANNOTATED, ["--game", "2"], 1, "in.pdn: There is no game 2."),
        (ANNOTATED, ["--game", "0"], 2, "--game"),
        ("", [], 1, "The file is empty."),
        ('[GameType "40"] 1. 32-28 *', [], 1, "40"),
        ("1. 32-28 *\n" * 1001, [], 1, "At most 1000 games"),
    ],
    ids=range(5),
)
def test_what_cannot_be_printed_is_refused_with_its_cause(tmp_path, text, args, status, cause):
    ran = make_pdf(tmp_path, text, *args)
    assert ran.returncode == status and cause in ran.stderr and not (tmp_path / "out.pdf").exists()


def test_a_game_with_an_error_is_printed_as_far_as_it_goes_and_no_game_is_written_over(tmp_path):
    ran = make_pdf(tmp_path, '[GameType "20"] 1. 32-28 19-23 2. 50-1 14-19 *')
    assert ran.returncode == 1 and "50-1" in ran.stderr
    assert re.search("1. 32-28 19-23 .*50-1 14-19", pages(tmp_path / "out.pdf")[0])
    swapped = [BIN / "dama", "--pdf", "in.pdn", "in.pdn"]
    assert subprocess.run(swapped, cwd=tmp_path, env={"HOME": str(tmp_path)}).returncode == 1
    assert "32-28" in (tmp_path / "in.pdn").read_text()


def save_pdf(app, name="out.pdf"):
    app.dialog("Save as PDF")
    app.choose_file(app.home / name, saving=True)
    app.says(f"Exported as {name}.")
    return pages(app.home / name)


def test_the_window_saves_a_reviewed_game_and_chosen_games_as_pdf(app):
    path = app.home / "club.pdn"
    path.write_text('[White "Eva"] 1. 32-28 18-23 2. 37-32 12-18 0-2\n' + ANNOTATED + LONG)
    app.start(path).dialog()
    app.keys("Return")
    app.no_dialog()
    app.keys("Page_Down")
    comment_editor(app)
    app.type("Usual.")
    app.keys("Escape", "ctrl+d")
    app.says("will be printed as a diagram")
    app.activate("review")
    wait(lambda: app.enabled("write-review"), timeout=60)
    app.activate("export-pdf")
    [page] = save_pdf(app)
    assert "1. 32-28 After 1. 32-28. Black to move. Usual. 1… 18-23 After 1… 18-23." in page
    assert "2. 37-32?? Blunder. With best play Black gives two men and takes four." in page
    assert not app.enabled("redo") and "37-32??" not in app.texts()

    app.keys("ctrl+l")
    dialog = app.dialog()
    app.press("Select", within=dialog)
    app.press("Eva", "label", dialog)
    app.press("Ľubomír <i>Šťastný</i> &amp; – Щербаков", "label", dialog)
    app.press("PDF…", within=dialog)
    text = " ".join(save_pdf(app, "two.pdf"))
    assert "1. Eva – Black" in text and "Usual." in text and "2. Ľubomír" in text and "Long" not in text


def test_printing_a_collection_names_a_game_with_an_error_and_prints_the_rest(app):
    (app.home / "games.pdn").write_text(ANNOTATED + '[GameType "20"] [White "Eva"] 1. 32-28 19-11 *\n')
    app.start(app.home / "games.pdn")
    dialog = app.dialog()
    app.press("Select", within=dialog)
    app.press("Eva", "label", dialog)
    app.press("PDF…", within=dialog)
    question = app.dialog("The Game Has an Error")
    app.says("19-11")
    app.press("Print What Can Be Read", within=question)
    assert "1. 32-28" in save_pdf(app)[0]


def test_the_print_dialog_prints_the_game_to_a_file(app):
    app.env["GTK_PRINT_BACKENDS"] = "file"
    app.start(game=["b2-c3", "g7-f6"])
    app.keys("ctrl+p")
    dialog = app.dialog("Print")
    app.press("Print to File", "", dialog)
    app.keys("alt+p")
    printed = wait(lambda: next(app.home.rglob("output.pdf"), None), "the printed file")
    wait(lambda: printed.read_bytes().endswith(b"%%EOF\n"))
    assert "1. b2-c3 g7-f6" in pages(printed)[0]


def test_seven_chosen_puzzles_make_two_pages_and_one_of_solutions(app):
    app.start()
    dialog = open_puzzles(app)
    app.press("Make a Worksheet", within=dialog)
    app.says("Choose the puzzles")
    app.tab_to(dialog, "Puzzle 1.")
    app.keys(*["Return", "Right"] * 3, "Return", "Down", *["Return", "Left"] * 3)
    app.says("Chosen: 7")
    app.keys("alt+a")
    app.dialog("Worksheet")
    app.keys("alt+f")
    sheets = save_pdf(app)
    assert [len(re.findall(r"\b\d\) ", page)) for page in sheets] == [6, 1, 7]
    assert ["Name: Date:" in page for page in sheets] == [True, True, False]
    assert first_puzzle()["solution"][-1] in sheets[2]
    assert "(A4)" in app.desktop.run("pdfinfo", app.home / "out.pdf")


def test_a_worksheet_has_the_coachs_words_and_a_pending_huff_and_comes_back_from_pdn(app):
    app.start(game=["--fen", "W:Wa1,c1,c3,g3:Bb4,a3,h8,f8", "g3-h4", "huff:c3", "h8-g7"])
    app.keys("ctrl+t", "ctrl+b")
    app.says("The worksheet has 1 task.")
    app.keys("Page_Up", "Page_Up", "ctrl+b")
    app.says("The worksheet has 2 tasks.")
    app.activate("worksheet")
    dialog = app.dialog("Worksheet")
    app.type("Homework <b>")
    app.tab_to(dialog, "Text of task 2")
    app.type("What now? 2 points")
    app.tab_to(dialog, "Move Up")
    app.keys("Return")
    app.says("1) Black to move.")
    app.press("Save…", within=dialog)
    app.dialog("Save the Worksheet")
    app.choose_file(app.home / "sheet.pdn", saving=True)
    app.says("Exported as sheet.pdn.")

    app.press("Remove All", within=app.dialog("Worksheet"))
    app.says("No Tasks Yet")
    app.keys("ctrl+z")
    app.says("2) White to move.")
    app.press("Open a Worksheet", within=dialog)
    app.dialog("Open a Worksheet")
    app.choose_file(app.home / "sheet.pdn")
    app.press("Replace", within=app.dialog("Keep These Tasks?"))
    wait_for(lambda: app.log.read_text().count("job ReadingBook"), 1)
    app.press("PDF…", within=app.dialog("Worksheet"))
    tasks, solutions = save_pdf(app)
    assert tasks.startswith(
        "Homework <b> Name: Date: 1) Black to move. Last move: g3-h4. A huff is possible. "
    )
    assert "What now? 2 points" in tasks and "Find the best move." in tasks
    assert re.search(r"1\) 1… \(huffs c3\) .* 2\) 1\. [a-h]", solutions)

    subprocess.run([*app.command, "--pdf", "again.pdf", "sheet.pdn"], cwd=app.home, env=app.env, check=True)
    assert pages(app.home / "again.pdf") == [tasks, solutions]
