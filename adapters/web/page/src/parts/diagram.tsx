// Positions to look at, to print, and to hear.

import { read } from "@lichess-org/chessground/fen";
import type { Key } from "@lichess-org/chessground/types";
import { Fragment, h } from "preact";
import { capital } from "../state/words";

const FILES = [..."abcdefgh"];

export function spokenPosition(fen: string): string {
  const pieces = [...read(fen)];
  const side = (color: string) =>
    pieces.filter(([, piece]) => piece.color === color).map(([key, { role }]) => `${role} ${key}`);
  return ["white", "black"]
    .map((color) => `${capital(color)}: ${side(color).join(", ") || "nothing"}.`)
    .join(" ");
}

/** One of chessground's piece pictures, outside a board. */
export const Figure = ({ color = "white", kind }: { color?: string; kind: string }) => (
  <span class="cg-wrap figure">{h("piece", { class: `${color} ${kind}` })}</span>
);

/** A still board that scales with its place, so that it also prints. */
export function Diagram({ fen, marks = "" }: { fen: string; marks?: string }) {
  const pieces = read(fen);
  const cell = (file: string, index: number, rank: number) => {
    const key = `${file}${rank}` as Key;
    const piece = pieces.get(key);
    const shade = (index + rank) % 2 ? "dark" : "light";
    return (
      <div key={key} class={marks.includes(key) ? `${shade} marked` : shade}>
        {piece && <Figure color={piece.color} kind={piece.role} />}
      </div>
    );
  };
  return (
    <div class="diagram" role="img" aria-label={spokenPosition(fen)}>
      {[8, 7, 6, 5, 4, 3, 2, 1].map((rank) => (
        <Fragment key={rank}>
          <i>{rank}</i>
          {FILES.map((file, index) => cell(file, index, rank))}
        </Fragment>
      ))}
      {["", ...FILES].map((file) => (
        <i key={file}>{file}</i>
      ))}
    </div>
  );
}
