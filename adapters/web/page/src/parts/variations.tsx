// A tree of moves, written as in a book: each variation in brackets after the move that it replaces.

import type { ComponentChildren } from "preact";
import type { Branch, Study } from "../state/analysis";
import { moveNumber } from "../state/words";
import { Move, MoveBox } from "./moves";

const NAGS = ["", "!", "?", "!!", "??", "!?", "?!"];

export function Variations({ study }: { study: Study }) {
  const current = study.current.value;

  function line(first: Branch | undefined): ComponentChildren[] {
    const parts: ComponentChildren[] = [];
    let needsNumber = true;
    for (let branch = first; branch?.parent; branch = branch.children[0]) {
      const [own, { fen, turn, children }] = [branch, branch.parent];
      const number = needsNumber || turn === "white" ? `${moveNumber(fen)} ` : "";
      const glyph = NAGS[own.nags?.[0] ?? 0] ?? "";
      const others = children[0] === own ? children.slice(1) : [];
      parts.push(
        <Move
          text={number + own.san + glyph}
          isCurrent={own === current}
          onClick={() => study.go(own)}
        />,
        own.comment && <q>{own.comment}</q>,
        ...others.map((other) => (
          <span key={other.move} class="variation">
            {line(other)}
          </span>
        )),
      );
      needsNumber = others.length > 0 || Boolean(own.comment);
    }
    return parts;
  }

  return (
    <MoveBox kind="tree" place={`${study.edits.value} ${current?.fen}`}>
      {line(study.root?.children[0])}
    </MoveBox>
  );
}
