// Hearts. Each hand is in mine[seat], so no view, list of moves or bot can see another's.

const SEATS = [0, 1, 2, 3];
/** Each round passes so many seats to the left, and every fourth does not pass. */
const PASSES = [1, 3, 2, 0];
const WAYS = ["", "left", "across", "right"];

/** @typedef {ReturnType<typeof newRound> & {scores: number[], target: number}} State */

/** @param {number} round from 0 */
function newRound(round) {
  const hands = deal(shuffle(deck()), 4);
  const pass = PASSES[round % 4];
  return {
    round, pass,
    mine: hands.map((held) => ({ held, passed: /** @type {string[]} */ ([]) })),
    turn: pass ? -1 : hands.findIndex((held) => held.includes("2C")), // nobody's, until all have passed
    trick: ["", "", "", ""], // by seat; a full one stays in sight until the next is led
    led: "", tricks: 0, broken: false, taken: [0, 0, 0, 0],
  };
}

/** @param {string} card */
const points = (card) => (card === "QS" ? 13 : suit(card) === "H" ? 1 : 0);
/** @param {number} [n] */
const inPoints = (n) => (n === 1 ? "1 point" : `${n} points`);

/** Returns the cards of a hand that may be played. @param {State} s @param {string[]} held */
function playable(s, held) {
  if (held.includes("2C")) return ["2C"];
  const following = held.filter((card) => suit(card) === s.led);
  if (following.length > 0) return following;
  const allowed = held.filter((card) => (s.led ? s.tricks > 0 || !points(card) : s.broken || suit(card) !== "H"));
  return allowed.length > 0 ? allowed : held;
}

/** Hands over the passed cards, once everyone has chosen three. @param {State} s */
function finishPassing(s) {
  if (s.mine.some(({ passed }) => passed.length < 3)) return;
  for (const seat of SEATS) {
    const to = (seat + s.pass) % 4;
    s.mine[to].held.push(...s.mine[seat].passed);
    tell(to, name(seat), " passes you ", face(s.mine[seat].passed), ".");
  }
  s.turn = s.mine.findIndex(({ held }) => held.includes("2C"));
}

/** @param {State} s */
function finishTrick(s) {
  const best = s.trick.filter((card) => suit(card) === s.led).sort((a, b) => rank(b) - rank(a))[0];
  const cost = s.trick.reduce((sum, card) => sum + points(card), 0);
  s.turn = s.trick.indexOf(best);
  s.taken[s.turn] += cost;
  s.led = "";
  s.tricks++;
  say(`${name(s.turn)} takes the trick${cost ? `, and ${inPoints(cost)}` : ""}.`);
  if (s.tricks === 13) finishRound(s);
}

/** @param {State} s */
function finishRound(s) {
  const shooter = s.taken.indexOf(26);
  if (shooter >= 0) say(color("green", `${name(shooter)} shoots the moon!`));
  s.scores = s.scores.map((score, seat) => score + (shooter < 0 ? s.taken[seat] : seat === shooter ? 0 : 26));
  s.taken = [0, 0, 0, 0];
  say(`Scores: ${SEATS.map((seat) => `${name(seat)} ${s.scores[seat]}`).join(", ")}.`);
  if (Math.max(...s.scores) < s.target) Object.assign(s, newRound(s.round + 1));
}

game({
  id: "hearts",
  title: "Hearts",
  blurb: "Dodge the hearts and the queen of spades, or take them all.",
  goal: "Take as few hearts as you can, and not the queen of spades.",
  rules: `Each round, first pass three cards: to the left, then right, then across, and then not at all.

    The two of clubs leads. Follow suit if you can. The highest card of the suit that was led takes the trick, and leads the next.
    No points may be thrown on the first trick, and hearts may not be led until one has been played, unless you have nothing else.

    Each heart costs 1 point, and the queen of spades 13. Take all 26 and you shoot the moon: everyone else gets 26 instead.
    Once someone reaches the target, the lowest score wins.`,
  seats: 4,
  seconds: 60,
  options: { points: { help: "Play up to", choices: ["50", "100", "25"] } },
  verbs: { "pass CARD": "Choose a card to pass, or all three", "play CARD": "Play a card, such as QS or 10H" },

  /** @returns {State} */
  setup: ({ options }) => ({ ...newRound(0), scores: [0, 0, 0, 0], target: Number(options.points) }),

  moves(s, seat) {
    const { held, passed } = s.mine[seat];
    if (s.turn < 0) return passed.length < 3 ? held.map((card) => `pass ${card}`) : [];
    return seat === s.turn ? playable(s, held).map((card) => `play ${card}`) : [];
  },

  play(s, seat, { verb, args: card }) {
    const mine = s.mine[seat];
    mine.held = mine.held.filter((other) => other !== card);
    if (verb === "pass") {
      mine.passed.push(card);
      return finishPassing(s);
    }
    if (!s.led) {
      s.trick = ["", "", "", ""];
      s.led = suit(card);
    }
    s.trick[seat] = card;
    s.broken ||= suit(card) === "H";
    s.turn = (seat + 1) % 4;
    say(name(seat), " plays ", face(card), ".");
    if (s.trick.every(Boolean)) finishTrick(s);
  },

  result: (s) => Math.max(...s.scores) >= s.target && win(SEATS.filter((seat) => s.scores[seat] === Math.min(...s.scores))),
  summary: (s, seat) => `with ${inPoints(s.scores[seat])}`,

  /** Passes and throws away what is dangerous, leads low, and ducks under the trick if it can. */
  bot(s, seat, moves) {
    const danger = (/** @type {string} */ move) => rank(move.slice(5)) + points(move.slice(5));
    const worstFirst = moves.toSorted((a, b) => danger(b) - danger(a));
    if (s.turn < 0 || (s.led && suit(moves[0].slice(5)) !== s.led)) return worstFirst[0];
    const toBeat = Math.max(0, ...s.trick.filter((card) => card && suit(card) === s.led).map(rank));
    return worstFirst.find((move) => rank(move.slice(5)) < toBeat) ?? worstFirst.at(-1);
  },

  view(s, seat) {
    const { held, passed } = s.mine[seat] ?? { held: [], passed: [] }; // a watcher has no hand
    const choosing = s.turn < 0 && passed.length < 3 && held.length > 0;
    return {
      board: [
        cards(s.trick, { captions: SEATS.map((other) => `${name(other)} ${s.scores[other] + s.taken[other]}`) }),
        seat >= 0 && hand(held),
      ],
      status: choosing ? `Choose ${3 - passed.length} to pass ${WAYS[s.pass]}.` : `Round ${s.round + 1}, to ${s.target}.`,
      controls: `Tap a card to ${choosing ? "pass" : "play"} it.`,
    };
  },
});
