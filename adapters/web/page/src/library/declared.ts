// Written by packaging/write_messages.py from the Python records. Do not edit.

export interface ClockState {
  control: string;
  white: number;
  black: number;
  running: "white" | "black" | null;
}

export interface State {
  variant: string;
  rules: Record<string, string | boolean> | null;
  level: string;
  elo: number | null;
  human: string;
  white: string | null;
  black: string | null;
  start_fen: string;
  fen: string;
  turn: "white" | "black";
  check: boolean;
  moves: string[];
  san: string[];
  legal: string[];
  castles: Record<string, string>;
  result: string;
  termination: string | null;
  winner: "white" | "black" | null;
  message: string | null;
  computer_to_move: boolean;
  draw_offer: "white" | "black" | null;
  can_take_back: boolean;
  touch_move: boolean;
  touched: string | null;
  clock: ClockState | null;
}

export interface Cause {
  code: string;
  message: string;
}

export interface Table {
  id: string;
  status: "waiting" | "playing" | "finished" | "cancelled";
  you: "white" | "black" | null;
  description: string;
  clock: string | null;
  white: string | null;
  black: string | null;
  take_backs: boolean;
  revision: number;
  take_back_request: "white" | "black" | null;
  rematch_offer: "white" | "black" | null;
  rematch: string | null;
  begun: boolean;
  declined: "draw" | "take_back" | "rematch" | null;
}

export interface Option {
  name: string;
  default: boolean | string;
  label: string;
  help: string;
  uci_name: string;
  choices: Record<string, string> | null;
  needs: string | null;
  is_rule: boolean;
}

export interface LessonFacts {
  id: string;
  title: string;
  figure: string;
  stages: number;
}

export interface Drill {
  id: string;
  title: string;
  figure: string;
  goal: "win" | "draw";
  advice: string;
  fens: string[];
}

export interface GameFacts {
  name: string;
  title: string;
  menu_place: number | null;
  options: Option[];
  pieces: string[];
  abilities: string[];
  odds: [string, string][];
  sheet_title: string | null;
  themes: Record<string, string>;
  lessons: LessonFacts[];
  drills: Drill[];
}

export interface Opening {
  variant?: string | null;
  fen?: string | null;
  start_number?: number | null;
  odds?: string | number | null;
  odds_by?: string | boolean | null;
}

export interface Playing {
  level?: string;
  elo?: number | null;
  human?: string;
  white?: string | null;
  black?: string | null;
  clock?: string | number | null;
  take_backs?: boolean;
  touch_move?: boolean;
  seed?: number | null;
}

export interface Stored {
  link?: string;
  pgn?: string;
  number?: number;
}

export interface Opened {
  problems: string[];
}

export interface Pasted {
  text?: string;
  file?: string;
}

export interface Found {
  title?: string;
  link?: string;
  fen?: string;
  pgn?: string;
}

export interface Identified {
  found: Found[];
}

export interface TypedMove {
  move: string;
}

export interface Moved {
  move: string;
}

export interface Replied {
  move: string | null;
}

export interface Touch {
  square: string;
}

export interface Undoing {
  only_ending?: boolean;
}

export interface Redone {
  can_redo: boolean;
}

export interface Speaker {
  color?: string | boolean;
}

export interface Offered {
  accepted: boolean;
}

export interface Step {
  ply?: number;
}

export interface Position {
  ply: number;
  fen: string;
  check: boolean;
}

export interface Stepped {
  position?: Position;
}

export interface Advice {
  time?: number;
  nodes?: number;
  ply?: number;
}

export interface Hint {
  move: string;
  san: string;
  reason: string;
  kind: string;
  square: string | null;
  result: "win" | "draw" | "loss" | null;
  line: string[];
  motifs: string[];
  steps: string[];
  idea: string;
  arrows: string[];
}

export interface Hinted {
  hint: Hint;
}

export interface Threats {
  moves: string[];
  hanging: Record<string, string[]>;
  text: string;
}

export interface Warned {
  threats: Threats;
}

export interface Judging {
  time?: number;
  ply?: number;
}

export interface Judgement {
  ply: number;
  color: "white" | "black";
  move: string;
  grade: "find" | "best" | "good" | "inaccuracy" | "mistake" | "blunder" | "unproven";
  text: string;
  better: string | null;
  better_line: string[];
  refutation: string[];
  motifs: string[];
  idea: string;
}

export interface Judged {
  judgement: Judgement;
}

export interface Sliced {
  time?: number;
  slice?: number;
}

export interface Mistake {
  ply: number;
  color: string;
  move: string;
  better: string;
  kind: string;
  text: string;
  better_line: string[];
  refutation: string[];
  motifs: string[];
  idea: string;
}

export interface Span {
  first: number;
  last: number;
  gave_away: string | null;
  text: string;
}

export interface PlyScore {
  cp: number | null;
  mate: number | null;
  result: "win" | "draw" | "loss" | null;
  white_expectation: number;
}

