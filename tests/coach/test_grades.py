"""A grade's mark and reason are true, also in a game that is as good as decided."""

import json
from random import Random

import pytest

from pegboard.cli import main
from pegboard.coach.grades import grade
from pegboard.games import GAMES
from pegboard.record import read_records, replay
from tests.support.cribbage import ScriptedGame

HAND = "5H 6D 7C JS QD KC"
DEAL = f"* deal AC 2C 3D 9D TS KS / {HAND}"


def graded(state, action):
    seat, game = state.to_act[-1], "top3" if action.startswith("keep") else "cribbage"
    return grade(game, state.view(seat), state.legal(seat), action)


def top3_state(lines, players=2, options="attempts=1 first=0"):
    head = "game: top3\n" + "player: Ann\n" * players + f"options: {options}\n"
    return replay(read_records(head + lines.replace("; ", "\n"))[0])


@pytest.mark.parametrize("start", [[117, 82], [82, 117]], ids=["lost", "won"])
def test_a_decided_game_is_graded_by_points(start):
    state = ScriptedGame(DEAL, start=start).state
    worst, best = graded(state, "discard 5H JS"), graded(state, "discard 6D 7C")
    assert (worst.mark, worst.by_points, worst.best.action) == ("blunder", True, "discard 6D 7C")
    assert worst.points_lost == pytest.approx(10.8, abs=0.1)
    assert worst.loss < 0.01
    assert (best.mark, best.chosen.decided) == ("best", True)


def test_an_open_game_is_still_graded_by_winning_chance():
    worst = graded(ScriptedGame(DEAL).state, "discard 5H JS")
    assert (worst.mark, worst.by_points, worst.chosen.decided) == ("blunder", False, False)


def test_hints_and_the_analyser_rank_a_decided_game_by_points(capsys):
    command = ["discard", *HAND.split(), "--pone", "--scores", "90-117"]
    assert main([*command, "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    points = [row["points"] for row in rows]
    assert points == sorted(points, reverse=True)
    state = ScriptedGame(DEAL, start=[117, 90]).state
    hints = GAMES["cribbage"].advise(state.view(1), state.legal(1))
    assert [hint.action.split()[1:] for hint in hints] == [row["discard"] for row in rows]
    assert all(hint.decided for hint in hints)
    main(command)
    assert "as good as decided" in capsys.readouterr().out


def test_a_lost_game_of_top3_is_graded_by_points_but_a_solo_game_is_never_decided():
    high_score = "; ".join(
        f"* dice {' '.join(str(face) * (5 - kept))}; 0 keep {face}"
        for kept, face in enumerate((1, 3, 4, 5, 6))
    )
    choice = "{0} roll; * dice 3 3 3 4 6; {0} keep 3; * dice 4 4 6 6"
    lost = graded(top3_state(f"0 roll; {high_score}; {choice.format(1)}"), "keep 6")
    assert (lost.loss, lost.by_points, lost.mark) == (0, True, "blunder")
    solo = graded(top3_state(choice.format(0), players=1), "keep 6")
    assert (solo.chosen.decided, solo.loss) == (False, pytest.approx(lost.points_lost))


@pytest.mark.parametrize("options", [{}, {"cards": 5, "target": 121}])
def test_pegging_out_is_never_marked_down_for_points(options):
    hands = "7C 3D JH 2C 2D KS / 8H 4D 9S AD AH QS"
    if options:
        hands = hands.replace(" KS", "").replace(" QS", "")
    lines = f"* deal {hands}; 0 discard 2C 2D; 1 discard AD AH; * starter AC; 1 play 8H"
    out = graded(ScriptedGame(lines, start=[119, 40], **options).state, "play 7C")
    assert (out.mark, out.chosen.figures["pegs_out"], out.chosen.decided) == ("best", True, False)
    missed = graded(ScriptedGame(lines, start=[119, 116], **options).state, "play JH")
    assert str(missed.reason) == "Misses the chance to peg out and win."


def test_a_wrong_claim_that_costs_nothing_is_not_the_best_choice():
    lines = f"{DEAL}; 0 discard AC 2C; 1 discard QD KC; * starter 2H"
    state, rng = ScriptedGame(lines, counting="manual").state, Random(0)
    while not state.legal(seat := state.to_act[0])[0].startswith("claim"):
        state, _ = state.apply(seat, rng.choice(state.legal(seat)))
    too_high = graded(state, "claim 29")
    assert (too_high.mark, str(too_high.reason)) == ("good", "The right answer was 7.")
    assert graded(state, "claim 7").mark == "best"


def test_the_joker_is_spent_too_soon_only_if_it_could_have_waited():
    def reason(later):
        first = "0 roll; * dice 1 1 1 1 1 joker 5; 0 keep 1"
        return str(graded(top3_state(f"{first}; {later}", 1, "joker=true"), "keep joker").reason)

    assert "too soon" in reason("* dice 2 2 2 2")
    last_die = "* dice 2 2 2 2; 0 keep 2; * dice 3 3 3; 0 keep 3; * dice 4 4; 0 keep 4; * dice 6"
    assert reason(last_die) == "Scores 1.0 less on average."


def test_the_command_says_what_was_decided_and_when_there_is_nothing_to_review(
    tmp_path, capsys, monkeypatch
):
    def review(text):
        (tmp_path / "game.txt").write_text("game: cribbage\n" + "player: Bot (club)\n" * 2 + text)
        assert main(["review", str(tmp_path / "game.txt")]) == 0
        return capsys.readouterr().out

    monkeypatch.setenv("COLUMNS", "200")
    output = review(f"options: dealer=0 start=117,82\n{DEAL}\n1 discard 5H JS")
    for phrase in "as good as decided", "Blunder", "10.7", "Russet the Fox 1", "Russet the Fox 2":
        assert phrase in output
    assert "nothing to review" in review(f"options: dealer=0\nresigned: 0\n{DEAL}")
