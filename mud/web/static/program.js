// The text area for a program, which can also be filled from a local file.
import { byId, notify } from "./dom.js";

/**
 * Sets up the program form. The text stays after it is sent, so that a mistake
 * can be mended and tomorrow's program can grow from today's.
 * @param {(body: string) => void} send
 * @param {() => void} cancel
 */
export function setUpProgram(send, cancel) {
  const form = byId("program-form", HTMLFormElement);
  const area = byId("program", HTMLTextAreaElement);
  const picker = byId("file", HTMLInputElement);
  const limit = Number(area.dataset.limit);

  form.onsubmit = (event) => {
    event.preventDefault();
    // A last line of "." is a habit from telnet, and no part of the program.
    const body = area.value.replace(/\n\s*\.\s*$/, "");
    const size = new TextEncoder().encode(body).length;
    if (size > limit) notify(`That is ${size} bytes long, and the limit is ${limit}. Nothing was sent.`);
    else if (!body.trim()) notify("Write or load a program first.");
    else send(body);
  };
  form.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    else if (event.key === "Escape") cancel();
  };
  byId("cancel", HTMLButtonElement).onclick = cancel;
  byId("load", HTMLButtonElement).onclick = () => picker.click();
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    try {
      // UTF-16 with CR LF takes up to four bytes for one of ours.
      if (file.size > 4 * limit + 2) throw new Error(`the limit is ${limit} bytes`);
      area.value = decode(new Uint8Array(await file.arrayBuffer())); // which turns CR and CR LF into LF
      notify(`Loaded ${file.name}.`);
    } catch (error) {
      notify(`${file.name} was not loaded: ${error instanceof Error ? error.message : error}.`);
    }
    picker.value = "";
    area.focus();
  };
}

/**
 * Reads UTF-8 or UTF-16, with or without a byte-order mark.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const [first, second] = bytes;
  let encoding = "utf-8";
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) encoding = "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) encoding = "utf-16be";
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.includes("\0")) throw new Error("it is not a text file");
  return text;
}
