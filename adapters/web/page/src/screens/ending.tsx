// A basic ending, played out against the engine at its best.

import { useEffect, useState } from "preact/hooks";
import type { Drill, State } from "../library/declared";
import { Button } from "../parts/controls";
import { MatchTable } from "../parts/match-table";
import { Missing } from "../parts/missing";
import { Tool } from "../parts/stage";
import { Match } from "../state/match";
import { complain } from "../state/notices";
import { go } from "../state/route";
import { settings } from "../state/settings";
import { markDone } from "../state/training";

const DRILLS = GAMES.flatMap(({ name, drills }) =>
  drills.map((drill) => ({ ...drill, variant: name })),
);

const match = new Match(
  "ending",
  { ...FIRST_STATE, fen: "8/8/8/8/8/8/8/8 w", legal: [] },
  { speaksUp: () => settings.now.value.speaksUp },
);

const isReached = ({ goal }: Drill, { result, winner, human }: State) =>
  result !== "*" && (winner === human || (goal === "draw" && !winner));

function Ending({ drill }: { drill: (typeof DRILLS)[number] }) {
  const [index, setIndex] = useState(0);
  const [state, fen, { variant, goal, fens }] = [match.state.value, drill.fens[index] ?? "", drill];
  const isOwn = state.start_fen.startsWith(fen);
  const [isOver, isDone] = [isOwn && state.result !== "*", isOwn && isReached(drill, state)];
  const begin = async () => {
    const wrong = await match.begin({ op: "new", variant, fen, level: "expert", human: "white" });
    if (wrong) complain(wrong);
  };
  useEffect(() => void begin(), [fen]);
  useEffect(() => {
    if (isDone) markDone(`ending ${drill.id}`);
  }, [isDone]);
  const task = `${drill.title}: ${goal === "win" ? "win" : "draw"} as White`;
  const outcome = isDone
    ? ({ text: "Well done!", tone: "praise" } as const)
    : { text: `Not yet. ${drill.advice}` };
  return (
    <MatchTable
      match={match}
      status={isOver ? undefined : task}
      advice={isOver ? outcome : { text: drill.advice }}
      before={
        <>
          <Tool icon="list" label="Topics" onClick={() => go("train")} />
          <Tool icon="again" label="Start again" short="Again" onClick={begin} />
        </>
      }
    >
      {isDone && (
        <div class="buttons">
          <Button
            isPrimary
            onClick={() => (index + 1 < fens.length ? setIndex(index + 1) : go("train"))}
          >
            {index + 1 < fens.length ? "Next position" : "Back to the topics"}
          </Button>
        </div>
      )}
    </MatchTable>
  );
}

export function EndingScreen({ argument }: { argument: string }) {
  const drill = DRILLS.find(({ id }) => id === argument);
  return drill ? <Ending key={drill.id} drill={drill} /> : <Missing what="ending" place="train" />;
}
