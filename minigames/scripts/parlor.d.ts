// What a Parlor script can use. Keep this file beside your game, so that your editor can help.

/** Describes the game. A script calls it once. */
declare function game<S extends object>(spec: Game<S>): void;

/**
 * S is the state: numbers, text, true, false, null, lists and { } objects.
 * Two of its fields are secret. `mine` is a list with an item for each seat, and `hidden` is for nobody.
 * moves, view, bot and share get the state without what their seat may not know.
 */
interface Game<S> {
  /** The game's command: 2 to 16 letters from a to z. Records are kept under it, so never change it. */
  id: string;
  title: string;
  /** One sentence for the game's card. Without it, the goal serves. */
  blurb?: string;
  /** One line that is shown above the board. */
  goal?: string;
  /** Paragraphs, with a blank line between them. */
  rules?: Shown;
  credit?: string;
  /** The text of an SVG image for its card, 16 wide by 9 high. */
  poster?: string;
  /** Raise it when old moves gain a new meaning. */
  version?: number;

  /** How many play against each other, or the least and the most. Leave it out for a puzzle. */
  seats?: number | [number, number];
  /** Time for each turn. Then a bot chooses, unless there is a timeout function. */
  seconds?: number;
  /** Choices that a table makes, as in `sit liars wild=off`. The first is the default. */
  options?: Record<string, { help?: string; choices: string[] }>;
  /** How each move is typed, and what it does: { "drop COLUMN": "Drop a disc" }. An open verb takes any words. */
  verbs: Record<string, string | { help?: string; example?: string; open?: boolean }>;

  /** A puzzle is daily unless it has levels. For both, say so here. */
  daily?: boolean;
  /** Only ever add to the end, unless each has an id. Any other field is for setup. */
  levels?: Level[];
  /** What a puzzle's score counts, in the singular: "guess". */
  unit?: string;

  /** Returns the opening state. */
  setup(deal: { seats: number; level?: Level; options: Record<string, string> }): S;
  /** Returns what a seat may type now, such as ["drop 1", "drop 2"], or [] if it is not their turn. */
  moves?(s: S, seat: number): (string | Nothing)[];
  /** For a game that lists no moves: the seat or seats that may move. */
  turn?(s: S): number | number[];
  /** Changes the state. A listed move comes as it was listed, and any other in lower case. */
  play(s: S, seat: number, move: { verb: string; args: string }): void;
  /** Changes the state when the seconds run out. */
  timeout?(s: S): void;
  /** Returns win(...), lose() or draw(), or nothing while the game goes on. */
  result(s: S): Ending | Nothing | void;
  /** Shows the position. A watcher's seat is -1. */
  view(s: S, seat: number): Shown | { board?: Shown; status?: Shown; controls?: Shown };

  /** Chooses one of a seat's moves, or returns nothing for one at random. With no secrets, Parlor searches if this is left out. */
  bot?(s: S, seat: number, moves: string[]): string | Nothing;
  /** Follows "won" or "lost": "with 12 points". */
  summary?(s: S, seat: number): string;
  /** Shows what was hidden, once the game is over or given up. */
  reveal?(s: S, seat: number): Shown;
  /** Shows a result to those who have yet to play. A grid keeps only its colors. */
  share?(s: S): Shown;

  /** A puzzle's score, where lower is better. Without it, moves are counted. */
  score?(s: S): number;
  /** Returns a best list of moves from here, or nothing if it cannot be won. That gives hints, par and solutions. */
  solve?(s: S): string[] | Nothing;
  /** The score to meet, from the opening state. */
  par?(s: S): number;
  /** Tier 1 gives nothing away, tier 2 a part, and tier 3 a move to try. */
  hint?(s: S, tier: 1 | 2 | 3): Shown | { text: Shown; try?: string };
}

interface Level {
  name: string;
  group?: string;
  par?: number;
  id?: string;
  // A level's own fields are its game's business.
  [field: string]: any;
}

