// What a board shows: a position, and marks on it.

import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import type { Hint, Judgement, Mistake, Solution, Spot } from "../library/declared";

export type Shown = Pick<Spot, "fen" | "turn" | "check" | "legal" | "castles"> & {
  move?: string | null;
};

/** The coach's words, and the marks that go with them. */
export interface Advice {
  text: string;
  heading?: string;
  tone?: "problem" | "praise";
  marks?: DrawShape[];
}

export const EMPTY_BOARD: Shown = {
  fen: "8/8/8/8/8/8/8/8 w - - 0 1",
  turn: "white",
  check: false,
  legal: [],
  castles: {},
};

export const squaresOf = (move: string) => [move.slice(0, 2), move.slice(2, 4)] as [Key, Key];

export function arrow(move: string, brush: string): DrawShape {
  const [orig, dest] = squaresOf(move);
  return { orig, dest, brush };
}

export const ring = (square: string, brush: string): DrawShape => ({ orig: square as Key, brush });

export const problem = (text: string): Advice => ({ text, tone: "problem" });

/** What to look for, then the piece, then the move with the lines of its motif. */
export function hintStep(hint: Hint, step: number): Advice {
  const { steps, move, arrows } = hint;
  const motif = arrows
    .filter((pair) => !move.startsWith(pair))
    .map((pair) => arrow(pair, "yellow"));
  const marks = [[], [ring(move.slice(0, 2), "green")], [arrow(move, "green"), ...motif]][step];
  return { heading: `Hint ${step + 1} of ${steps.length}`, text: steps[step] ?? "", marks };
}

/** For the position after the move. */
export const refutationOf = ({ refutation }: Mistake | Judgement) =>
  refutation.slice(0, 1).map((move) => arrow(move, "red"));

const BRUSHES = { win: "green", draw: "blue", loss: "red" };

export const proofMarks = (results: Solution["moves"]) =>
  Object.entries(results).map(([move, result]) => {
    const brush = result ? BRUSHES[result] : "paleGrey";
    return move[0] === move[2] ? ring(move.slice(2, 4), brush) : arrow(move, brush);
  });
