// What to know after the lessons.

import { Diagram } from "../parts/diagram";

const TIPS = [
  {
    title: "Tips for chess",
    points: [
      "Put a pawn in the centre, bring out knights and bishops, and castle.",
      "After every move of your opponent, ask what it attacks.",
      "A knight or bishop is worth about 3 pawns, a rook 5 and a queen 9.",
    ],
    fen: "r1bq1rk1/pppp1ppp/2n2n2/2b1p3/2B1P3/2NP1N2/PPP2PPP/R1BQ1RK1",
    marks: "",
    caption: "Both sides have begun well.",
  },
  {
    title: "Tips for pawn wars",
    points: [
      "Before you offer a trade, count the attackers and the defenders.",
      "Keep pawns side by side, so that they can guard each other.",
      "Save spare moves. Whoever runs out of safe ones has to give a pawn away.",
      "Before a race, check two things. Can the slower player run out of moves, and so draw?" +
        " And can your pawn be taken en passant?",
    ],
    fen: "8/8/8/1P4p1/8/8/8/8",
    marks: "b6 b7 b8 g4 g3 g2 g1",
    caption: "White needs three moves and Black four. White wins, whoever starts.",
  },
];

export const Tips = () => (
  <>
    {TIPS.map(({ title, points, fen, marks, caption }) => (
      <article key={title} class="card tips">
        <div>
          <h2>{title}</h2>
          <ul>
            {points.map((point) => (
              <li key={point}>{point}</li>
            ))}
          </ul>
        </div>
        <figure>
          <Diagram fen={fen} marks={marks} />
          <figcaption class="aside">{caption}</figcaption>
        </figure>
      </article>
    ))}
  </>
);
