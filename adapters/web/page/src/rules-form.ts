// The choice of a game and of its options, as every form offers it.

import type { GameFacts, Option } from "./declared";
import { checkbox, field, h, select, tick } from "./dom";
import { gameNamed, LISTED } from "./games";

type Control = HTMLInputElement | HTMLSelectElement;

export const clockSelect = () =>
  select(
    ["none", "No clock"],
    ...["5", "10", "15", "3+2", "15+10"].map((preset): [string, string] => [
      preset,
      preset.replace(/^(\d+)/, "$1 min").replace(/\+(\d+)/, " + $1 s"),
    ]),
  );

function controlFor({ choices, default: usual }: Option): Control {
  if (!choices) return checkbox(usual === true);
  const control = select(...Object.entries(choices));
  control.value = String(usual);
  return control;
}

const valueIn = (control?: Control) =>
  control instanceof HTMLInputElement ? control.checked : control?.value;

export class RulesForm {
  readonly variant: HTMLSelectElement;
  readonly controls: Record<string, Control> = {};
  readonly switches = h("div", { class: "fields wide" });
  private readonly rows: [Option, Control, HTMLElement][] = [];

  constructor(games = LISTED, label = (game: GameFacts) => game.title) {
    this.variant = select(...games.map((game): [string, string] => [game.name, label(game)]));
    const options = games.flatMap((game) => game.options);
    // Lists come before boxes to tick.
    for (const option of options.sort((one, other) => +!one.choices - +!other.choices)) {
      if (option.name in this.controls) continue;
      const control = controlFor(option);
      const row =
        control instanceof HTMLInputElement
          ? tick(option.label, control)
          : field(option.label, control);
      this.controls[option.name] = control;
      this.rows.push([option, control, this.switches.appendChild(row)]);
    }
    for (const place of [this.variant, this.switches]) {
      place.addEventListener("change", () => this.refresh());
    }
    this.refresh();
  }

  get game(): GameFacts {
    return gameNamed(this.variant.value);
  }

  /** Calls back whenever the choice means another starting position. */
  onNewStart(listener: () => void): void {
    const starts = this.rows.filter(([option]) => !option.is_rule).map(([, control]) => control);
    for (const control of [this.variant, ...starts]) control.addEventListener("change", listener);
  }

  refresh(): void {
    const own = this.game.options.map(({ name }) => name);
    this.switches.hidden = !own.length;
    for (const [{ name, needs }, control, row] of this.rows) {
      row.hidden = !own.includes(name);
      control.disabled = needs !== null && !valueIn(this.controls[needs]);
    }
  }

  values(): { variant: string } & Record<string, unknown> {
    const shown = this.rows.filter(([, , row]) => !row.hidden);
    const values = shown.map(([{ name }, control]) => [name, valueIn(control)]);
    return { variant: this.variant.value, ...Object.fromEntries(values) };
  }
}
