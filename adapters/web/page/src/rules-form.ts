// The choice of game and of the pawn-wars switches, as every form offers it.

import { checkbox, field, h, named, select, tick } from "./dom";

export const GAMES: [string, string][] = [
  ["chess", "Chess"],
  ["pawnwars", "Pawn wars"],
  ["chess960", "Chess960"],
];

export const clockSelect = () =>
  select(
    ["none", "No clock"],
    ...["5", "10", "15", "3+2", "15+10"].map((preset): [string, string] => [
      preset,
      preset.replace(/^(\d+)/, "$1 min").replace(/\+(\d+)/, " + $1 s"),
    ]),
  );

export class RulesForm {
  readonly variant: HTMLSelectElement;
  readonly controls = {
    start: select(...named("classic", "six", "four", "close", "face")),
    no_move: select(["draw", "Draws"], ["loss", "Loses"]),
    double_step: checkbox(true),
    en_passant: checkbox(true),
  };
  readonly switches = h(
    "div",
    { class: "fields wide" },
    field("Start", this.controls.start),
    field("A side with no move", this.controls.no_move),
    tick("Two-square step", this.controls.double_step),
    tick("En passant", this.controls.en_passant),
  );

  constructor(games = GAMES) {
    this.variant = select(...games);
    for (const control of [this.variant, this.controls.double_step]) {
      control.addEventListener("change", () => this.refresh());
    }
    this.refresh();
  }

  get isPawnWars(): boolean {
    return this.variant.value === "pawnwars";
  }

  refresh(): void {
    this.switches.hidden = !this.isPawnWars;
    this.controls.en_passant.disabled = !this.controls.double_step.checked;
  }

  values(): Record<string, string | boolean> {
    const { start, no_move, double_step, en_passant } = this.controls;
    const variant = this.variant.value;
    if (!this.isPawnWars) return { variant };
    return {
      variant,
      start: start.value,
      no_move: no_move.value,
      double_step: double_step.checked,
      en_passant: en_passant.checked,
    };
  }
}
