// Four in a Row on boardgame.io, with its default store, which is memory. Usage: node peer.cjs PORT
const { Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

/** @typedef {{ cells: (string | null)[], winner: string | null }} State */

const COLUMNS = 7;
const ROWS = 6;
/** @type {[number, number][]} */
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

/**
 * @param {{ G: State, playerID: string }} turn
 * @param {number} column
 */
function drop({ G, playerID }, column) {
  if (G.cells[column] !== null) return INVALID_MOVE;
  let row = ROWS - 1;
  while (G.cells[row * COLUMNS + column] !== null) row--;
  G.cells[row * COLUMNS + column] = playerID;
  /** @type {(dx: number, dy: number) => number} */
  const run = (dx, dy) => {
    let n = 0;
    for (let x = column + dx, y = row + dy; x >= 0 && x < COLUMNS && G.cells[y * COLUMNS + x] === playerID; x += dx, y += dy) n++;
    return n;
  };
  if (DIRECTIONS.some(([dx, dy]) => run(dx, dy) + run(-dx, -dy) >= 3)) G.winner = playerID;
  return undefined;
}

const four = {
  name: "four",
  setup: () => ({ cells: Array(COLUMNS * ROWS).fill(null), winner: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { drop },
  /** @param {{ G: State }} turn */
  endIf: ({ G }) => (G.winner === null ? undefined : { winner: G.winner }),
};

const server = Server({ games: [four], origins: false });
const listen = server.app.listen.bind(server.app);
/** @type {typeof listen} */
const onLoopback = (port, ready) => listen(port, "127.0.0.1", /** @type {() => void} */ (ready));
server.app.listen = onLoopback;
server.run(Number(process.argv[2]), () => console.log("listening"));
