// To change the game, edit this list. Any language will do, and a word may have any length.
const WORDS = words(`
  apple beach cloud dance eagle flame grape honey ivory jelly
  koala lemon maple night ocean piano queen river stone tiger`);
const KEYS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const TRIES = 6;

/** Colours each letter of a guess. @param {string} guess @param {string} answer */
function mark(guess, answer) {
  const spare = [...answer].filter((letter, i) => letter !== guess[i]);
  return [...guess].map((letter, i) => {
    const elsewhere = letter !== answer[i] && spare.includes(letter) && spare.splice(spare.indexOf(letter), 1);
    return { text: letter.toUpperCase(), color: letter === answer[i] ? "green" : elsewhere ? "yellow" : "grey" };
  });
}

game({
  id: "lingo",
  title: "Lingo",
  goal: `Find the word in ${TRIES} guesses.`,
  unit: "guess",
  verbs: { "guess WORD": { help: "Try a word", example: "crane" } },
  setup() {
    const answer = pick(WORDS);
    const blank = [...answer].map(() => ({ text: "", color: "" }));
    return { hidden: { answer }, length: answer.length, rows: Array.from({ length: TRIES }, () => blank), used: 0 };
  },
  play(s, seat, { args }) {
    if (args.length !== s.length || /[\s\d]/.test(args)) refuse(`A guess is one word of ${s.length} letters.`);
    s.rows[s.used++] = mark(args, s.hidden.answer);
  },
  result: (s) => (s.rows.some((row) => row.every((cell) => cell.color === "green")) ? win() : s.used === TRIES && lose()),
  view: (s) => ({
    board: grid(s.rows, { legend: { green: "in place", yellow: "elsewhere", grey: "absent" } }),
    controls: keypad("guess", s.length, KEYS),
  }),
  reveal: (s) => `Answer: ${s.hidden.answer.toUpperCase()}`,
  share: (s) => grid(s.rows.slice(0, s.used).flat(), { columns: s.length }),
});
