"""The engine's advice in positions whose answer any good player knows."""

from random import Random

import pytest

from pegboard.cribbage import DECK
from pegboard.cribbage.engine import advise, analyse_discards, choose, winning_chances
from pegboard.cribbage.options import read_options
from pegboard.fairness import SeededLuck
from pegboard.game import InvalidError
from tests.support.cribbage import ScriptedGame, at_first_lead

FORMS = [
    (2, {}),
    (2, {"cards": 5, "counting": "muggins"}),
    (2, {"cards": 7}),
    (2, {"lowball": True}),
    (2, {"counting": "muggins"}),
    (3, {"counting": "manual"}),
    (3, {"lowball": True}),
    (4, {}),
]


def view_and_legal(game):
    seat = game.state.to_act[0]
    return game.state.view(seat), game.state.legal(seat)


def chances(scores, dealer, seats=2, **options):
    return winning_chances(read_options(options, seats), seats, scores, dealer)


def test_the_winning_chances_are_those_that_strong_players_know():
    assert chances([0, 0], dealer=0)[0] == pytest.approx(0.56, abs=0.01)
    assert chances([115, 115], dealer=0)[1] > 0.5
    assert chances([120, 120], dealer=0)[0] > 0.5
    assert chances([0, 0], dealer=0, target=500)[0] == pytest.approx(0.53, abs=0.01)


@pytest.mark.parametrize(("seats", "options"), FORMS)
def test_points_help_except_in_lowball_and_the_chances_add_up(seats, options):
    sides, lowball = 3 if seats == 3 else 2, options.get("lowball", False)
    mine = []
    for score in (0, 20, 40, 55):
        each = chances([score, 30, 30][:sides], 1, seats, **options)
        assert sum(each) == pytest.approx(sides - 1 if lowball else 1, abs=1e-4)
        mine.append(each[0])
    assert mine == sorted(set(mine), reverse=lowball)


def test_the_discard_depends_on_whose_crib_it_is():
    cards = ["5H", "5D", "7C", "8S", "8D", "9C"]
    assert analyse_discards(cards, dealer=True)[0].discard == ("5D", "5H")
    cards = ["5H", "KD", "7C", "8S", "8D", "AC"]
    assert "5H" in analyse_discards(cards, dealer=True)[0].discard
    fives = [each for each in analyse_discards(cards, dealer=False) if each.discard == ("5H", "KD")]
    assert fives[0].crib > 6


def test_it_holds_pegging_cards_at_118():
    cards = ["AH", "3D", "4C", "TS", "JD", "QC"]
    early = analyse_discards(cards, dealer=True)[0]
    late = analyse_discards(cards, dealer=True, scores=(118, 118))[0]
    assert late.pegging > early.pegging
    assert {"AH", "3D", "4C"} <= set(late.keep)


def test_far_behind_it_gives_up_points_for_a_chance_of_a_big_hand():
    def big(choice):
        return sum(chance for total, chance in choice.spread.items() if total >= 10)

    rng, gambles = Random(1), []
    for _ in range(60):
        choices = analyse_discards(rng.sample(DECK, 6), dealer=False, scores=(103, 113))
        steady = max(choices, key=lambda choice: choice.points)
        if steady is not choices[0]:
            gambles.append(big(choices[0]) - big(steady))
    assert len(gambles) > 10
    assert sum(gambles) > 0


def test_master_does_not_lead_a_five_but_a_beginner_does():
    view, legal = view_and_legal(at_first_lead("TC TD JH 6S", "5H 4D 9S KS", "AC"))
    assert advise(view, legal)[-1].action == "play 5H"
    assert choose("beginner", view, legal, Random(0)) == "play 5H"
    assert choose("casual", view, legal, Random(0)) != "play 5H"


def test_pegging_out_is_a_certain_win():
    game = at_first_lead("7C 3D JH KS", "8H 4D 9S QS", "AC", start=[119, 120]).then("1 play 8H")
    best, *others = advise(*view_and_legal(game))
    assert (best.action, best.win, best.figures["now"]) == ("play 7C", 1, 2)
    assert all(other.win < 0.9 for other in others)


def test_it_declines_a_pair_that_could_lose_a_game_already_won():
    lines = "1 play 4D; 0 play 9C"
    cards = "9C 3D JH KS", "4D 9S QS QH", "QC"
    safe = advise(*view_and_legal(at_first_lead(*cards, start=[114, 116]).then(lines)))
    assert safe[0].action != "play 9S"


def test_lowball_refuses_points():
    game = at_first_lead("7C 3D JH KS", "8H 4D 9S QS", "AC", lowball=True).then("1 play 8H")
    assert advise(*view_and_legal(game))[-1].action == "play 7C"


def test_a_wrong_claim_costs_what_the_rules_say():
    game = at_first_lead("7C 3D JH KS", "8H 4D 9S QS", "AC", counting="muggins")
    game.then("1 play 8H; 1 claim 0; 0 muggins 0; 0 play 7C")
    claims = {each.action: each for each in advise(*view_and_legal(game))}
    assert next(iter(claims)) == "claim 2"
    assert [claims[f"claim {n}"].points for n in (0, 2, 5)] == [-2, 2, -1]
    assert claims["claim 0"].win < claims["claim 5"].win < claims["claim 2"].win
    best, second, *_ = advise(*view_and_legal(game.then("0 claim 0")))
    assert (best.action, best.points, second.points) == ("muggins 2", 2, 0)


@pytest.mark.parametrize(("seats", "options"), FORMS)
def test_every_choice_is_evaluated_and_master_takes_the_best(seats, options):
    state, rng = ScriptedGame(seats=seats, target=31, **options).state, Random(0)
    while not state.over:
        if not state.to_act:
            state, _ = state.apply(None, state.draw(SeededLuck("worth")))
            continue
        seat = state.to_act[0]
        view, legal = state.view(seat), state.legal(seat)
        choices = advise(view, legal)
        assert sorted(each.action for each in choices) == sorted(legal)
        wins = [round(each.win, 3) for each in choices]
        assert wins == sorted(wins, reverse=True) and 0 <= wins[-1] <= wins[0] <= 1
        assert choices[0].exact == (
            not view["claim"] and (seats, options) in (*FORMS[:2], FORMS[4])
        )
        masters = choose("master", view, legal, rng)
        # Master keeps to its policy unless another card is better by a seventh of a point.
        assert next(c.win for c in choices if c.action == masters) > choices[0].win - 0.006
        level = rng.choice(["beginner", "casual", "club"])
        state, _ = state.apply(seat, choose(level, view, legal, rng))


@pytest.mark.parametrize(
    ("cards", "scores"),
    [
        (DECK[:4], (0, 0)),
        (DECK[:8], (0, 0)),
        (DECK[:5], (61, 0)),
        (DECK[:3] * 2, (0, 0)),
        (DECK[:6], (121, 0)),
    ],
)
def test_an_impossible_hand_or_score_is_refused(cards, scores):
    with pytest.raises(InvalidError):
        analyse_discards(cards, dealer=True, scores=scores)
