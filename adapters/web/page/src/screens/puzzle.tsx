// Today's chess puzzle.

import { useEffect, useState } from "preact/hooks";
import { useOwned } from "../parts/hooks";
import { Solver } from "../parts/solver";
import { Tool } from "../parts/stage";
import { ask } from "../state/engine";
import { go } from "../state/route";
import { Solving } from "../state/solving";
import { capital } from "../state/words";

const CALENDAR_WATCH = 1000;

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function PuzzleScreen() {
  const [date, setDate] = useState(today);
  const [difficulty, setDifficulty] = useState("");
  useEffect(() => {
    const timer = setInterval(() => setDate(today()), CALENDAR_WATCH);
    return () => clearInterval(timer);
  }, []);
  async function after(moves: string[]) {
    const reply = await ask({ op: "puzzle", date, moves });
    if (!reply.ok) return reply;
    const { task, theme, solution, difficulty } = reply.puzzle;
    setDifficulty(difficulty);
    return {
      ok: true,
      task,
      idea: theme,
      reason: `${solution} (${theme})`,
      attempt: reply.attempt,
    } as const;
  }
  const solving = useOwned(
    date,
    () => new Solving(after),
    (own) => own.start(),
    (own) => own.stop(),
  );
  return (
    <Solver
      solving={solving}
      caption={
        <>
          <span>The puzzle of {date}</span>
          <span>{capital(difficulty)}</span>
        </>
      }
      after={
        <>
          <Tool icon="again" label="Start again" onClick={() => solving.start()} />
          <Tool
            icon="next"
            label="More puzzles"
            isNext={solving.posed.value?.attempt.solved}
            onClick={() => go("train")}
          />
        </>
      }
    />
  );
}
