// The session's messages, as docs/session.md describes them.

export type Color = "white" | "black";
export type Result = "win" | "draw" | "loss";
export type Request = { op: string } & Record<string, unknown>;

export interface Position {
  fen: string;
  check: boolean;
}

export interface State extends Position {
  variant: string;
  rules: { double_step: boolean; en_passant: boolean; no_move: string } | null;
  level: string;
  human: Color | "both";
  start_fen: string;
  turn: Color;
  moves: string[];
  san: string[];
  legal: string[];
  result: string;
  message: string | null;
  computer_to_move: boolean;
  draw_offer: Color | null;
  can_take_back: boolean;
  touch_move: boolean;
  touched: string | null;
  clock: { control: string; white: number; black: number; running: Color | null } | null;
}

export interface Review {
  mistakes: { ply: number; better: string; kind: string; text: string }[];
  unproven: { first: number; text: string }[];
}

export interface Sheet {
  label: string;
  title: string;
  rules: string;
  exercises: { fen: string; task: string; note: string; answer: string; idea: string }[];
}

export interface Attempt extends Position {
  turn: Color;
  moves: string[];
  text: string;
  legal: string[];
  right: boolean;
  solved: boolean;
  hint: { square: string; text: string } | null;
}

/** Each op fills in only its own fields. */
export interface Reply {
  id: number | null;
  ok: boolean;
  error: { code: string; message: string };
  state: State;
  position: Position;
  accepted: boolean;
  done: boolean;
  hint: { move: string; san: string; reason: string };
  threats: { moves: string[]; text: string };
  review: Review;
  solution: { moves: Record<string, Result | null> };
  pgn: string;
  link: string;
  sheet: Sheet;
  pdf: string;
  puzzle: Record<"date" | "task" | "theme" | "difficulty" | "solution", string> & {
    line: string[];
  };
  attempt: Attempt;
}

export type Ask = (request: Request) => Promise<Reply>;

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
    firstState: State;
  };
}
