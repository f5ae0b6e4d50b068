// The form of settings. The server says which there are, and the commands that change them.
import { ask, complain } from "./account.js";
import { all, byId, make, parse } from "./dom.js";
import { notify } from "./overlay.js";
import { wasRefused } from "./session.js";
import { isDark, setDark } from "./theme.js";

const dialog = byId("settings", HTMLDialogElement);
const dark = byId("dark", HTMLInputElement);
const ignore = byId("ignore", HTMLInputElement);
const holder = byId("switches", HTMLElement);

/** @param {import("./session.js").Session} session */
export function setUpSettings(session) {
  for (const button of all(document, "[data-settings]")) button.onclick = () => void open(session);
  byId("settings-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    void save(session);
  };
}

/** @param {import("./session.js").Session} session */
async function open(session) {
  const answer = await session.send({ kind: "switches", text: "", quiet: true });
  const switches = answer?.messages.find(({ data }) => data?.["Web.Switches"])?.data?.["Web.Switches"] ?? [];
  holder.replaceChildren(...switches.flatMap((one, i) => [
    ...(i > 0 && one.Group !== switches[i - 1]?.Group ? [make("h3", "", one.Group)] : []), tick(one),
  ]));
  dark.checked = dark.defaultChecked = isDark();
  ignore.disabled = !answer;
  ask("settings", answer ? "" : "The other settings need a connection. Open a game or the room first.");
}

/** @param {import("./link.js").Switch} one */
function tick({ Label, On, TurnOn, TurnOff }) {
  const box = Object.assign(make("input", ""), { type: "checkbox", defaultChecked: On });
  box.dataset.change = On ? TurnOff : TurnOn;
  const label = make("label", "tick", Label);
  label.prepend(box);
  return label;
}

/** @param {import("./session.js").Session} session */
async function save(session) {
  const changed = [...holder.querySelectorAll("input")].filter((box) => box.checked !== box.defaultChecked);
  const name = ignore.value.trim();
  // Only the name can be wrong, so it goes first, and then nothing has changed.
  for (const text of [...(name ? [`ignore ${name}`] : []), ...changed.map(({ dataset }) => dataset.change ?? "")]) {
    const answer = await session.send({ kind: "type", text, quiet: true });
    if (answer && !wasRefused(answer)) continue;
    const why = answer?.messages.map(({ html = "" }) => parse(html).textContent).join(" ");
    return complain(dialog, why ?? "The connection broke, so not all of that was saved.");
  }
  if (dark.checked !== dark.defaultChecked) setDark(dark.checked);
  dialog.close();
  notify("Your settings are saved.");
  dialog.dispatchEvent(new Event("saved"));
}