type Nothing = undefined | null | false | "";
type Color = "red" | "yellow" | "green" | "blue" | "grey";
interface Ending { readonly ending: true }
interface Block { readonly block: true }
/** Text, a picture, or a list of these from top to bottom. */
type Shown = string | number | Block | Nothing | readonly Shown[];

/** The game is won by these seats, and lost by the rest. A puzzle needs none. */
declare function win(...seats: (number | number[])[]): Ending;
declare function lose(): Ending;
declare function draw(): Ending;

/** In play: stops, and tells the player why. Nothing changes. */
declare function refuse(why: string): never;
/** In play: tells everyone, in one line if all the parts are text. In a game with secrets, others hear nothing of a move but this. */
declare function say(...shown: Shown[]): void;
/** In play: tells one seat. */
declare function tell(seat: number, ...shown: Shown[]): void;
/** The name of whoever has a seat. */
declare function name(seat: number): string;

/** Chooses one. The first pick in a daily's setup does not repeat until the list is used up. */
declare function pick<T>(items: readonly T[]): T;
/** From 1 to sides, which is 6 if left out. */
declare function roll(sides?: number): number;
/** Returns a shuffled copy. */
declare function shuffle<T>(items: readonly T[]): T[];
/** Splits a list of words at spaces, commas and line ends, in lower case. It is quick however long the list. */
declare function words(list: string): readonly string[];

/** The 52 cards, written as "2C", "10H" and "QS". */
declare function deck(): string[];
/** Takes so many hands from the top of a pile, with all that it can unless each is given. */
declare function deal<T>(pile: T[], hands: number, each?: number): T[][];
/** "C", "D", "H" or "S". */
declare function suit(card: string): string;
/** From 2 to 14, for an ace. */
declare function rank(card: string): number;

/** Joins parts into one line. */
declare function line(...parts: Shown[]): Block;
declare function color(name: Color, text: Shown): Block;
/** A card or several, inside a line. */
declare function face(cards: string | string[]): Block;
declare function table(rows: readonly Shown[][]): Block;

interface CardOptions { label?: string; captions?: (string | number | Nothing)[]; lit?: (string | Nothing)[] }
/** Cards in a row, such as a trick: "?" is face down, and "" an empty place. One that a legal move names can be tapped. */
declare function cards(cards: readonly (string | Nothing)[], options?: CardOptions): Block;
/** Like cards, but sorted and large. */
declare function hand(cards: readonly string[], options?: CardOptions): Block;

/** Its color is checked when it is drawn, so that one that is kept in the state needs no cast. */
type Cell = string | number | Nothing | { text?: string | number; color?: Color | (string & {}) | Nothing; spoken?: string };
/** A board, from a list of rows, or from one list and its columns. */
declare function grid(cells: readonly Cell[] | readonly (readonly Cell[])[], options?: {
  columns?: number;
  /** How players name a cell: from 1, by its column from 1, or as b3 with a1 at the bottom left. One that a legal move names can be tapped. */
  names?: "numbers" | "columns" | "chess";
  /** The move for a tap on cell i, if names does not say. It counts only while it is legal. */
  tap?: (i: number) => string | Nothing;
  /** The texts that are drawn as counters: { X: "red", O: "yellow" }. */
  pieces?: Record<string, Color>;
  /** What the cells' colors mean: { green: "in place" }. */
  legend?: Partial<Record<Color, string>>;
  /** The cells to mark, such as the last move. */
  lit?: (number | Nothing)[];
}): Block;

/** The "chess" name of a grid's cell: square(0, 8) is "a8", at the top left. Rows is columns if left out. */
declare function square(index: number, columns: number, rows?: number): string;

/** For controls: keys that spell a word of so many letters, in rows such as "qwertyuiop", with colors for those that are known. */
declare function keypad(verb: string, length: number, rows: string[], known?: Record<string, Color | Nothing>): Block;

/** What is logged reaches `parlor dev` and `parlor game check`. */
declare const console: Record<"log" | "info" | "warn" | "error" | "debug", (...values: unknown[]) => void>;
