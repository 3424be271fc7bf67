// A game as it is shown: board, players, clocks, status and moves. Local and friend games share it.

import { arrow, Board, sideToMove } from "./board";
import type { Review, State, Stepped } from "./declared";
import { spokenMove } from "./diagram";
import { announce, button, type Child, capital, fill, h, sentence } from "./dom";
import type { Ask, Color, Granted, Refusal } from "./messages";

const MARKS: Record<string, string> = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const CLOCK_TICK = 100;

export const opposite = (color: Color): Color => (color === "white" ? "black" : "white");

export interface Host {
  look(ply: number): Promise<(Granted & Stepped) | Refusal>;
  move(move: string): Promise<boolean>;
  touch?(square: string): void;
  onStep?(): void;
  onZero?(): void;
}

export interface Seating {
  names: Record<Color, string>;
  mayMove: boolean;
  status: string;
}

function clockText(seconds: number): string {
  if (seconds < 10) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export class Table {
  readonly board: Board;
  readonly element: HTMLElement;
  readonly advice = h("div", { class: "advice", "aria-live": "polite" });
  state: State | null = null;
  private seating: Seating | null = null;
  private stateTime = 0;
  private ply = 0;
  private marks = new Map<number, string>();
  private readonly status = h("h2", { class: "status" });
  private readonly list = h("ol", { class: "moves", "aria-label": "Moves", tabindex: 0 });
  private readonly bars = [0, 1].map(() => ({
    name: h("span", { class: "name" }),
    clock: h("span", { class: "clock", role: "timer" }),
  }));

  constructor(
    private readonly host: Host,
    above: Child[],
    below: Child[],
  ) {
    this.board = new Board((move) => this.move(move), host.touch);
    const [top, bottom] = this.bars.map(({ name, clock }) =>
      h("div", { class: "player" }, name, clock),
    );
    const stepper = (label: string, sign: string, target: () => number) =>
      button(sign, () => this.step(target()), { "aria-label": label, title: label });
    const steps = h(
      "div",
      { class: "buttons steps" },
      stepper("First position", "«", () => 0),
      stepper("Previous move", "‹", () => this.ply - 1),
      stepper("Next move", "›", () => this.ply + 1),
      stepper("Last position", "»", () => Infinity),
      button("Flip board", () => this.turnTo(opposite(this.board.bottom))),
    );
    this.element = h(
      "div",
      { class: "table" },
      h("div", {}, top ?? null, this.board.element, bottom ?? null),
      h(
        "div",
        { class: "card panel" },
        this.status,
        this.advice,
        ...above,
        this.board.entry,
        this.list,
        steps,
        ...below,
      ),
    );
    document.addEventListener("keydown", (event) => this.key(event));
    setInterval(() => this.showClocks(), CLOCK_TICK);
  }

  /** Whether the board shows the game as it stands, and not an earlier position. */
  get isAtEnd(): boolean {
    return this.ply === this.state?.moves.length;
  }

  show(state: State, seating: Seating): void {
    const [before, earlierStatus] = [this.state, this.seating?.status];
    const hasMoved = before?.fen !== state.fen || String(before.moves) !== String(state.moves);
    [this.state, this.seating, this.stateTime] = [state, seating, performance.now()];
    if (hasMoved) {
      this.ply = state.moves.length;
      this.marks.clear();
      this.say();
      const san = state.san.at(-1);
      const isForward = before && state.moves.length > before.moves.length;
      if (san && isForward) announce(`${capital(opposite(state.turn))}: ${spokenMove(san)}.`);
    }
    if (before && seating.status !== earlierStatus) announce(seating.status);
    this.status.textContent = seating.status;
    this.turnTo(this.board.bottom);
    this.listMoves();
    if (this.isAtEnd) this.showEnd(state);
  }

  say(...content: Child[]): void {
    fill(this.advice, ...content);
  }

  complain(message: string): void {
    this.say(h("p", { class: "problem" }, sentence(message)));
  }

  turnTo(color: Color): void {
    this.board.bottom = color;
    this.bars.forEach(({ name }, index) => {
      const side = index ? color : opposite(color);
      fill(name, h("i", { class: side }), this.seating?.names[side] ?? "");
    });
    this.showClocks();
  }

  /** Reviews the game in slices. `ask` reaches a session that holds it. */
  async review(ask: Ask): Promise<void> {
    const moves = String(this.state?.moves);
    this.say(h("p", {}, "Reviewing the game…"));
    for (;;) {
      const reply = await ask({ op: "review", slice: 0.15, time: 15 });
      if (String(this.state?.moves) !== moves) return;
      if (!reply.ok) return this.complain(reply.error.message);
      if (reply.done) return this.showReview(reply.review);
    }
  }

  private showReview({ mistakes, unproven }: Review): void {
    const visit = async (ply: number, better?: string) => {
      await this.step(ply);
      const played = this.state?.moves[ply];
      if (better && played) this.board.draw([arrow(played, "red"), arrow(better, "green")]);
    };
    const remarks = [
      ...unproven.map(({ first, text }) => button(text, () => visit(first))),
      ...mistakes.map(({ ply, text, better }) => button(text, () => visit(ply, better))),
    ];
    this.marks = new Map(mistakes.map(({ ply, kind }) => [ply, MARKS[kind] ?? ""]));
    this.listMoves();
    const items = remarks.map((remark) => h("li", {}, remark));
    this.say(
      items.length ? h("ul", { class: "review" }, ...items) : h("p", {}, "No mistakes found."),
    );
  }

  private async move(move: string): Promise<boolean> {
    if (!this.isAtEnd) await this.step(Infinity);
    return this.host.move(move);
  }

  private showEnd(state: State): void {
    const legal = this.seating?.mayMove ? state.legal : [];
    this.board.show({ ...state, legal, lastMove: state.moves.at(-1) });
  }

  private async step(target: number): Promise<void> {
    const state = this.state;
    if (!state) return;
    const ply = Math.max(0, Math.min(target, state.moves.length));
    if (ply === this.ply) return;
    this.ply = ply;
    this.listMoves();
    announce(ply ? `Move ${ply}: ${spokenMove(state.san[ply - 1] ?? "")}.` : "The start.");
    if (this.isAtEnd) this.showEnd(state);
    else {
      const reply = await this.host.look(ply);
      if (!reply.ok || !reply.position || this.ply !== ply || this.isAtEnd) return;
      this.board.show({ ...reply.position, legal: [], lastMove: state.moves[ply - 1] });
    }
    this.host.onStep?.();
  }

  private key(event: KeyboardEvent): void {
    const target = event.target as HTMLInputElement;
    const isBusy = target.matches("select, textarea") || (target.matches("input") && target.value);
    if (isBusy || event.altKey || !this.element.offsetParent || target.closest("dialog")) return;
    const ply = { ArrowLeft: this.ply - 1, ArrowRight: this.ply + 1, Home: 0, End: Infinity }[
      event.key
    ];
    if (ply === undefined) return;
    event.preventDefault();
    this.step(ply);
  }

  private listMoves(): void {
    const state = this.state;
    if (!state) return;
    const skipped = sideToMove(state.start_fen) === "black" ? 1 : 0;
    const firstNumber = Number(state.start_fen.split(" ")[5]);
    const rows: HTMLElement[] = [];
    state.san.forEach((san, ply) => {
      const row = Math.floor((ply + skipped) / 2);
      rows[row] ??= h(
        "li",
        {},
        h("span", {}, `${firstNumber + row}.`),
        !ply && !!skipped && h("span", {}, "…"),
      );
      const attributes = { tabindex: -1, "aria-current": ply + 1 === this.ply && "step" };
      rows[row].append(
        button(san + (this.marks.get(ply) ?? ""), () => this.step(ply + 1), attributes),
      );
    });
    fill(this.list, ...rows);
    const current = this.list.querySelector<HTMLElement>("[aria-current]");
    this.list.scrollTop = (current?.offsetTop ?? 0) - this.list.clientHeight / 2;
  }

  private showClocks(): void {
    const times = this.state?.clock;
    this.bars.forEach(({ clock }, index) => {
      clock.hidden = !times;
      if (!times) return;
      const side = index ? this.board.bottom : opposite(this.board.bottom);
      const isRunning = times.running === side;
      const left = Math.max(
        times[side] - (isRunning ? (performance.now() - this.stateTime) / 1000 : 0),
        0,
      );
      const text = clockText(left);
      clock.classList.toggle("running", isRunning);
      if (clock.textContent !== text) clock.textContent = text;
      if (isRunning && !left) {
        this.state = this.state && { ...this.state, clock: { ...times, [side]: 0, running: null } };
        this.host.onZero?.();
      }
    });
  }
}
