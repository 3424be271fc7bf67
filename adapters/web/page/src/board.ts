// A board to play on. It knows no rules: it offers the moves that it is given.

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key, Role } from "@lichess-org/chessground/types";
import type { Position } from "./declared";
import { figure, spokenPosition } from "./diagram";
import { capital, choose, form, h } from "./dom";
import type { Color } from "./messages";

const PROMOTIONS: Record<string, Role> = { q: "queen", r: "rook", b: "bishop", n: "knight" };

export interface Shown extends Omit<Position, "ply"> {
  lastMove?: string;
  legal: string[];
}

const squares = (move: string) => [move.slice(0, 2), move.slice(2, 4)] as [Key, Key];

export const sideToMove = (fen: string): Color => (fen.includes(" b ") ? "black" : "white");

export function arrow(move: string, brush: string): DrawShape {
  const [orig, dest] = squares(move);
  return { orig, dest, brush };
}

export const ring = (square: string, brush: string): DrawShape => ({ orig: square as Key, brush });

/** Chessground remembers where it is, but a banner or a longer status can move it. */
export function measureAtEachTouch(ground: Api, around: HTMLElement): void {
  const forget = () => ground.state.dom.bounds.clear();
  for (const kind of ["mousedown", "touchstart"]) {
    around.addEventListener(kind, forget, { capture: true, passive: true });
  }
}

export class Board {
  readonly element = h("div", { class: "board", role: "img", "aria-label": "Board" });
  readonly entry: HTMLFormElement;
  private readonly ground: Api;
  private shown: Shown | null = null;

  /** `onMove` gets a dragged, tapped or typed move, and says whether it was taken. */
  constructor(
    private readonly onMove: (move: string) => Promise<boolean>,
    onTouch: (square: string) => void = () => {},
  ) {
    this.ground = Chessground(this.element.appendChild(h("div")), {
      autoCastle: false,
      animation: {
        enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches,
        duration: 250,
      },
      premovable: { enabled: false },
      movable: { free: false, rookCastle: true, events: { after: (a, b) => this.dropped(a + b) } },
      events: { select: onTouch },
    });
    measureAtEachTouch(this.ground, this.element);
    const input = h("input", {
      "aria-label": "Type a move",
      placeholder: "Type a move, such as e4",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      maxlength: 20,
    });
    const submit = async () => {
      const text = input.value.trim();
      input.value = "";
      if (text && !(await onMove(text)) && !input.value) {
        input.value = text;
        input.select();
      }
    };
    this.entry = form({ class: "entry" }, submit, input, h("button", {}, "Move"));
  }

  show(shown: Shown): void {
    const turn = sideToMove(shown.fen);
    const dests = new Map<Key, Key[]>();
    for (const [origin, target] of shown.legal.map(squares)) {
      dests.set(origin, [...(dests.get(origin) ?? []), target]);
    }
    if (shown.fen !== this.shown?.fen) {
      this.ground.cancelMove();
      this.draw([]);
    }
    this.shown = shown;
    this.element.setAttribute("aria-label", `Board. ${spokenPosition(shown.fen)}`);
    this.ground.set({
      fen: shown.fen,
      turnColor: turn,
      check: shown.check,
      lastMove: shown.lastMove ? squares(shown.lastMove) : undefined,
      movable: { color: shown.legal.length ? turn : undefined, dests },
    });
  }

  draw(shapes: DrawShape[]): void {
    this.ground.setAutoShapes(shapes);
  }

  get bottom(): Color {
    return this.ground.state.orientation;
  }

  set bottom(color: Color) {
    this.ground.set({ orientation: color });
  }

  private async dropped(path: string): Promise<void> {
    const before = this.shown;
    if (!before) return;
    let move: string | null | undefined = before.legal.find((legal) => legal.startsWith(path));
    if (before.legal.includes(`${path}n`)) {
      const color = sideToMove(before.fen);
      const choices = Object.entries(PROMOTIONS).map(([letter, role]): [Node, string] => [
        h("span", { class: "promotion" }, figure({ color, role }), capital(role)),
        path + letter,
      ]);
      move = await choose("Promote to", choices);
    }
    if (!(move && (await this.onMove(move))) && this.shown) this.show(this.shown);
  }
}
