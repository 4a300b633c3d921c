"""Reviews of records that have "?" for unseen cards, or that stop at a player's turn."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from pegboard.coach.review import review
from pegboard.coach.stand_ins import fill_unseen
from pegboard.cribbage import DECK
from pegboard.game import PegboardError
from pegboard.record import read_records, replay, write_record
from tests.support import games
from tests.support.games import Setup, steps

HEAD = "game: cribbage\nplayer: Ann\nplayer: Bo\noptions: dealer=0\n\n"
DEAL = "* deal 4H 5D 6C 9S JD KC / {}\n0 discard 5D JD\n1 discard {}\n* starter 7S\n"
PLAY = "1 play 8S\n0 play 9S\n1 play 7D\n"


def reviewed(text):
    return review(*read_records(text))


def grades_of(result, seat):
    return [(each.chosen.action, each.loss) for by, each in result.grades if by == seat]


def random_game(seed, seats=2, **options):
    setup = Setup("cribbage", seats, {"dealer": 0, **options})
    return games.record_of(setup, steps(setup, seed, ("random",)))


def hiding(record, *verbs):
    """The record's text, without what the other seats were dealt or discarded."""
    text = write_record(record)
    if "deal" in verbs:
        text = re.sub(r"(?<=/ )[^/\n]+", "? ", text)
    return re.sub(r"(?m)^([1-3] discard) .*", r"\1 ? ?", text) if "discard" in verbs else text


@pytest.mark.parametrize("hand", ["?", "? ? ? ? ? ?", "?? ?? ?? ?? ?? ??", "8S, 7D, ?, ?, ?, ?"])
def test_my_decisions_are_graded_as_if_every_card_were_known(hand):
    whole = reviewed(HEAD + DEAL.format("2S 3H 7D 8C 8S QH", "2S 3H") + PLAY)
    partial = reviewed(HEAD + DEAL.format(hand, "? ?") + PLAY)
    assert len(grades_of(partial, 0)) == 2
    assert grades_of(partial, 0) == grades_of(whole, 0)
    assert not grades_of(partial, 1) and grades_of(whole, 1)
    assert partial.advice == whole.advice
    assert {each.action for each in partial.advice[0].choices} == {"play 4H", "play 6C"}
    assert (partial.has_stand_ins, partial.luck_and_skill(0).luck) == (True, 0)


def test_a_hand_that_is_revealed_by_its_plays_and_discards_needs_no_guess():
    record = random_game(1, target=61)
    record = replace(record, lines=record.lines[:24])
    whole, partial = review(record), reviewed(hiding(record, "deal"))
    assert not partial.has_stand_ins
    assert (partial.scores, partial.grades) == (whole.scores, whole.grades)


@pytest.mark.parametrize("seats, cards", [(2, 5), (2, 6), (2, 7), (3, 6), (4, 6)])
def test_a_whole_game_is_reviewed_without_the_cribs(seats, cards):
    record = random_game(seats + cards, seats, cards=cards, target=40)
    partial = reviewed(hiding(record, "deal", "discard"))
    first_deal = grades_of(review(replace(record, lines=record.lines[:8])), 0)
    assert grades_of(partial, 0)[: len(first_deal)] == first_deal
    assert {seat for seat, _ in partial.grades} == {0}
    assert partial.has_stand_ins and partial.decided_by is None


def test_a_claimed_crib_keeps_the_scores_true():
    deal = DEAL.format("?", "?") + PLAY + "0 play 6C\n1 play 8C\n0 play KC\n1 play QH\n0 play 4H\n"
    head = HEAD.replace("dealer=0", "dealer=0 counting=manual")
    low, high = (reviewed(f"{head}{deal}1 claim 0\n0 claim 0\n0 claim {n}\n") for n in (2, 9))
    assert high.scores[0] - low.scores[0] == 7


@pytest.mark.parametrize(
    "lines, cause",
    [
        (DEAL.format("?", "? ?") + "1 play 4H", "4H is there twice"),
        (DEAL.format("?", "? ?") + "0 play 4H", "Line 10"),
        (DEAL.format("?", "? ?") + "1 play ?", "Line 10"),
        (DEAL.format("?", "? ?") + "1 ploy 8S", "Line 10"),
        ("* deal 4H 5D / ?", "2 hands of 6 cards"),
    ],
)
def test_what_is_impossible_is_still_refused(lines, cause):
    with pytest.raises(PegboardError, match=cause):
        reviewed(HEAD + lines)


def test_only_a_review_takes_unseen_cards():
    with pytest.raises(PegboardError, match=r"Line 6: .* can only be reviewed"):
        replay(*read_records(HEAD + DEAL.format("?", "? ?")))


def test_a_jumbled_record_is_replayed_or_refused_and_never_breaks_the_guessing():
    rng, replayed = Random(0), 0
    lines = (DEAL.format("?", "? ?") + PLAY).splitlines()
    for _ in range(300):
        jumbled = [*lines]
        for _ in range(rng.randrange(3)):
            cards = " ".join(rng.sample([*DECK, *"?" * 20], rng.choice([1, 2, 6, 60])))
            start = rng.choice(
                ["* deal", "* deal ? /", "0 discard", "1 discard", "* starter", "1 play"]
            )
            at = rng.randrange(len(jumbled))
            jumbled[at : at + rng.randrange(2)] = [f"{start} {cards}"]
        with suppress(PegboardError):
            replay(fill_unseen(*read_records(HEAD + "\n".join(jumbled))).record)
            replayed += 1
    assert 50 < replayed < 200


def test_a_header_called_stakes_is_a_note_as_it_was_before_the_option():
    [record] = read_records(HEAD.replace("dealer=0", "stakes=game-points\nStakes: a pint"))
    assert (record.options["stakes"], record.header("stakes")) == ("game-points", "a pint")
