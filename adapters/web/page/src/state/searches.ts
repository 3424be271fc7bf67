// Work on the shown position that goes on in the background, for as long as it is shown.

import { useEffect, useState } from "preact/hooks";
import type { Message, Success } from "../library/api";
import type { Analysis, Gathered, Solution } from "../library/declared";
import { ask, inSlices } from "./engine";
import type { Shown } from "./marks";
import { canProve, type Rules } from "./variants";
import { inWords } from "./words";

const MILLISECONDS_TO_TYPE_ON = 200;

/** The latest answer to exactly this message, and what went wrong with it. */
function useSlices<Name extends "analyse" | "solve" | "own_sheet">(
  message: Message<Name> | null,
  isEnough: (reply: Success<Name>) => boolean = () => false,
): { reply?: Success<Name>; wrong?: string } {
  const key = JSON.stringify(message);
  const [found, setFound] = useState<{ key?: string; reply?: Success<Name>; wrong?: string }>({});
  useEffect(() => {
    let isWanted = true;
    (async () => {
      for await (const reply of message ? inSlices<Name>(message, () => isWanted) : []) {
        setFound(reply.ok ? { key, reply } : { key, wrong: inWords(reply.error) });
        if (reply.ok && isEnough(reply)) break;
      }
    })();
    return () => {
      isWanted = false;
    };
  }, [key]);
  return found.key === key ? found : {};
}

export function useLines(subject: object | null): { analysis?: Analysis; wrong?: string } {
  const limits = { lines: 3, time: 20, hash: 32 };
  const { reply, wrong } = useSlices<"analyse">(
    subject && { op: "analyse", ...subject, ...limits },
  );
  return { analysis: reply?.analysis, wrong };
}

/** Each legal move's proven result, or null while it is unknown. Null in a game without proofs. */
export function useProofs(rules: Rules, shown: Shown | null): Solution["moves"] | null {
  const fen = canProve(rules.variant) ? shown?.fen : undefined;
  const { reply } = useSlices<"solve">(
    fen ? { op: "solve", ...rules, fen, time: 120, hash: 64 } : null,
    ({ solution }) => Object.values(solution.moves).every(Boolean),
  );
  const unknown = Object.fromEntries(shown?.legal.map((move) => [move, null]) ?? []);
  return fen ? { ...unknown, ...reply?.solution.moves } : null;
}

/** Never an earlier sheet than the one that is asked for. */
export function useSheet(
  request: Message<"sheet"> | Message<"own_sheet"> | null,
): Gathered & { wrong?: string } {
  const own = useSlices<"own_sheet">(request?.op === "own_sheet" ? request : null);
  const key = JSON.stringify(request);
  const [found, setFound] = useState<Gathered & { key?: string; wrong?: string }>({});
  useEffect(() => {
    if (request?.op !== "sheet") return;
    const timer = setTimeout(async () => {
      const reply = await ask(request);
      setFound(reply.ok ? { key, sheet: reply.sheet } : { key, wrong: inWords(reply.error) });
    }, MILLISECONDS_TO_TYPE_ON);
    return () => clearTimeout(timer);
  }, [key]);
  return found.key === key ? found : { ...own.reply, wrong: own.wrong };
}
