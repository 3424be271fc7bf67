// A game that the page's engine referees, with the coach beside it.

import type { DrawShape } from "@lichess-org/chessground/draw";
import type { ComponentChildren } from "preact";
import type { State } from "../library/declared";
import { type Advice, problem, refutationOf } from "../state/marks";
import { type Match, sideOf } from "../state/match";
import { playerName } from "../state/past-games";
import { capital, toldTo, withoutAnswer } from "../state/words";
import { Button } from "./controls";
import { Tool } from "./stage";
import { Table } from "./table";

interface MatchProps {
  match: Match;
  status?: string;
  /** For when the coach has nothing else to say. */
  advice?: Advice | null;
  marks?: DrawShape[];
  /** The tools before Hint. */
  before: ComponentChildren;
  children?: ComponentChildren;
}

function statusOf(state: State): string {
  if (state.message) return state.message;
  if (state.computer_to_move) return "Pawnstorm is thinking…";
  const turn = state.human === "both" ? `${capital(state.turn)} to move` : "Your move";
  return `${state.check ? "Check! " : ""}${turn}${state.touched ? `: you touched ${state.touched}` : ""}`;
}

export function MatchTable({ match, status, advice, marks, before, children }: MatchProps) {
  const [state, isAtEnd] = [match.state.value, match.steps.isAtEnd.value];
  const [blunder, holdUp] = isAtEnd ? [match.blunder.value, match.holdUp.value] : [];
  const objection = blunder && {
    text: toldTo(state.human, withoutAnswer(blunder.text)),
    marks: refutationOf(blunder),
  };
  const question = blunder ? (
    <>
      {state.can_take_back && (
        <Button isPrimary onClick={() => match.takeBack()}>
          Take it back
        </Button>
      )}
      <Button onClick={() => match.playOn()}>Play on</Button>
    </>
  ) : (
    holdUp && <Button onClick={() => match.playOn()}>Try again</Button>
  );
  const canHint = !isAtEnd || (state.result === "*" && !state.computer_to_move);
  return (
    <Table
      steps={match.steps}
      bottom={match.bottom.value}
      nameOf={(color) => playerName(state, color)}
      mayMove={!state.computer_to_move}
      you={state.human === "both" ? null : sideOf(state)}
      status={
        blunder && !state.message
          ? "Wait, look again!"
          : holdUp
            ? "Pawnstorm cannot move yet"
            : (status ?? statusOf(state))
      }
      advice={match.adviser.advice.value ?? objection ?? (holdUp ? problem(holdUp) : advice)}
      marks={objection ? undefined : marks}
      question={question}
      onMove={(move) => match.move(move)}
      onTouch={(square) => match.touch(square)}
      tools={
        <>
          {before}
          <Tool icon="hint" label="Hint" isOff={!canHint} onClick={() => match.hint()} />
          <Tool
            icon="undo"
            label="Take back"
            isOff={!state.can_take_back}
            onClick={() => match.takeBack()}
          />
        </>
      }
    >
      {children}
    </Table>
  );
}
