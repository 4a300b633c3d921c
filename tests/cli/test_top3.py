import json
import subprocess
import sys

import pytest

from pegboard.cli import main
from tests.support.pdf import pages


@pytest.fixture
def odds(capsys):
    def run(*arguments):
        assert main(["top3", "odds", "--json", *arguments]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_the_odds_of_a_whole_attempt(odds):
    assert odds()["expected"] == 2683956742099 / 470184984576
    assert odds("--joker")["fraction"] == "19684023444677/2821109907456"
    assert sum(odds()["distribution"].values()) == pytest.approx(1)


def test_an_attempt_that_has_ended_is_worth_its_score(odds):
    assert odds("--kept", "2 6", "--joker")["distribution"] == {"2": 1}


def test_an_unused_joker_is_averaged_over_its_faces(odds):
    faces = [odds("--kept", "1,2,3", "--joker-face", face)["expected"] for face in "123456"]
    assert odds("--kept", "1,2,3", "--joker")["expected"] == pytest.approx(sum(faces) / 6)
    assert odds("--kept", "1,2*,3", "--joker")["expected"] == faces[0] < faces[3]


def test_each_keep_of_a_roll_has_its_worth(odds):
    keeps = odds("--kept", "123", "--dice", "4 2 joker 5")["keeps"]
    assert [(keep["action"], keep["fraction"]) for keep in keeps] == [
        ("keep 4", "73/6"),
        ("keep joker", "9"),
    ]


def test_the_text_has_the_mean_a_chart_and_the_keeps(capsys):
    assert main(["top3", "odds", "--kept", "1>2>3", "--dice", "45"]) == 0
    text = " ".join(capsys.readouterr().out.split())
    for part in "7.467593", "3 25.00% ███", "keep 5 9.0000 best keep 4 8.8333 -0.1667":
        assert part in text


def test_the_odds_load_no_heavy_library():
    script = (
        "import sys; from pegboard.cli import main; main(['top3', 'odds']);"
        "sys.exit(' '.join({'numpy', 'reportlab', 'babel'} & set(sys.modules)) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stderr == b""


def test_a_sheet_is_written(tmp_path):
    file = tmp_path / "sheet.pdf"
    assert main(["top3", "sheet", "-o", str(file), "--players", "7", "--paper", "Letter"]) == 0
    assert [page.count("Name") for page in pages(file.read_bytes())] == [7]


def test_a_sheet_is_reported_as_json_like_any_result(tmp_path, capsys):
    file = str(tmp_path / "sheet.pdf")
    assert main(["top3", "sheet", "-o", file, "--lang", "nl-BE", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"file": file, "players": 2, "language": "nl"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("odds --kept 1,3,2", "must rise"),
        ("odds --kept 1,7", "no 7"),
        ("odds --joker-face 7", "no 7"),
        ("odds --joker-face 0", "no 0"),
        ("odds --kept 1 --dice 1,2,3", "needs 4, not 3"),
        ("odds --kept 6 --dice 1234", "no further roll"),
        ("odds --kept 1* --joker-face 3", "only one joker"),
        ("odds --dice 12345j6 --joker-face 3", "only one joker"),
        ("sheet -o missing/sheet.pdf", 'Cannot write "missing/sheet.pdf"'),
        ("sheet -o .", 'Cannot write "."'),
        ("sheet -o sheet.pdf --players 9", "1 to 8"),
        ("sheet -o sheet.pdf --attempts 101", "attempts"),
        ("sheet -o sheet.pdf --lang de", 'no language "de"'),
        ("sheet -o sheet.pdf --paper a3", "a3"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(
    arguments, cause, capsys, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert main(["top3", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not list(tmp_path.iterdir())
