// One exercise on the stage.

import type { ComponentChildren } from "preact";
import { loading } from "../state/engine";
import { EMPTY_BOARD } from "../state/marks";
import type { Solving } from "../state/solving";
import { Stage, Tool } from "./stage";

interface SolverProps {
  solving: Solving;
  caption: ComponentChildren;
  /** The tools around Hint and Solution. */
  before?: ComponentChildren;
  after: ComponentChildren;
}

export function Solver({ solving, caption, before, after }: SolverProps) {
  const [posed, advice] = [solving.posed.value, solving.advice.value];
  const isOff = !posed || posed.attempt.solved;
  const waiting = loading.value === null ? "Looking for an exercise…" : "Loading…";
  return (
    <Stage
      shown={posed ? { ...posed.attempt, move: posed.attempt.moves.at(-1) } : EMPTY_BOARD}
      bottom={solving.bottom.value}
      over={<div class="caption">{caption}</div>}
      status={posed?.task ?? (advice ? "No exercise" : waiting)}
      advice={advice ?? (posed?.note ? { text: posed.note } : null)}
      onMove={(move) => solving.move(move)}
      tools={
        <>
          {before}
          <Tool icon="hint" label="Hint" isOff={isOff} onClick={() => solving.hint()} />
          <Tool
            icon="eye"
            label="Show the solution"
            short="Solution"
            isOff={isOff}
            onClick={() => solving.showSolution()}
          />
          {after}
        </>
      }
    />
  );
}
