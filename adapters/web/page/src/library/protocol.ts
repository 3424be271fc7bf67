// What pawnstorm.js and its worker tell each other. Messages and replies travel as JSON text.

import type { Trouble } from "./troubles";

export type ToWorker = { kind: "start"; keep: boolean } | { kind: "message"; text: string };

export type FromWorker =
  | { kind: "hello"; version: string }
  | { kind: "progress"; share: number }
  | { kind: "ready" }
  | { kind: "complete" }
  | { kind: "failed"; trouble: Trouble }
  | { kind: "reply"; text: string };