export interface Review {
  mistakes: Mistake[];
  unproven: Span[];
  finds: Judgement[];
  accuracy: Record<string, number | null>;
  scores: (PlyScore | null)[];
  turning_point: number | null;
}

export interface Reviewed {
  review: Review;
  done: boolean;
}

export interface AsPgn {
  pgn: string;
}

export interface AsLink {
  link: string;
}

export interface Node {
  fen: string;
  turn: "white" | "black";
  check: boolean;
  legal: string[];
  castles: Record<string, string>;
  move: string | null;
  san: string | null;
  message: string | null;
  parent: number | null;
  comment: string;
  nags: number[];
}

export interface Tree {
  nodes: Node[];
}

export interface Lines {
  lines: string[];
}

export interface Subject {
  fen?: string;
  variant?: string;
}

export interface Whereabouts {
  ply?: number;
  moves?: string[];
}

export interface Spot {
  fen: string;
  turn: "white" | "black";
  check: boolean;
  legal: string[];
  castles: Record<string, string>;
  move: string | null;
  san: string | null;
  message: string | null;
}

export interface Located {
  spot: Spot;
}

export interface Extent {
  time?: number | null;
  nodes?: number | null;
  depth?: number | null;
  lines?: number;
  threads?: number;
}

export interface Study {
  ply?: number;
  moves?: string[];
  root_moves?: string[];
  hash?: number;
  slice?: number;
}

export interface Line {
  moves: string[];
  san: string[];
  cp: number | null;
  mate: number | null;
  wdl: [number, number, number];
  result: "win" | "draw" | "loss" | null;
  bound: "lower" | "upper" | null;
}

export interface Analysis {
  fen: string;
  turn: "white" | "black";
  lines: Line[];
  depth: number;
  seldepth: number;
  nodes: number;
  seconds: number;
  tbhits: number;
  problems: string[];
  termination: string | null;
  move: string | null;
  white_expectation: number;
}

export interface Analysed {
  analysis: Analysis;
  done: boolean;
}

export interface Rated {
  elo: number;
}

export interface Predicted {
  moves: Record<string, number>;
}

export interface Problem {
  position?: string;
  fen?: string;
  variant?: string;
}

export interface Effort {
  threads?: number;
  hash?: number;
  no_book?: boolean;
  result_only?: boolean;
}

export interface Runner {
  square: string;
  moves_to_go: number;
}

export interface Solution {
  fen: string;
  result: "win" | "draw" | "loss" | null;
  move: string | null;
  moves: Record<string, "win" | "draw" | "loss" | null>;
  line: string[];
  distance: number | null;
  race: Record<string, Runner[]>;
  game_over: boolean;
  nodes: number;
  seconds: number;
  proven: boolean;
}

export interface Solved {
  solution: Solution;
  done: boolean;
}

export interface Bench {
  nodes: number;
  nodes_per_second: number;
}

export interface Benched {
  bench: Bench;
}

export interface SheetChoice {
  number?: number;
  count?: number;
  difficulty?: string;
  variant?: string;
  theme?: string;
}

export interface Layout {
  paper?: string;
  per_page?: number;
  key?: string;
  title?: string | null;
}

export interface Printing {
  pdf?: boolean;
}

export interface Task {
  fen: string;
  move: string;
  line: string[];
  task: string;
  note: string;
  answer: string;
  idea: string;
  motifs: string[];
  rating: number | null;
  reason: string;
}

export interface SheetContent {
  format: number;
  number: number;
  difficulty: string;
  variant: string;
  title: string;
  label: string;
  rules: string;
  exercises: Task[];
}

export interface Printed {
  pdf?: string;
  sheet: SheetContent;
}

export interface Tries {
  date?: string;
  moves?: string[];
}

export interface DailyPuzzle {
  date: string;
  fen: string;
  line: string[];
  theme: string;
  motifs: string[];
  rating: number;
  difficulty: string;
  task: string;
  solution: string;
}

export interface Clue {
  square: string;
  text: string;
}

export interface AttemptState {
  fen: string;
  turn: "white" | "black";
  check: boolean;
  legal: string[];
  castles: Record<string, string>;
  moves: string[];
  text: string;
  right: boolean;
  refutation: string | null;
  solved: boolean;
  hint: Clue | null;
  move: string | null;
}

export interface Puzzled {
  puzzle: DailyPuzzle;
  attempt: AttemptState;
}

export interface OwnGames {
  pgns: string[];
  colors?: string[];
  number?: number;
  count?: number;
  variant?: string;
  slice?: number;
}

export interface Gathered {
  pdf?: string;
  sheet?: SheetContent;
  games?: number;
  done?: boolean;
}

export interface PracticeChoice {
  variant?: string;
  theme?: string;
  rating?: number;
  seen?: string[];
  name?: string;
  moves?: string[];
}

export interface Practised {
  name: string;
  exercise: Task;
  attempt: AttemptState;
}

export interface LessonChoice {
  lesson: string;
  stage?: number;
  moves?: string[];
}

