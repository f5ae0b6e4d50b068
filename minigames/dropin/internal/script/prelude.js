// What a script can call, and the helpers that the Go side uses. minigames/scripts/parlor.d.ts describes the former.
(/** @param {{random: (n: number) => number, textOf: (block: object) => string}} host */ function (host) {
  "use strict";

  /** A Block is something to show. makers.go makes them. */
  class Block {
    toString() {
      return host.textOf(this);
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

    /** @template T @param {T[]} pile @param {number} hands @param {number} [each] */
    deal: (pile, hands, each = Math.floor(list("deal", pile).length / hands)) => Array.from({ length: hands }, () => pile.splice(0, each)),

    /** @param {number} index @param {number} columns */
    square: (index, columns, rows = columns) => String.fromCharCode(97 + (index % columns)) + (rows - Math.floor(index / columns)),
  };

  /** @param {object} holder @param {string | number} key @param {string} why */
  function forbid(holder, key, why) {
    Object.defineProperty(holder, key, { enumerable: false, get: () => fail(why) });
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
    blockPrototype: () => Block.prototype,
    freeze: Object.freeze,
    /** Returns a state without the secrets that a seat may not know. @param {{mine?: unknown[]}} state @param {number} seat */
    seenBy(state, seat) {
      if ("hidden" in state) forbid(state, "hidden", "hidden is a secret here. Have play copy what all may know into the rest of the state");
      for (let other = 0; state.mine && other < state.mine.length; other++) {
        if (other !== seat) forbid(state.mine, other, `mine[${other}] is another seat's secret. Read mine[seat], and have play keep what all may know outside mine`);
      }
      return state;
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
