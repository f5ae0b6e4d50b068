// A daily game of Shut the Box. Change anything, and save: parlor dev has it in play at once.
// parlor.d.ts lists all that a script can use.

const TILES = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const ROLLS = 10;

game({
  id: "dice",
  title: "Dice",
  goal: "Shut all nine tiles in as few rolls as you can.",
  rules: `Roll two dice, and spend the pips on tiles: a 7 shuts the 7, or the 3 and the 4.
    What you have not spent is lost when you roll again. You have ${ROLLS} rolls, and everyone gets the same ones.`,
  unit: "roll",
  verbs: { "shut TILE": "Spend pips on a tile", roll: "Roll the dice" },

  // The state is plain data. What is in hidden never reaches moves or view.
  setup: () => ({
    open: TILES,
    pips: 0,
    rolled: 0,
    hidden: { rolls: Array.from({ length: ROLLS }, () => [roll(), roll()]) },
  }),

  // Parlor makes buttons of these, and refuses anything else.
  moves: (s) => [...s.open.filter((tile) => tile <= s.pips).map((tile) => `shut ${tile}`), s.rolled < ROLLS && "roll"],

  play(s, seat, { verb, args }) {
    if (verb === "roll") {
      const [first, second] = s.hidden.rolls[s.rolled++];
      s.pips = first + second;
      say(`You roll ${first} and ${second}.`);
    } else {
      s.open = s.open.filter((tile) => tile !== Number(args));
      s.pips -= Number(args);
    }
  },

  result(s) {
    if (s.open.length === 0) return win();
    if (s.rolled === ROLLS && s.pips < s.open[0]) return lose();
  },
  score: (s) => s.rolled,

  view: (s) => ({
    board: grid(TILES.map((tile) => s.open.includes(tile) && { text: tile, color: tile <= s.pips ? "green" : null }), {
      columns: 3,
      tap: (i) => `shut ${TILES[i]}`,
      legend: { green: "within reach" },
    }),
    status: `Pips to spend: ${s.pips}. Rolls left: ${ROLLS - s.rolled}.`,
  }),
});
