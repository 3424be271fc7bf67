// Small pieces of wording.

import type { Signal } from "@preact/signals";
import type { Cause, State } from "../library/declared";

export type Color = State["turn"];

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

export const UNEXPECTED =
  "Sorry, something went wrong in Pawnstorm. Your games are safe. Please reload the page.";

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text: string) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const opposite = (color: Color): Color => (color === "white" ? "black" : "white");

export function flip(bottom: Signal<Color>): void {
  bottom.value = opposite(bottom.value);
}

/** A remark ends by naming the better move, and one about a missed chance is all about it. */
export const withoutAnswer = (remark: string) =>
  remark.replace(/ misses\b.*/, " misses a chance.").replace(/ Better\b.*/, "");

/** A remark begins with whose move it was. */
export const toldTo = (side: string, remark: string) =>
  remark.replace(new RegExp(`^${capital(side)}'s `), "Your move ");

export const spokenMove = (san: string) =>
  san.replace(/O-O-O|O-O|[KQRBNx=+#]/g, (sign) => SPOKEN[sign] ?? sign);

/** Such as "12." or "12...", for the move that is made from this position. */
export function moveNumber(fen: string, plies = 0): string {
  const [, side, , , , number] = fen.split(" ");
  const count = plies + (side === "b" ? 1 : 0);
  return `${Number(number) + Math.floor(count / 2)}${count % 2 ? "..." : "."}`;
}

/** The engine's and the server's messages are for people, but for these. */
export function inWords({ code, message }: Cause): string {
  if (code === "internal_error" || code === "closed") return UNEXPECTED;
  if (message.startsWith("the font lacks")) {
    return (
      "A saved PDF cannot have emoji in its title, or letters beyond Western European ones." +
      " Change the title, or use Print, which can."
    );
  }
  // A move that was sent after others is named with its number.
  const cause = code.endsWith("_move") ? message.replace(/^\d+\.+ (['"]).*?\1: /, "") : message;
  return /^[a-h][1-8x]/.test(cause) ? `${cause}.` : sentence(cause);
}

export const SQUARES = /^([a-h][1-8])([a-h][1-8])[qrbn]?$/;

/** A move as it was tapped or typed. */
export const inSquares = (move: string) => move.replace(SQUARES, "$1–$2");

export const clockInWords = (control: string) =>
  control.replace(/^[\d.]+/, "$& min").replace(/\+([\d.]+)/, " + $1 s");
