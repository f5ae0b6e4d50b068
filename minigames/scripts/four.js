// Four in a Row. Nothing is hidden, so Parlor's bot can play it with no help from this file.

const COLUMNS = 7;
const ROWS = 6;
const DISCS = "XO";
const DROPS = ["drop 1", "drop 2", "drop 3", "drop 4", "drop 5", "drop 6", "drop 7"];
/** Across, down and the two diagonals. @type {[number, number][]} */
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

/**
 * Returns the cells of a line of four or more through a cell, or [] if there is none.
 * @param {string[]} cells row by row, from the top left
 * @param {number} cell
 */
function lineThrough(cells, cell) {
  for (const [dx, dy] of DIRECTIONS) {
    const run = [cell];
    for (const way of [1, -1]) {
      let x = (cell % COLUMNS) + way * dx;
      let y = Math.floor(cell / COLUMNS) + way * dy;
      while (x >= 0 && x < COLUMNS && cells[y * COLUMNS + x] === cells[cell]) {
        run.push(y * COLUMNS + x);
        x += way * dx;
        y += way * dy;
      }
    }
    if (run.length >= 4) return run;
  }
  return [];
}

game({
  id: "four",
  title: "Four in a Row",
  blurb: "Drop discs into the frame, and line up four before your opponent does.",
  goal: "Line up four: across, down or on a slant.",
  rules: `Take turns to drop a disc into one of the seven columns. It falls to the lowest free place.
    The first to have four in a line wins. If the frame fills up first, it is a draw.

    The middle column is part of more lines than any other.`,
  seats: 2,
  verbs: { "drop COLUMN": "Drop a disc into a column, from 1 to 7" },

  setup: () => ({ cells: Array(COLUMNS * ROWS).fill(""), turn: 0, last: -1, line: /** @type {number[]} */ ([]) }),

  moves: (s, seat) => (seat === s.turn ? DROPS.filter((_, column) => !s.cells[column]) : []),

  play(s, seat, { args }) {
    let cell = Number(args) - 1;
    while (s.cells[cell + COLUMNS] === "") cell += COLUMNS;
    s.cells[cell] = DISCS[seat];
    s.last = cell;
    s.line = lineThrough(s.cells, cell);
    s.turn = 1 - seat;
  },

  result: (s) => (s.line.length > 0 ? win(1 - s.turn) : !s.cells.includes("") && draw()),

  view: (s) => ({
    board: grid(s.cells, { columns: COLUMNS, names: "columns", pieces: { X: "red", O: "yellow" }, lit: [s.last, ...s.line] }),
    status: line(color("red", `${name(0)} is red X`), ", and ", color("yellow", `${name(1)} is yellow O`), "."),
    controls: "Tap a column to drop a disc.",
  }),
});
