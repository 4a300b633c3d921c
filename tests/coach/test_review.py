"""Reviews of whole games: grades, luck and skill."""

from dataclasses import replace
from functools import cache, partial
from itertools import product
from random import Random
from statistics import fmean, stdev

import pytest

from pegboard.coach.grades import grade
from pegboard.coach.review import LuckAndSkill, Review, review
from pegboard.cribbage.cards import DECK
from pegboard.fairness import SeededLuck
from pegboard.games import GAMES
from pegboard.record import read_records
from tests.support.cribbage import ScriptedGame
from tests.support.games import Setup, record_of, steps

FORMS = [
    ("cribbage", 2, {"target": 61}),
    ("cribbage", 2, {"target": 31, "cards": 5}),
    ("cribbage", 2, {"target": 41, "cards": 7}),
    ("cribbage", 2, {"target": 31, "lowball": True}),
    ("cribbage", 2, {"target": 31, "counting": "muggins"}),
    ("cribbage", 3, {"target": 31, "counting": "manual"}),
    ("cribbage", 4, {"target": 31}),
    ("top3", 1, {"attempts": 3, "joker": True}),
    ("top3", 2, {"attempts": 3}),
    ("top3", 3, {"target": 15, "joker": True}),
]


def played_record(name, seats, options, level, seed):
    setup = Setup(name, seats, options)
    return record_of(setup, steps(setup, seed, [level]))


@pytest.mark.parametrize(("name", "seats", "options"), FORMS, ids=str)
def test_every_form_is_reviewed_from_the_start_to_the_result(name, seats, options):
    reviewed = review(played_record(name, seats, options, "random", seed=1))
    assert any(graded.reason for _, graded in reviewed.grades)
    assert all(graded.loss >= 0 and "{" not in str(graded.reason) for _, graded in reviewed.grades)
    if seats > 1:
        last = reviewed.steps[-1].outlook
        assert tuple(side for side, chance in enumerate(last) if chance) == reviewed.winners
        assert all(-1e-6 <= c <= 1 + 1e-6 for step in reviewed.steps for c in step.outlook)
    solved = (seats <= 2 and options.keys() <= {"target", "attempts", "joker"}) or options.get(
        "cards"
    ) == 5
    assert reviewed.to_json()["exact"] == solved


@pytest.mark.slow
@pytest.mark.parametrize(("name", "games"), [("cribbage", 2), ("top3", 40)])
def test_master_loses_almost_nothing_and_the_other_levels_fall_in_order(name, games):
    lost, rng = dict.fromkeys(("master", "club", "casual", "beginner", "random"), 0), Random(1)
    for seed in range(games):
        for state, seat, *_ in steps(Setup(name, 2, {}), seed, ["greedy"]):
            if seat is not None and len(legal := state.legal(seat)) > 1:
                graded = cache(partial(grade, name, state.view(seat), legal))
                for level in lost:
                    lost[level] += graded(
                        GAMES[name].choose(level, state.view(seat), legal, rng)
                    ).loss
    assert list(lost.values()) == sorted(lost.values())
    assert lost["master"] < lost["random"] / 100


def test_forced_moves_are_not_graded():
    [record] = read_records(
        "game: top3\nplayer: Ann\n\n0 roll\n* dice 1 3 3 4 6\n0 keep 1\n* dice 2 5 5 6\n0 keep 6"
    )
    [(_, graded)] = review(record).grades
    assert (graded.chosen.action, graded.best.action, graded.mark) == (
        "keep 6",
        "keep 2",
        "blunder",
    )


def test_changing_cards_that_a_player_could_not_see_changes_no_grade_of_theirs():
    def grades_of_pone(dealers_discards):
        [record] = read_records(
            f"""game: cribbage
            player: Ann
            player: Bo
            options: dealer=0
            * deal 4H 6C 9S KC {dealers_discards} / 2S 3H 7D 8C 8S QH
            0 discard {dealers_discards}
            1 discard 8C 8S
            * starter 7S
            1 play QH
            0 play 9S
            1 play 2S
            0 play 6C"""
        )
        return [graded for seat, graded in review(record).grades if seat == 1]

    assert len(grades_of_pone("5D 5S")) == 3
    assert grades_of_pone("5D 5S") == grades_of_pone("AD KS")


