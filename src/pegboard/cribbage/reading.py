"""The one reader of cards as people type them, for commands, pages and records."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import groupby
from typing import Final, NamedTuple

from pegboard.cribbage.cards import DECK, RANKS, SUITS, VALUE, Card, Cards
from pegboard.cribbage.scoring import MAX_COUNT
from pegboard.cribbage.spelling import is_separator, letters_of, likely_meaning, without_decoration
from pegboard.game import InvalidError

MAX_LENGTH: Final = 1000
"""Characters in one list of cards."""

_PLAIN = {spelling: card for card in DECK for spelling in (card, card.lower())}
_RANK_FIRST = re.compile(f"(?:[{RANKS}][{SUITS}])+")
_SUIT_FIRST = re.compile(f"(?:[{SUITS}][{RANKS}])+")
_RANKS_ALONE = re.compile(f"[{RANKS}]+")
_BRACKETED = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_STARTER_MARK = re.compile(r"[|\[\](){}]")


class Hand(NamedTuple):
    """A hand and its starter."""

    cards: Cards
    starter: Card

    @property
    def has_suits(self) -> bool:
        """False where ranks alone were given, so that a flush or nobs cannot be seen."""
        return self.starter not in RANKS


class _Word(NamedTuple):
    typed: str
    letters: str
    cards: Cards
    """Empty unless the word is whole cards by itself."""


def read_cards(text: str, *, ranks_alone: bool = False) -> Cards:
    """Different cards, in the order typed. With `ranks_alone`, all may come without suits.

    >>> read_cards("10♥, c9, ace of spades")
    ('TH', '9C', 'AS')
    >>> read_cards("5H 1OH")
    Traceback (most recent call last):
    pegboard.game.InvalidError: "1OH" is not a card. Did you mean 10H?
    """
    cards = spell_out(text, ranks_alone=ranks_alone)
    if len(set(cards)) < len(cards):
        card, times = Counter(cards).most_common(1)[0]
        if card not in RANKS:
            raise InvalidError("{card} is there twice.", card=card)
        if times > len(SUITS):
            raise InvalidError("A deck has only four cards of the rank {rank}.", rank=card)
    return cards


def read_hand(text: str) -> Hand:
    """Three to five cards and a starter, which comes last unless brackets or a bar mark it.

    >>> read_hand("[5C] 5h 5d 5s jc")
    Hand(cards=('5H', '5D', '5S', 'JC'), starter='5C')
    """
    cards = read_cards(text, ranks_alone=True)
    if len(cards) < 4:
        raise InvalidError(
            "Too few cards: {n}. Give a hand of three to five, and then the starter.", n=len(cards)
        )
    if len(cards) > 6:
        raise InvalidError(
            "Too many cards: {n}. Give a hand of three to five, and then the starter.", n=len(cards)
        )
    at = _starter_place(unicodedata.normalize("NFKC", text), len(cards))
    return Hand(cards[:at] + cards[at + 1 :], cards[at])


def read_pile(text: str) -> Cards:
    """The cards of one count, in the order played.

    >>> read_pile("K Q J 2")
    Traceback (most recent call last):
    pegboard.game.InvalidError: 2 would take the count to 32, past 31.
    """
    pile = read_cards(text, ranks_alone=True)
    if not pile:
        raise InvalidError("No cards were given.")
    count = 0
    for card in pile:
        count += VALUE[card]
        if count > MAX_COUNT:
            raise InvalidError(
                "{card} would take the count to {count}, past 31.", card=card, count=count
            )
    return pile


def spell_out(text: str, *, ranks_alone: bool = False) -> Cards:
    """The cards that a text names, repeated or not."""
    if len(text) > MAX_LENGTH:
        raise InvalidError("That is too long for a list of cards: over {n} letters.", n=MAX_LENGTH)
    try:
        return tuple(map(_PLAIN.__getitem__, text.split()))
    except KeyError:
        cards = _cards_in(text)
    bare = [card for card in cards if card in RANKS]
    if bare and not (ranks_alone and len(bare) == len(cards)):
        raise InvalidError('"{rank}" needs a suit, as in {rank}H.', rank=bare[0].replace("T", "10"))
    return cards


def _cards_in(text: str) -> Cards:
    words = [word for piece in text.split() for word in _words_in(piece)]
    if all(word.cards for word in words):
        return tuple([card for word in words for card in word.cards])
    cards: list[Card] = []
    for whole, neighbours in groupby(words, lambda word: bool(word.cards)):
        if whole:
            cards += [card for word in neighbours for card in word.cards]
        else:
            cards += _join(list(neighbours))
    return tuple(cards)


@lru_cache(maxsize=1024)
def _words_in(piece: str) -> tuple[_Word, ...]:
    spaced = "".join(" " if is_separator(c) else c for c in without_decoration(piece))
    return tuple(word for word in map(_read_word, spaced.split()) if word.letters)


def _read_word(typed: str) -> _Word:
    letters = letters_of(typed)
    if letters is None:
        raise _not_a_card(typed)
    cards = _pair_up(letters)
    # "At" spells two ranks, but only capitals and figures are run together on purpose.
    a_word = typed.isalpha() and typed.istitle()
    if not cards and len(letters) > 1 and (a_word or not _RANKS_ALONE.fullmatch(letters)):
        raise _not_a_card(typed)
    return _Word(typed, letters, cards)


def _pair_up(letters: str) -> Cards:
    if _RANK_FIRST.fullmatch(letters):
        return tuple(map(str.__add__, letters[::2], letters[1::2]))
    if _SUIT_FIRST.fullmatch(letters):
        return tuple(map(str.__add__, letters[1::2], letters[::2]))
    return ()


def _join(words: list[_Word]) -> Cards:
    """Cards from ranks and suits that were typed apart, as in "five of hearts"."""
    letters = "".join(word.letters for word in words)
    if _RANKS_ALONE.fullmatch(letters):
        return tuple(letters)
    if cards := _pair_up(letters):
        return cards
    if len(words) == 1:
        raise _not_a_card(words[0].typed)
    raise InvalidError(
        'It is not clear which suit goes with which rank in "{text}".',
        text=_excerpt(" ".join(word.typed for word in words)),
    )


def _starter_place(text: str, cards: int) -> int:
    if not _STARTER_MARK.search(text):
        return cards - 1
    sizes = [size for group in _STARTER_MARK.split(text) if (size := len(_cards_in(group)))]
    marked = [group for group in _BRACKETED.finditer(text) if len(_cards_in(group[1])) == 1]
    if len(marked) == 1:
        place = len(_cards_in(text[: marked[0].start()]))
    elif sizes == [1, cards - 1]:
        place = 0
    elif sizes in ([cards], [cards - 1, 1], [1] * cards):
        place = cards - 1
    else:
        place = cards
    if place >= cards or sum(sizes) != cards:
        raise InvalidError("It is not clear which card is the starter. Put it last.")
    return place


def _not_a_card(typed: str) -> InvalidError:
    word = _excerpt(typed)
    if meaning := likely_meaning(word):
        return InvalidError('"{word}" is not a card. Did you mean {card}?', word=word, card=meaning)
    return InvalidError('"{word}" is not a card. Write a rank and a suit, as in 5H.', word=word)


def _excerpt(text: str) -> str:
    return "".join(c if c.isprintable() else "\ufffd" for c in text[:40])
