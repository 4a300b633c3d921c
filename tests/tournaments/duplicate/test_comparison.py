"""The grades, partings, splits and rankings of games with the same deals."""

import json

import pytest

from pegboard.coach.review import review
from pegboard.games import GAMES
from pegboard.record import Line, Record
from pegboard.tables.table import GameOutcome
from pegboard.tournaments.duplicate import analysis, ranking
from pegboard.tournaments.duplicate.analysis import Figures
from pegboard.tournaments.duplicate.comparison import compare
from pegboard.tournaments.duplicate.deal_sets import DealSet
from pegboard.tournaments.duplicate.playthroughs import Playthrough
from pegboard.tournaments.duplicate.ranking import Score

SHORT = {"cribbage": {"target": 45}, "top3": {"attempts": 3, "joker": True}}


def deals_of(game, level="club", **options):
    return DealSet.fresh("test", GAMES[game], SHORT[game] | options, level, 0)


def compared(deals, *levels, field=()):
    games = [analysis.play_as(deals, level) for level in levels]
    return json.loads(compare(deals, [moves for moves, _ in games], field, "en")), games


@pytest.mark.parametrize("game", SHORT)
def test_the_chance_given_away_is_the_reviews(game):
    deals = deals_of(game)
    found = analysis.graded_as(deals, "random")
    lines = tuple(Line(*move) for move in found.moves)
    reviewed = review(
        Record(game=game, players=("A", "B"), options=deals.terms.options, lines=lines)
    )
    assert found.figures[:2] == pytest.approx(reviewed.luck_and_skill(0)[1:])
    marks = [graded.mark for seat, graded in reviewed.grades if seat == 0]
    assert found.figures.sound == marks.count("best") + marks.count("good") < len(marks)


@pytest.mark.parametrize("game", SHORT)
def test_each_rounds_points_add_up_to_the_score_and_the_first_parting_is_the_first_difference(game):
    seen, games = compared(deals_of(game), "master", "random")
    for column, (moves, outcome) in enumerate(games):
        rounds = [each["games"][column] for each in seen["rounds"] if each["games"][column]]
        assert [sum(each["points"][side] for each in rounds) for side in (0, 1)] == [
            *outcome.scores
        ]
        assert [(s["seat"], s["action"]) for each in rounds for s in each["steps"]] == moves

    first = next(pair for pair in zip(games[0][0], games[1][0], strict=False) if pair[0] != pair[1])
    parted = seen["rounds"][seen["first_parted"] - 1]
    steps = [each["steps"][at] for each, at in zip(parted["games"], parted["parted"], strict=True)]
    assert tuple((step["seat"], step["action"]) for step in steps) == first
    assert steps[0]["grade"]["best_win"] == pytest.approx(steps[1]["grade"]["best_win"], abs=0.01)


@pytest.mark.parametrize("game", SHORT)
def test_games_that_are_alike_never_part_even_where_both_bots_use_randomness(game):
    seen, games = compared(deals_of(game, "random"), "master", "master")
    assert games[0] == games[1]
    assert seen["first_parted"] is None


def test_the_field_is_split_by_its_discards_once_three_have_played_a_deal():
    field = [
        {"1": "discard 2C 3C", "2": "x"},
        {"1": "discard 4C 5C", "2": "y"},
        {"1": "discard 4C 5C"},
    ]
    seen, _ = compared(deals_of("cribbage"), "greedy", "greedy", field=field)
    assert [each["field"] for each in seen["rounds"][:2]] == [
        [{"action": "discard 4C 5C", "players": 2}, {"action": "discard 2C 3C", "players": 1}],
        [],
    ]


def test_leaving_never_improves_a_place():
    left = GameOutcome((10, 12), (1,), (0, 2), {"reason": "resigned", "seat": 0})
    lost, won = GameOutcome((20, 45), (1,), (0, 2), None), GameOutcome((45, 44), (0,), (2, 0), None)
    outcomes = {"left": left, "lost": lost, "won": won, "won too": won}
    scores = {name: Score.of(0, each) for name, each in outcomes.items()}
    assert ranking.by_result(scores) == {"won": 1, "won too": 1, "lost": 3, "left": 4}

    def game(outcome, loss):
        return Playthrough("", "", None, None, None, True, None, outcome, Figures(loss, 1, 1))

    games = {
        "quitter": [game(won, 0.0), game(left, 0.0)],
        "lucky": [game(won, 0.2), game(won, 0.1)],
        "careful": [game(lost, 0.01), game(lost, 0.02)],
        "absent": [],
    }
    assert [*ranking.by_play(games)] == ["careful", "lucky", "quitter"]
