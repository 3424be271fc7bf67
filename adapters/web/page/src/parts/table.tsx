// A game on the stage, with its players, clocks and moves. Local and friend games share it.

import { read } from "@lichess-org/chessground/fen";
import type { ComponentChildren, ComponentProps } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ClockState } from "../library/declared";
import type { Steps } from "../state/steps";
import { type Color, opposite } from "../state/words";
import { Button } from "./controls";
import { Figure } from "./diagram";
import { Moves } from "./moves";
import { Stage, StepTools } from "./stage";

const KINDS = ["queen", "rook", "bishop", "knight", "pawn"];
const CLOCK_TICK = 100;
const SECONDS_WITH_TENTHS = 10;

export const Player = (props: { color: Color; name: string; children?: ComponentChildren }) => (
  <div class="player">
    <i class={props.color} />
    <span class="name">{props.name}</span>
    {props.children}
  </div>
);

/** The other side's pieces, of each kind of which it has fewer. */
function Surplus({ fen, color }: { fen: string; color: Color }) {
  const pieces = [...read(fen).values()];
  const taken = KINDS.flatMap((kind) => {
    const own = pieces.filter(({ role }) => role === kind);
    const lead = own.reduce((sum, piece) => sum + (piece.color === color ? 1 : -1), 0);
    return Array.from({ length: Math.max(lead, 0) }, (_, index) => (
      <Figure key={kind + index} color={opposite(color)} kind={kind} />
    ));
  });
  return <span class="surplus">{taken}</span>;
}

function clockText(seconds: number): string {
  if (seconds < SECONDS_WITH_TENTHS) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

interface ClockProps {
  clock: ClockState;
  color: Color;
  since: number;
  isCutOff?: boolean;
}

/** Only the referee calls a flag, and without a connection nobody here knows the time. */
function Clock({ clock, color, since, isCutOff }: ClockProps) {
  const isRunning = clock.running === color;
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = isRunning ? setInterval(() => setTicks((count) => count + 1), CLOCK_TICK) : 0;
    return () => clearInterval(timer);
  }, [isRunning]);
  const left = clock[color] - (isRunning ? (performance.now() - since) / 1000 : 0);
  return (
    <span class={isRunning ? "clock running" : "clock"} role="timer">
      {isCutOff && isRunning ? "–:––" : clockText(Math.max(left, isRunning ? 0.1 : 0))}
    </span>
  );
}

interface TableProps extends Omit<ComponentProps<typeof Stage>, "shown"> {
  steps: Steps;
  nameOf(color: Color): string;
  mayMove: boolean;
  /** The visitor's side, against somebody else. */
  you?: Color | null;
  away?: Color[];
  isCutOff?: boolean;
}

export function Table({ steps, nameOf, mayMove, you, away, isCutOff, ...rest }: TableProps) {
  const [state, ply, shown] = [steps.state.value, steps.ply.value, steps.shown.value];
  const isAtEnd = steps.isAtEnd.value;
  const player = (color: Color) => (
    <Player color={color} name={nameOf(color)}>
      <Surplus fen={shown.fen} color={color} />
      {away?.includes(color) && <span class="away">away</span>}
      {state.clock && (
        <Clock clock={state.clock} color={color} since={steps.since} isCutOff={isCutOff} />
      )}
    </Player>
  );
  return (
    <Stage
      {...rest}
      shown={mayMove ? shown : { ...shown, legal: [] }}
      premover={(state.clock && state.result === "*" && isAtEnd && you) || undefined}
      over={player(opposite(rest.bottom))}
      under={player(rest.bottom)}
      status={isAtEnd ? rest.status : "An earlier position"}
      moves={<Moves state={state} ply={ply} go={(target) => steps.go(target)} />}
      tools={
        <>
          {rest.tools}
          <StepTools
            step={(plies) => steps.go(steps.ply.peek() + plies)}
            isFirst={!ply}
            isLast={isAtEnd}
          />
        </>
      }
    >
      {isAtEnd ? (
        rest.children
      ) : (
        <div class="buttons">
          <Button onClick={() => steps.go(Infinity)}>Back to the game</Button>
        </div>
      )}
    </Stage>
  );
}
