// The types of pawnstorm.js.

import type { Cause, SessionOps, State } from "./declared";

export type Op = keyof SessionOps;

export interface Envelope {
  id?: string | number | null;
  /** Without it, a message means the one unnamed game. */
  game?: string;
}

export type Message<Name extends Op = Op> = { op: Name } & Envelope & SessionOps[Name]["takes"];

/** Every reply has the `state` of the game that the message means, if there is one. */
export type Success<Name extends Op = Op> = Envelope & {
  ok: true;
  state: State;
} & SessionOps[Name]["gives"];
export type Refusal = Envelope & { ok: false; error: Cause; state?: State };
export type Reply<Name extends Op = Op> = Success<Name> | Refusal;

export interface Engine {
  /** Messages are answered in order. It never rejects: a bad message gets a refusal. */
  send<Name extends Op>(message: Message<Name>): Promise<Reply<Name>>;
  /** Resolves once the files that only some ops need have arrived too. */
  complete: Promise<void>;
  /** Ends the worker, and with it all games. */
  close(): void;
}

export interface StartOptions {
  /** Told, from 0 to 1, how much has arrived of the files that something is waiting for. */
  onProgress?(share: number): void;
  /** Keep the checked files in the browser's cache storage. */
  keep?: boolean;
}

/** Its message is for the visitor to read. */
export interface LoadError extends Error {
  code: "unreachable" | "stalled" | "damaged" | "unsupported";
}

/** Loads the engine from the folder of this file. Rejects with a `LoadError`. */
export declare function start(options?: StartOptions): Promise<Engine>;

export declare const version: string;
