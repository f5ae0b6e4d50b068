// What a script can call, and the helpers that the Go side uses. minigames/scripts/parlor.d.ts describes the former.
(/** @param {{random: (n: number) => number}} host */ function (host) {
  "use strict";

  const colors = ["red", "yellow", "green", "blue", "grey"];
  const ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
  const suits = ["C", "D", "S", "H"];

  /** A Block is something to show, in the form that blocks.go reads. */
  class Block {
    /** @param {{line?: {text: string, color?: string, card?: boolean}[], table?: unknown, grid?: unknown, cards?: unknown, keypad?: unknown}} data */
    constructor(data) {
      this.data = data;
    }

    toString() {
      return this.data.line?.map((span) => span.text).join("") ?? fail("a picture cannot be joined to text; put both in a list");
    }
  }

  /** An Ending is what a script's result returns. */
  class Ending {
    /** @param {unknown[]} winners @param {boolean} drawn */
    constructor(winners, drawn) {
      this.winners = winners;
      this.drawn = drawn;
    }
  }

  /** @param {string} why @returns {never} */
  function fail(why) {
    throw new TypeError(why);
  }

  /** @template T @param {string} what @param {readonly T[]} value */
  function list(what, value) {
    return Array.isArray(value) ? /** @type {readonly T[]} */ (value) : fail(`${what} needs a list, and was given ${describe(value)}`);
  }

  /** @param {unknown} value */
  function describe(value) {
    if (value === null || typeof value !== "object") return typeof value === "function" ? "a function" : typeof value === "string" ? JSON.stringify(value) : String(value);
    if (Array.isArray(value)) return "a list";
    return Object.getPrototypeOf(value) === Object.prototype ? "an object" : `a ${value.constructor?.name}`;
  }

  /** @template {object} T @param {string} what @param {T} options @param {string[]} known */
  function only(what, options, known) {
    const stray = Object.keys(options).find((key) => !known.includes(key));
    return stray === undefined ? options : fail(`${what} has no "${stray}"; it takes ${known.join(", ")}`);
  }

  /** @param {unknown} name */
  function checkColor(name) {
    if (name && !colors.includes(String(name))) fail(`${describe(name)} is no color; they are ${colors.join(", ")}`);
  }

  /** @param {unknown} card */
  function checkCard(card) {
    if (typeof card !== "string" || !/^([2-9JQKA]|10)[CDSH]$/.test(card)) fail(`${describe(card)} is no card; write one as "QS" or "10H"`);
    return card;
  }

  /** @param {unknown} part @returns {{text: string, color?: string}[]} */
  function spans(part) {
    if (Array.isArray(part)) return part.flatMap(spans);
    if (part instanceof Block) return part.data.line ?? fail("a picture cannot be inside a line");
    if (typeof part === "string" || typeof part === "number") return [{ text: String(part) }];
    return part ? fail(`${describe(part)} cannot be shown; give text, or what grid, hand, cards, table or line returns`) : [];
  }

  /** @param {unknown} shown @returns {object[]} */
  function blocks(shown) {
    if (Array.isArray(shown)) return shown.flatMap(blocks);
    if (shown instanceof Block) return [shown.data];
    if (typeof shown === "string") return shown ? shown.split("\n").map((text) => ({ line: [{ text }] })) : [];
    return spans(shown).map((span) => ({ line: [span] }));
  }

  /** @param {string} what @param {readonly unknown[]} names @param {{label?: string, captions?: unknown[], lit?: string[]}} options */
  function row(what, names, options) {
    const { label, captions, lit } = only(what, options, ["label", "captions", "lit"]);
    const all = list(what, names).map((card) => (card && card !== "?" ? checkCard(card) : card || ""));
    return new Block({ cards: { names: all, hand: what === "hand", label, captions: captions?.map((caption) => (caption || caption === 0 ? String(caption) : "")), lit: [lit].flat() } });
  }

  const kit = {
    /** @param {unknown[]} seats */
    win: (...seats) => new Ending(seats.length > 0 ? seats.flat() : [-1], false),
    lose: () => new Ending([], false),
    draw: () => new Ending([], true),

    /** @template T @param {readonly T[]} items */
    pick: (items) => (list("pick", items).length > 0 ? items[host.random(items.length)] : fail("pick was given an empty list")),
    roll: (sides = 6) => 1 + Math.floor(Math.random() * sides),
    /** @template T @param {readonly T[]} items */
    shuffle: (items) => list("shuffle", items).map((item) => ({ item, key: Math.random() })).sort((a, b) => a.key - b.key).map(({ item }) => item),

    deck: () => suits.flatMap((suit) => ranks.map((rank) => rank + suit)),
    /** @template T @param {T[]} pile @param {number} hands @param {number} [each] */
    deal: (pile, hands, each = Math.floor(list("deal", pile).length / hands)) => Array.from({ length: hands }, () => pile.splice(0, each)),
    /** @param {string} card */
    suit: (card) => checkCard(card).slice(-1),
    /** @param {string} card */
    rank: (card) => ranks.indexOf(checkCard(card).slice(0, -1)) + 2,

    /** @param {number} index @param {number} columns */
    square: (index, columns, rows = columns) => String.fromCharCode(97 + (index % columns)) + (rows - Math.floor(index / columns)),

    /** @param {unknown[]} parts */
    line: (...parts) => new Block({ line: spans(parts) }),
    /** @param {string} name @param {unknown} text */
    color(name, text) {
      checkColor(name);
      return new Block({ line: spans(text).map((span) => ({ text: span.text, color: name })) });
    },
    /** @param {string | string[]} names */
    face: (names) => new Block({ line: [names].flat().flatMap((card, i) => [{ text: i > 0 ? ", " : "" }, { text: checkCard(card), card: true }]) }),
    /** @param {readonly unknown[][]} rows */
    table: (rows) => new Block({ table: list("table", rows).map((cells) => list("a table's row", cells).map(spans)) }),
    /** @param {readonly unknown[]} names */
    cards: (names, options = {}) => row("cards", names, options),
    /** @param {readonly unknown[]} names */
    hand: (names, options = {}) => row("hand", names, options),
    /** @param {string} verb @param {number} length @param {string[]} rows @param {Record<string, string>} [known] */
    keypad(verb, length, rows, known = {}) {
      Object.values(known).forEach(checkColor);
      return new Block({ keypad: { verb, length, rows: list("keypad", rows).map((keys) => [...keys]), known } });
    },
    /**
     * @param {readonly unknown[]} squares
     * @param {{columns?: number, names?: string, tap?: (i: number) => unknown, pieces?: object, legend?: object, lit?: number[]}} [options]
     */
    grid(squares, options = {}) {
      const first = list("grid", squares)[0];
      const { columns = Array.isArray(first) ? first.length : 0, names, tap, pieces = {}, legend = {}, lit } =
        only("grid", options, ["columns", "names", "tap", "pieces", "legend", "lit"]);
      if (!Number.isInteger(columns) || columns < 1 || columns > 26) fail("grid needs a list of rows, or from 1 to 26 columns, as in grid(cells, { columns: 3 })");
      if (names && !["numbers", "columns", "chess"].includes(names)) fail('a grid\'s names are "numbers", "columns" or "chess"');
      [...Object.values(pieces), ...Object.keys(legend)].forEach(checkColor);
      const cells = squares.flat();
      for (const cell of cells) {
        if (cell && typeof cell === "object") checkColor(only("a cell", /** @type {{color?: string}} */ (cell), ["text", "color", "spoken"]).color);
      }
      const taps = tap && cells.map((_, i) => tap(i) || "");
      return new Block({ grid: { cells, columns, names, taps, pieces, legend: Object.entries(legend), lit: [lit].flat() } });
    },
  };

  /** @param {object} holder @param {string | number} key @param {string} why */
  function forbid(holder, key, why) {
    Object.defineProperty(holder, key, { enumerable: false, get: () => fail(why) });
  }

  /** @this {Record<string, unknown>} @param {string} key @param {unknown} value */
  function plain(key, value) {
    const raw = this[key];
    const type = typeof raw;
    const fits = type === "object" ? !raw || Array.isArray(raw) || [Object.prototype, null].includes(Object.getPrototypeOf(raw))
      : type === "number" ? Number.isFinite(raw) : type === "string" || type === "boolean" || type === "undefined";
    if (fits) return value;
    const place = Array.isArray(this) ? `item ${key} of a list` : `"${key}"`;
    return fail(`${place} in the state is ${describe(raw)}; a state holds only numbers, text, true, false, null, lists and { } objects`);
  }

  /** @param {unknown} value @param {Set<unknown>} seen */
  function harden(value, seen) {
    if (Object(value) !== value || seen.has(value)) return;
    seen.add(value);
    Object.freeze(value);
    harden(Object.getPrototypeOf(value), seen);
    for (const key of Reflect.ownKeys(Object(value))) {
      const property = Object.getOwnPropertyDescriptor(value, key);
      for (const part of [property?.value, property?.get, property?.set]) harden(part, seen);
    }
  }

  Object.assign(globalThis, kit);
  Object.defineProperty(globalThis, "Date", { get: () => fail("a game has no clock; for a time limit on each turn, give seconds: 60") });

  return {
    describe,
    freeze: Object.freeze,
    /** @param {unknown} state */
    save(state) {
      if (describe(state) !== "an object") fail(`the state must be an object, and is ${describe(state)}; write setup: () => ({ ... }), or return it`);
      return JSON.stringify(state, plain);
    },
    /** Returns a state without the secrets that a seat may not know. @param {{mine?: unknown[]}} state @param {number} seat */
    seenBy(state, seat) {
      if ("hidden" in state) forbid(state, "hidden", "hidden is a secret here. Have play copy what all may know into the rest of the state");
      for (let other = 0; state.mine && other < state.mine.length; other++) {
        if (other !== seat) forbid(state.mine, other, `mine[${other}] is another seat's secret. Read mine[seat], and have play keep what all may know outside mine`);
      }
      return state;
    },
    /** @param {unknown} shown */
    show: (shown) => JSON.stringify(blocks(shown)),
    /** Joins what say is given into a line, unless some of it is a picture or a list. @param {unknown[]} parts */
    sentence: (...parts) => (parts.length > 1 && parts.every((part) => (part instanceof Block ? part.data.line : !Array.isArray(part))) ? kit.line(parts) : parts),
    /** Reads what is either something to show, or an object of such parts. @param {unknown} shown @param {string} what @param {string[]} parts */
    showParts(shown, what, ...parts) {
      if (shown === undefined) fail(`${what} returned nothing; is a return missing?`);
      const given = describe(shown) === "an object" ? only(what, Object(shown), parts) : { [String(parts[0])]: shown };
      return JSON.stringify(Object.fromEntries(Object.entries(given).map(([part, value]) => [part, blocks(value)])));
    },
    /** @param {unknown} result */
    ending(result) {
      if (result instanceof Ending) return JSON.stringify(result);
      return fail(`result must return win(seat), lose(), draw() or, while the game goes on, nothing; it returned ${describe(result)}`);
    },
    /** @param {unknown} value */
    snapshot: (value) => JSON.stringify(value, (_, part) => (part instanceof Map || part instanceof Set ? [...part] : typeof part === "bigint" ? String(part) : part)),
    /** Freezes all that scripts share, so that none can leave anything there. */
    lock() {
      const unnamed = [
        function* () {}, async function () {}, [][Symbol.iterator](), ""[Symbol.iterator](), new Map().keys(), new Set().keys(), "".matchAll(/(?:)/g),
        Object.getOwnPropertyDescriptor(/** @type {() => IArguments} */ (function () { return arguments; })(), "callee")?.get,
      ];
      harden([globalThis, unnamed, Block, Ending], new Set());
    },
  };
});