export interface Taught {
  fen: string;
  turn: "white" | "black";
  check: boolean;
  legal: string[];
  castles: Record<string, string>;
  text: string;
  stars: string[];
  move: string | null;
  outcome: "open" | "right" | "wrong";
  remark: string;
}

export interface Presence {
  away: ("white" | "black")[];
}

export interface Revision {
  revision?: number;
}

export interface Who {
  name: string | null;
}

export interface Credentials {
  secret: string;
  name: string;
}

export interface NewSecret {
  secret: string;
  new_secret: string;
}

export interface Secret {
  secret: string;
}

export interface Seat {
  color?: string;
}

export interface Terms {
  clock?: string | number;
  take_backs?: boolean;
}

export interface Once {
  once?: string;
}

export interface Invited {
  game: string;
}

export interface Paging {
  page?: number;
}

export interface Listed {
  id: string;
  status: "waiting" | "playing" | "finished" | "cancelled";
  you: "white" | "black" | null;
  description: string;
  clock: string | null;
  opponent: string | null;
  plies: number;
  turn: "white" | "black" | null;
  result: string;
  created: number;
}

export interface Games {
  games: Listed[];
  more: boolean;
}

export interface SessionOps {
  new: { takes: Opening & Record<string, unknown> & Playing; gives: object };
  open: { takes: Stored & Playing; gives: Opened };
  identify: { takes: Pasted; gives: Identified };
  close: { takes: object; gives: object };
  move: { takes: TypedMove; gives: Moved };
  reply: { takes: object; gives: Replied };
  touch: { takes: Touch; gives: object };
  take_back: { takes: Undoing; gives: object };
  redo: { takes: object; gives: Redone };
  offer_draw: { takes: Speaker; gives: Offered };
  accept_draw: { takes: Speaker; gives: object };
  decline_draw: { takes: Speaker; gives: object };
  resign: { takes: Speaker; gives: object };
  state: { takes: Step; gives: Stepped };
  hint: { takes: Advice; gives: Hinted };
  threats: { takes: object; gives: Warned };
  judge: { takes: Judging; gives: Judged };
  review: { takes: Sliced; gives: Reviewed };
  pgn: { takes: object; gives: AsPgn };
  link: { takes: object; gives: AsLink };
  tree: { takes: object; gives: Tree };
  write_tree: { takes: Lines; gives: AsPgn };
  position: { takes: Subject & Record<string, unknown> & Whereabouts; gives: Located };
  analyse: { takes: Subject & Record<string, unknown> & Extent & Study; gives: Analysed };
  human_moves: { takes: Rated & Subject & Record<string, unknown> & Whereabouts; gives: Predicted };
  stop: { takes: object; gives: object };
  solve: { takes: Problem & Record<string, unknown> & Effort & Sliced; gives: Solved };
  bench: { takes: object; gives: Benched };
  sheet: { takes: SheetChoice & Record<string, unknown> & Layout & Printing; gives: Printed };
  puzzle: { takes: Tries; gives: Puzzled };
  own_sheet: { takes: OwnGames & Layout & Printing; gives: Gathered };
  practice: { takes: PracticeChoice; gives: Practised };
  lesson: { takes: LessonChoice; gives: Taught };
}

export interface SocketOps {
  ping: { takes: object; gives: Presence };
  state: { takes: Step; gives: Stepped };
  pgn: { takes: object; gives: AsPgn };
  link: { takes: object; gives: AsLink };
  join: { takes: object; gives: object };
  cancel: { takes: object; gives: object };
  call_off: { takes: object; gives: object };
  move: { takes: TypedMove & Revision; gives: Moved };
  offer_draw: { takes: Speaker; gives: Offered };
  accept_draw: { takes: Speaker; gives: object };
  decline_draw: { takes: Speaker; gives: object };
  resign: { takes: Speaker; gives: object };
  take_back: { takes: object; gives: object };
  accept_take_back: { takes: object; gives: object };
  decline_take_back: { takes: object; gives: object };
  rematch: { takes: object; gives: object };
  withdraw_rematch: { takes: object; gives: object };
  decline_rematch: { takes: object; gives: object };
}

export interface Routes {
  me: { takes: object; gives: Who };
  sign_up: { takes: Credentials; gives: Who };
  sign_in: { takes: Credentials; gives: Who };
  sign_out: { takes: object; gives: Who };
  change_secret: { takes: NewSecret; gives: Who };
  delete_account: { takes: Secret; gives: Who };
  invite: { takes: Seat & Opening & Record<string, unknown> & Terms & Once; gives: Invited };
  games: { takes: Paging; gives: Games };
}

export const ROUTES = {
  me: ["GET", "me"],
  sign_up: ["POST", "sign_up"],
  sign_in: ["POST", "sign_in"],
  sign_out: ["POST", "sign_out"],
  change_secret: ["POST", "change_secret"],
  delete_account: ["POST", "delete_account"],
  invite: ["POST", "games"],
  games: ["GET", "games"],
} as const;
