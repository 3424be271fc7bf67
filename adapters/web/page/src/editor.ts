// Sets a position up, by typing it or by placing pieces. The engine judges the result.

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Key, MouchEvent, Piece, Role } from "@lichess-org/chessground/types";
import { measureAtEachTouch } from "./board";
import { figure } from "./diagram";
import { button, field, fill, h, named, select } from "./dom";

export class Editor {
  readonly text = h("textarea", { rows: 2, spellcheck: "false", autocapitalize: "off" });
  readonly element: HTMLElement;
  private readonly turn = select(...named("white", "black"));
  private readonly spares = h("div", { class: "spares" });
  private readonly ground: Api;
  private chosen: Piece | null = null;
  private mayCastle = false;

  constructor() {
    const board = h("div");
    const clear = button("Clear the board", () => this.place("8/8/8/8/8/8/8/8"));
    this.element = h(
      "div",
      { class: "editor wide" },
      field("Position (FEN)", this.text),
      h(
        "p",
        { class: "aside" },
        "Or drag pieces on and off the board, or tap one and then a square.",
      ),
      h("div", { class: "board", "aria-hidden": "true" }, board),
      this.spares,
      h("div", { class: "fields" }, field("To move", this.turn), clear),
    );
    this.ground = Chessground(board, {
      autoCastle: false,
      animation: { enabled: false },
      highlight: { lastMove: false },
      draggable: { deleteOnDropOff: true },
      events: { change: () => this.write(), select: (key) => this.put(key) },
    });
    measureAtEachTouch(this.ground, this.element);
    this.turn.addEventListener("change", () => this.write());
    this.text.addEventListener("input", () => this.read());
  }

  open(fen: string, roles: Role[]): void {
    [this.mayCastle, this.chosen, this.text.value] = [roles.includes("rook"), null, fen];
    const pieces = (["white", "black"] as const).flatMap((color) =>
      roles.map((role) => ({ color, role })),
    );
    fill(this.spares, ...pieces.map((piece) => this.spare(piece)));
    this.ground.redrawAll();
    this.read();
  }

  private spare(piece: Piece): HTMLElement {
    const label = { "aria-label": `${piece.color} ${piece.role}`, "aria-pressed": "false" };
    const spare = h("button", { type: "button", ...label }, figure(piece));
    spare.addEventListener("pointerdown", () => {
      this.chosen = this.chosen === piece ? null : piece;
      for (const other of this.spares.children) {
        other.setAttribute("aria-pressed", String(other === spare && this.chosen !== null));
      }
    });
    const drag = (event: Event) => this.ground.dragNewPiece(piece, event as MouchEvent, true);
    spare.addEventListener("mousedown", drag);
    spare.addEventListener("touchstart", drag, { passive: true });
    return spare;
  }

  private put(key: Key): void {
    if (!this.chosen || this.ground.state.pieces.has(key)) return;
    this.ground.selectSquare(null);
    this.ground.setPieces(new Map([[key, { ...this.chosen }]]));
    this.write();
  }

  private place(placement: string): void {
    this.ground.set({ fen: placement });
    this.write();
  }

  /** Claims every castling right: the engine drops those that the position rules out. */
  private write(): void {
    this.text.value = `${this.ground.getFen()} ${this.turn.value[0]}${this.mayCastle ? " KQkq" : ""}`;
  }

  private read(): void {
    const [placement = "", side] = this.text.value.trim().split(/\s+/);
    this.turn.value = side?.toLowerCase() === "b" ? "black" : "white";
    if (/^([pnbrqk1-8]{1,8}\/){7}[pnbrqk1-8]{1,8}$/i.test(placement))
      this.ground.set({ fen: placement });
  }
}
