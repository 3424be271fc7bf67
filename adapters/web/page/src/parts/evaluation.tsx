// What the engine makes of a position: the bar and the best lines. Scores are for White.

import type { Analysis, Line } from "../library/declared";
import { type Color, capital, moveNumber, opposite } from "../state/words";

const MOST_PLIES = 10;

function scoreOf({ cp, mate, result }: Line, turn: Color): string {
  const sign = turn === "white" ? 1 : -1;
  if (result === "draw") return "Draw";
  if (mate) return `#${sign * mate}`.replace("-", "−");
  if (result) return `${capital(result === "win" ? turn : opposite(turn))} wins`;
  const pawns = (sign * (cp ?? 0)) / 100;
  return Math.abs(pawns) < 0.05 ? "0.0" : `${pawns < 0 ? "−" : "+"}${Math.abs(pawns).toFixed(1)}`;
}

/** The bar stays where it was until there is news, so that it does not jump at each move. */
export function EvaluationBar({ analysis, share }: { analysis?: Analysis; share: number }) {
  const best = analysis?.lines[0];
  return (
    <div class="caption">
      <b class="score">{best ? scoreOf(best, analysis.turn) : ""}</b>
      <div class="bar" role="img" aria-label={`White's chances: ${Math.round(100 * share)}%`}>
        <div style={{ transform: `scaleX(${share})` }} />
      </div>
      <span class="depth">{best && !best.result && `Depth ${analysis.depth}`}</span>
    </div>
  );
}

export function BestLines({
  analysis,
  onMove,
}: {
  analysis: Analysis;
  onMove(move: string): unknown;
}) {
  const written = (san: string, index: number) => {
    const number = moveNumber(analysis.fen, index);
    return index && number.endsWith("...") ? san : `${number} ${san}`;
  };
  return (
    <ol class="best" aria-label="The best lines">
      {analysis.lines.map((line, rank) => (
        <li key={rank}>
          <button type="button" class="plain" onClick={() => onMove(line.moves[0] ?? "")}>
            <b>{scoreOf(line, analysis.turn)}</b>
            <span>{line.san.slice(0, MOST_PLIES).map(written).join(" ")}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}
