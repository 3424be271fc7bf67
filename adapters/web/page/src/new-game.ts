// The dialogs that begin a game: from settings, or from a PGN or a link.

import type { Role } from "@lichess-org/chessground/types";
import { askFor, checkbox, field, fill, h, named, options, select, tick } from "./dom";
import { Editor } from "./editor";
import { session } from "./engine";
import type { Request } from "./messages";
import { clockSelect, RulesForm } from "./rules-form";

export type Beginning = Request<"new"> | Request<"open">;
/** Resolves to what was wrong, or to null once the game has begun. */
type Begin = (request: Beginning) => Promise<string | null>;

const ask = session("setting up");
const rules = new RulesForm();
const human = select(
  ["white", "White"],
  ["black", "Black"],
  ["random", "Either colour"],
  ["both", "Two people"],
);
const level = select(...named("beginner", "easy", "normal", "hard", "expert"));
const clock = clockSelect();
const odds = select();
const [takeBacks, touchMove, ownPosition] = [checkbox(true), checkbox(), checkbox()];
const oddsField = field("Odds", odds);
const editor = new Editor();
const fields = h(
  "div",
  { class: "fields" },
  field("Game", rules.variant),
  field("You play", human),
  field("Level", level),
  field("Clock", clock),
  rules.switches,
  oddsField,
  h(
    "div",
    {},
    tick("Take-backs", takeBacks),
    tick("Touch-move", touchMove),
    tick("Own position", ownPosition),
  ),
  editor.element,
);

function offerOdds(): void {
  fill(odds, ...options([...named("none"), ...rules.game.odds]));
}

function refresh(): void {
  oddsField.firstElementChild?.replaceChildren(
    human.value === "both" ? "Odds for Black" : "Odds for you",
  );
  level.disabled = human.value === "both";
  takeBacks.disabled = clock.value !== "none";
  editor.element.hidden = !ownPosition.checked;
}

async function openEditor(): Promise<void> {
  refresh();
  if (!ownPosition.checked) return;
  const typed = editor.text.value;
  const { state } = await ask({ op: "new", ...rules.values() });
  const fen = state && editor.text.value === typed ? state.fen : editor.text.value;
  editor.open(fen, rules.game.pieces as Role[]);
}

level.value = BUILD.firstState.level;
offerOdds();
refresh();
fields.addEventListener("change", refresh);
rules.variant.addEventListener("change", offerOdds);
ownPosition.addEventListener("change", openEditor);
rules.onNewStart(openEditor);

export function askForNewGame(begin: Begin): void {
  askFor("New game", "Start", fields, () =>
    begin({
      op: "new",
      ...rules.values(),
      human: human.value,
      level: level.value,
      clock: clock.value,
      odds: odds.value,
      take_backs: takeBacks.checked,
      touch_move: touchMove.checked,
      fen: ownPosition.checked ? editor.text.value : null,
    }),
  );
}

export function askForSavedGame(begin: Begin): void {
  const text = h("textarea", { rows: 8, required: true, spellcheck: "false" });
  const number = h("input", { type: "number", min: 1, value: 1, required: true });
  const pasted = field("Paste a PGN or a link", text);
  pasted.classList.add("wide");
  const form = h("div", { class: "fields" }, pasted, field("Game number in the PGN", number));
  askFor("Open a game", "Open", form, () => {
    const given = text.value.trim();
    const isLink = /^(https?:\S+|\d[\w-]+)$/.test(given);
    const stored = isLink ? { link: given } : { pgn: given, number: number.valueAsNumber };
    return begin({ op: "open", ...stored });
  });
}
