"""Ablations of master: each changes one thing, to measure its effect."""

from dataclasses import dataclass

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.advice import advise_cards, advise_discards
from pegboard.cribbage.engine.levels import LEVELS, Level, act, card_of_rank, ranks_of
from pegboard.cribbage.engine.pegging import POINT_BONUS, evaluate_cards
from pegboard.cribbage.engine.safe_play import draw_rank, policy_chances


def discard_for_points(obs):
    return max(sorted(advise_discards(obs)), key=lambda choice: choice.points).action


def search_alone(view, legal, rng):
    """Plays the search's card, unbounded by the policy."""

    def card(obs, cards):
        (win, _, _), pegged, conceded = evaluate_cards(obs, with_skunks=False)
        return cards[(win + POINT_BONUS * (pegged - conceded))[ranks_of(cards)].argmax()]

    return act(LEVELS["master"]._replace(card=card), view, legal)


@dataclass(frozen=True)
class PolicyBot:
    """Pegs by a policy, whatever the score: the solved one, or else `policy`."""

    policy: object = None
    discard: object = None

    def __call__(self, view, legal, rng):
        def card(obs, cards):
            chances = policy_chances(self.policy or tables.policy(obs.form), obs)
            if chances.any():
                return card_of_rank(cards, draw_rank(chances, obs))
            return max(advise_cards(obs, cards), key=lambda each: each.points).action[-2:]

        return act(Level(self.discard or LEVELS["master"].discard, card), view, legal)


score_blind = PolicyBot(discard=discard_for_points)
