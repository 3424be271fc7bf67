// How a game swung: White's share of the points after each ply.

import type { Review } from "../library/declared";

interface GraphProps {
  scores: Review["scores"];
  grades: Map<number, string>;
  ply: number | null;
  go(ply: number): void;
}

export function Graph({ scores, grades, ply, go }: GraphProps) {
  const last = Math.max(scores.length - 1, 1);
  let share = 0.5;
  const points = scores.map((score, index) => {
    share = score?.white_expectation ?? share;
    return [(100 * index) / last, 100 * (1 - share)];
  });
  const point = (event: PointerEvent) => {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    if (event.buttons) go(Math.round((last * (event.clientX - left)) / width));
  };
  return (
    <div
      class="graph"
      role="img"
      aria-label="A graph of who was winning"
      onPointerDown={point}
      onPointerMove={point}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={`0,100 ${points.join(" ")} 100,100`} />
        <path d="M0 50h100" />
        {ply !== null && <path class="now" d={`M${(100 * ply) / last} 0v100`} />}
      </svg>
      {[...grades].map(([index, grade]) => {
        const [left, top = 0] = points[index + 1] ?? [];
        return (
          <i key={index} class={grade} style={{ left: `${left}%`, top: `${10 + 0.8 * top}%` }} />
        );
      })}
    </div>
  );
}
