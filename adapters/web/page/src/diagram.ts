// Positions to look at, to print, and to hear.

import { read } from "@lichess-org/chessground/fen";
import type { Key, Piece } from "@lichess-org/chessground/types";
import { capital, h } from "./dom";

const FILES = [..."abcdefgh"];
const SPOKEN: Record<string, string> = {
  K: "king ",
  Q: "queen ",
  R: "rook ",
  B: "bishop ",
  N: "knight ",
  x: " takes ",
  "=": " becomes ",
  "+": ", check",
  "#": ", checkmate",
  "O-O": "castles kingside",
  "O-O-O": "castles queenside",
};

export const spokenMove = (san: string) =>
  san.replace(/O-O-O|O-O|[KQRBNx=+#]/g, (sign) => SPOKEN[sign] ?? sign);

export function spokenPosition(fen: string): string {
  const pieces = [...read(fen)];
  const side = (color: string) =>
    pieces.filter(([, piece]) => piece.color === color).map(([key, { role }]) => `${role} ${key}`);
  return ["white", "black"]
    .map((color) => `${capital(color)}: ${side(color).join(", ")}.`)
    .join(" ");
}

/** One of chessground's piece pictures, outside a board. */
export function figure({ color, role }: Piece): HTMLElement {
  const piece = document.createElement("piece");
  piece.className = `${color} ${role}`;
  return h("span", { class: "cg-wrap figure" }, piece);
}

/** A still board that scales with its place, so that it also prints. */
export function diagram(fen: string, marks: string[] = []): HTMLElement {
  const pieces = read(fen);
  const cells = [8, 7, 6, 5, 4, 3, 2, 1].flatMap((rank) => [
    h("i", {}, String(rank)),
    ...FILES.map((file, index) => {
      const key = `${file}${rank}` as Key;
      const piece = pieces.get(key);
      const kinds = `${(index + rank) % 2 ? "dark" : "light"}${marks.includes(key) ? " marked" : ""}`;
      return h("div", { class: kinds }, piece ? figure(piece) : null);
    }),
  ]);
  const letters = ["", ...FILES].map((file) => h("i", {}, file));
  return h(
    "div",
    { class: "diagram", role: "img", "aria-label": spokenPosition(fen) },
    ...cells,
    ...letters,
  );
}
