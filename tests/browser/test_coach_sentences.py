"""The sentences that pages put together, each against the figures that the server gave."""

import re

import pytest
from playwright.sync_api import expect

from pegboard.games import GAMES
from pegboard.record import Line, Record, write_record
from pegboard.tournaments.duplicate.analysis import play_as
from pegboard.tournaments.duplicate.deal_sets import DealSet
from tests.support.browser import click_button

SYMBOLS = str.maketrans({"C": "♣", "D": "♦", "H": "♥", "S": "♠", "T": "10"})
DECIDED_BY = {"luck": "Luck decided", "play": "The choices decided", "both": "together"}


def cards_in(text):
    return re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", text)


def printed(cards):
    return [card.translate(SYMBOLS) for card in cards]


@pytest.mark.parametrize(("level", "opponent"), [("random", "master"), ("master", "beginner")])
def test_a_reviews_opening_says_what_its_figures_do(visit, server, level, opponent):
    deals = DealSet.fresh("", GAMES["cribbage"], {"target": 45}, opponent, 0)
    lines = tuple(Line(*move) for move in play_as(deals, level)[0])
    record = Record("cribbage", ("Ann", "Bo"), deals.terms.options, lines)
    page = visit(f"{server.url}/review")
    page.fill("#record", write_record(record))
    with page.expect_response(re.compile(r"/api/reviews(\?|$)")) as answer:
        click_button(page, "Review it")
    review = answer.value.json()

    own = [each for each in review["decisions"] if each["seat"] == 0]
    sound = [each for each in own if each["mark"] in ("best", "good")]
    expect(page.locator(".went-well")).to_contain_text(f"in {len(sound)} of {len(own)} decisions")
    finest = max(sound, key=lambda each: each["gain"])
    praised = printed(finest["action"].split()[1:]) if finest["gain"] >= 0.0075 else []
    assert cards_in(page.inner_text(".went-well")) == praised

    slips = sorted((e for e in own if e not in sound), key=lambda e: (e["by_points"], -e["loss"]))
    shown = [cards_in(text) for text in page.locator("#worst-move .costly-move").all_inner_texts()]
    assert shown == [printed(each["action"].split()[1:]) for each in slips[: len(shown)]]
    assert bool(shown) == bool(slips) != ("Well played" in page.inner_text("#worst-move"))

    verdict = page.inner_text("#what-decided")
    assert [k for k, text in DECIDED_BY.items() if text in verdict] == [review["decided_by"]]
    lost = [side["lost"] for side in review["sides"]]
    better = lost.index(min(lost))
    assert max(lost) - min(lost) > 0.01
    assert f"The better play was by {review['players'][better]}" in verdict
    assert ("did not win" in verdict) == (better not in review["winners"])


@pytest.mark.parametrize(
    "position",
    ["mine=60&theirs=60", "mine=119&theirs=117", "mine=82&theirs=113&stakes=game-points"],
)
def test_the_discard_analyser_says_what_its_figures_do(visit, server, position):
    query = f"cards=5H 5D JS QC AC 9D&dealer=false&{position}"
    page = visit(f"{server.url}/discard?{query}")
    answer = page.request.get(f"{server.url}/api/cribbage/discards?{query}").json()
    best, richest = answer["choices"][0], max(answer["choices"], key=lambda each: each["points"])

    expect(page.locator("#board-position")).to_contain_text(answer["plan"])
    said = re.findall(r"([\d.]+)%", page.inner_text("#board-position"))
    chances = [best[key] for key in ("win", "skunk", "skunked")]
    figures = chances if any(chances[1:]) else chances[:1]
    assert [float(each) / 100 for each in said] == pytest.approx(figures, abs=0.00051)
    assert cards_in(page.inner_text("#verdict")) == printed(best["discard"])
    is_richer = richest["points"] > best["points"] + 0.05
    assert cards_in(page.text_content("#aside")) == printed(richest["discard"]) * is_richer
