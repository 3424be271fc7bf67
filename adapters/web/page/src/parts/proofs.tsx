// What is proven of each legal move, in words beside the board's colours.

import type { Solution } from "../library/declared";

const WORDS = { win: "wins", draw: "draws", loss: "loses", unknown: "not proven" };

export function Proofs({ results }: { results: Solution["moves"] }) {
  const verdicts = Object.entries(WORDS).flatMap(([result, word]) =>
    Object.keys(results)
      .filter((move) => (results[move] ?? "unknown") === result)
      .sort()
      .map((move) => (
        <li key={move} class={result}>
          {`${move.slice(0, 2)}-${move.slice(2, 4)} ${word}`}
        </li>
      )),
  );
  return (
    <ul class="chips" aria-label="What each move does">
      {verdicts}
    </ul>
  );
}
