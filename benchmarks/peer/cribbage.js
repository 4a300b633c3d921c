// A small cribbage for boardgame.io: deal, discard, play and show to 121, with hidden hands.
// It leaves out the cut, flushes, nobs and events, so the peer has less to do than Pegboard.

const RANKS = "A23456789TJQK";
const DECK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const INVALID_MOVE = "INVALID_MOVE";

const rank = (card) => RANKS.indexOf(card[0]) + 1;
const total = (cards) => cards.reduce((sum, card) => sum + Math.min(rank(card), 10), 0);
const playable = (G, seat) => G.hands[seat].filter((card) => total([...G.pile, card]) <= 31);

function isRun(cards) {
  const ranks = cards.map(rank).sort((a, b) => a - b);
  return ranks.length >= 3 && ranks.every((value, at) => value === ranks[0] + at);
}

function pegged(pile) {
  const tails = pile.map((_, at) => pile.slice(at));
  const alike = tails.find((tail) => tail.every((card) => rank(card) === rank(tail[0]))).length;
  const run = tails.find(isRun)?.length ?? 0;
  return ([15, 31].includes(total(pile)) ? 2 : 0) + alike * (alike - 1) + run;
}

function counted(cards) {
  const subsets = [[]];
  for (const card of cards) subsets.push(...subsets.map((some) => [...some, card]));
  const fifteens = subsets.filter((some) => total(some) === 15);
  const pairs = subsets.filter((some) => some.length === 2 && rank(some[0]) === rank(some[1]));
  const runs = subsets.filter(isRun).map((run) => run.length);
  const longest = Math.max(0, ...runs);
  return 2 * (fifteens.length + pairs.length) + longest * runs.filter((n) => n === longest).length;
}

function deal(random, dealer, scores) {
  const deck = random.Shuffle(DECK);
  const hands = [deck.slice(0, 6), deck.slice(6, 12)];
  return {
    dealer,
    scores,
    hands,
    starter: deck[12],
    kept: [],
    crib: [],
    pile: [],
    next: 1 - dealer,
  };
}

function discard({ G, playerID }, ...cards) {
  const seat = Number(playerID);
  const kept = G.hands[seat].filter((card) => !cards.includes(card));
  if (G.crib.length === 4 || kept.length !== 4) return INVALID_MOVE;
  G.hands[seat] = kept;
  G.kept.push(kept);
  G.crib.push(...cards);
  G.next = 1 - seat;
}

function play({ G, playerID, random }, card) {
  const seat = Number(playerID);
  if (G.crib.length < 4 || !playable(G, seat).includes(card)) return INVALID_MOVE;
  G.hands[seat] = G.hands[seat].filter((held) => held !== card);
  G.pile.push(card);
  G.scores[seat] += pegged([...G.pile]);
  const nextToPlay = () => [1 - seat, seat].find((other) => playable(G, other).length);
  if (nextToPlay() === undefined) {
    if (total(G.pile) < 31) G.scores[seat] += 1;
    G.pile = [];
  }
  G.next = nextToPlay();
  if (G.next !== undefined) return;
  const [pone, dealer, crib] = [...G.kept, G.crib].map((hand) => counted([...hand, G.starter]));
  G.scores[1 - G.dealer] += pone;
  G.scores[G.dealer] += dealer + crib;
  Object.assign(G, deal(random, 1 - G.dealer, [...G.scores]));
}

function legal(G, seat) {
  if (G.next !== seat) return [];
  if (G.crib.length === 4) return playable(G, seat).map((card) => ["play", card]);
  const hand = G.hands[seat];
  return hand.flatMap((card, at) => hand.slice(at + 1).map((other) => ["discard", card, other]));
}

export const cribbage = {
  name: "cribbage",
  disableUndo: true,
  setup: ({ random }) => deal(random, 0, [0, 0]),
  moves: { discard: { move: discard, redact: true }, play },
  turn: { maxMoves: 1, order: { first: ({ G }) => G.next, next: ({ G }) => G.next } },
  endIf: ({ G }) => G.scores.some((score) => score >= 121) || undefined,
  playerView: ({ G, playerID }) => ({
    scores: G.scores,
    dealer: G.dealer,
    pile: G.pile,
    starter: G.crib.length === 4 ? G.starter : null,
    hand: G.hands[playerID],
    legal: legal(G, Number(playerID)),
  }),
};