def test_the_reason_names_the_trade_in_the_engines_figures():
    state = ScriptedGame("* deal AC 2C 3D 9D TS KS / 5H 5D 2S 8S 8D QH").state
    graded = grade("cribbage", state.view(1), state.legal(1), "discard 5h 5d")
    chosen, best = graded.chosen.figures, graded.best.figures
    assert f"ives their crib {chosen['crib'] - best['crib']:.1f} more." in str(graded.reason)
    assert f"{chosen['crib'] - best['crib']:.1f}".replace(".", ",") in graded.reason.translate("nl")


def test_a_player_who_lost_without_a_mistake_was_unlucky():
    reviews = (
        review(played_record("top3", 2, {"attempts": 2}, "random", seed)) for seed in range(99)
    )
    upset = next(
        each for each in reviews if each.winners == (1,) and not each.luck_and_skill(0).lost
    )
    assert upset.luck_and_skill(0).luck < 0 < upset.luck_and_skill(1).luck


def test_an_unfinished_record_is_reviewed_as_far_as_it_goes():
    record = played_record("cribbage", 2, {"target": 31}, "greedy", seed=2)
    part = review(replace(record, lines=record.lines[:7]))
    assert (part.over, part.steps) == (False, review(record).steps[:7])


def luck_of(name, state, action):
    return GAMES[name].luck(state, state.apply(None, action)[0])


def test_the_luck_of_the_starter_is_exactly_zero_over_all_starters():
    deal = "* deal 5H 6D 7C JS QD KC / AH 2D 3C 9S 9D TC; 0 discard QD KC; 1 discard AH 2D"
    state = ScriptedGame(deal, start=[100, 104]).state
    lucks = [luck_of("cribbage", state, f"starter {card}")[0] for card in DECK if card not in deal]
    assert fmean(lucks) == pytest.approx(0, abs=1e-9)
    assert max(lucks) > 0.02


@pytest.mark.parametrize("seats", [1, 2])
def test_the_luck_of_a_roll_is_exactly_zero_over_all_rolls(seats):
    game = GAMES["top3"]
    state = game.start(game.read_options({"first": 0, "attempts": 2}, seats), seats)
    for action in ("roll", "dice 1 3 3 4 6", "keep 1", "dice 2 5 5 6", "keep 2"):
        state, _ = state.apply(None if "dice" in action else 0, action)
    rolls = ("dice " + " ".join(faces) for faces in product("123456", repeat=3))
    lucks = [luck_of("top3", state, roll)[0] for roll in rolls]
    assert fmean(lucks) == pytest.approx(0, abs=1e-6)
    assert max(lucks) > 0.02


@pytest.mark.slow
@pytest.mark.parametrize(("seats", "options"), [(2, {"dealer": 1}), (3, {"dealer": 2}), (2, {})])
def test_the_luck_of_deals_and_cuts_averages_zero(seats, options):
    game = GAMES["cribbage"]
    state = game.start(game.read_options(options | {"target": 41}, seats), seats)
    draws = (state.draw(SeededLuck(str(seed))) for seed in range(300 if seats == 2 else 80))
    lucks = [luck_of("cribbage", state, draw)[0] for draw in draws]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5
    assert stdev(lucks) > 0.02


@pytest.mark.parametrize(
    "luck, lost, verdict",
    [
        (0.4, 0.1, "luck"),
        (0.1, 0.4, "play"),
        (-0.2, 0.7, "play"),
        (0.3, 0.2, "both"),
        (-0.1, 0, None),
    ],
)
def test_what_decided_a_game_is_what_gave_its_winner_most(monkeypatch, luck, lost, verdict):
    figures = [LuckAndSkill(luck, 0.1, 5), LuckAndSkill(-luck, 0.1 + lost, 5)]
    monkeypatch.setattr(Review, "luck_and_skill", lambda _, side: figures[side])
    won = Review(None, (0, 1), (121, 99), (0,), True, None, (), ())
    assert won.decided_by == verdict
    assert won._replace(ending=("resigned", 1)).decided_by is None


def test_a_best_choice_gains_its_lead_over_the_next():
    game = ScriptedGame("* deal 5H 5D JS QC 2C 9D / AC 2D 3H 4S 6C 7D", dealer=1)
    view, legal = game.state.view(0), game.state.legal(0)
    best, second, *_ = GAMES["cribbage"].advise(view, legal)
    assert grade("cribbage", view, legal, best.action).gain == best.win - second.win > 0
    assert grade("cribbage", view, legal, second.action).gain == 0
