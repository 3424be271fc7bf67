// How the declared messages travel: between the page and its worker, and inside their envelopes.

import type { Cause, GameFacts, SessionOps, State } from "./declared";

export type Color = State["turn"];
export type Op = keyof SessionOps;

export interface Refusal {
  id: number | null;
  ok: false;
  error: Cause;
}

export interface Granted {
  id: number | null;
  ok: true;
  state: State;
}

/** The worker adds the PGN to every state. */
export interface Standing {
  state: State;
  pgn: string;
}

export type Request<Name extends Op = Op> = { op: Name } & SessionOps[Name]["takes"];
export type Success<Name extends Op> = Granted & Standing & SessionOps[Name]["gives"];
export type Reply<Name extends Op = Op> = Success<Name> | (Refusal & Partial<Standing>);
export type Ask = <Name extends Op>(request: Request<Name>) => Promise<Reply<Name>>;

export interface ToWorker {
  session: string;
  request: Request & { id: number };
}

export type FromWorker =
  | { kind: "progress"; share: number }
  | { kind: "ready" }
  | { kind: "failed"; reason: string }
  | { kind: "reply"; reply: Reply };

declare global {
  /** Written in by the build. */
  const BUILD: {
    version: string;
    neededFiles: string[];
    laterFiles: string[];
    engineBytes: number;
    games: GameFacts[];
    firstState: State;
  };
}
