// A person's way through one exercise: the daily puzzle, or one for training.

import { signal } from "@preact/signals";
import type { Refusal } from "../library/api";
import type { AttemptState } from "../library/declared";
import { pause } from "./engine";
import { type Advice, problem, ring } from "./marks";
import { playSound } from "./sounds";
import { type Color, inWords } from "./words";

const PAUSE_BEFORE_ANSWER = 400;
const PAUSE_BETWEEN_MOVES = 900;

export interface Posed {
  ok: true;
  task: string;
  note?: string;
  /** The first hint. */
  idea: string;
  /** Said once it is solved. */
  reason: string;
  attempt: AttemptState;
}

export class Solving {
  readonly posed = signal<Posed | null>(null);
  readonly advice = signal<Advice | null>(null);
  readonly bottom = signal<Color>("white");
  private found: string[] = [];
  private hints = 0;
  private ticket = 0;
  private lastMove = Promise.resolve(true);

  /** `onOutcome` is told once: at the first wrong move or help, or when it is solved without. */
  constructor(
    private readonly after: (moves: string[]) => Promise<Posed | Refusal>,
    private onOutcome?: (outcome: "solved" | "helped" | "failed") => void,
  ) {}

  private settle(outcome: "solved" | "helped" | "failed"): void {
    this.onOutcome?.(outcome);
    this.onOutcome = undefined;
  }

  async start(): Promise<void> {
    const ticket = ++this.ticket;
    [this.found, this.hints] = [[], 0];
    const posed = await this.after([]);
    if (ticket !== this.ticket) return;
    this.advice.value = posed.ok ? null : problem(inWords(posed.error));
    if (posed.ok) [this.posed.value, this.bottom.value] = [posed, posed.attempt.turn];
  }

  stop(): void {
    this.ticket++;
  }

  /** Moves that are typed quickly wait their turn. */
  move(move: string): Promise<boolean> {
    this.lastMove = this.lastMove.then(() => this.attempt(move));
    return this.lastMove;
  }

  private async attempt(move: string): Promise<boolean> {
    if (!this.posed.value) return false;
    const [ticket, moment] = [++this.ticket, pause(PAUSE_BEFORE_ANSWER)];
    const posed = await this.after([...this.found, move]);
    if (posed.ok && !posed.attempt.solved) await moment;
    if (ticket !== this.ticket) return true;
    if (!posed.ok) {
      this.advice.value = problem(inWords(posed.error));
      return false;
    }
    const { right, solved, text, refutation } = posed.attempt;
    if (!right) {
      this.advice.value = { heading: "That is not it", ...problem(`${refutation} Try again.`) };
      this.settle("failed");
      playSound("failure");
      return false;
    }
    this.found.push(move);
    this.posed.value = posed;
    this.advice.value = solved
      ? { heading: "Solved!", text: posed.reason || text, tone: "praise" }
      : { heading: "Right! Keep going", text, tone: "praise" };
    if (solved) {
      this.settle("solved");
      playSound("success");
    }
    return true;
  }

  hint(): void {
    const posed = this.posed.value;
    const clue = posed?.attempt.hint;
    if (!clue) return;
    this.settle("helped");
    this.advice.value =
      this.hints++ || this.found.length || !posed.idea
        ? { heading: "Hint", text: clue.text, marks: [ring(clue.square, "green")] }
        : { heading: "Hint", text: `The idea: ${posed.idea}.` };
  }

  async showSolution(): Promise<void> {
    const ticket = ++this.ticket;
    this.settle("failed");
    for (let move = this.posed.value?.attempt.move; move; ) {
      const posed = await this.after([...this.found, move]);
      if (ticket !== this.ticket || !posed.ok) return;
      const { text, solved } = posed.attempt;
      this.found.push(move);
      this.posed.value = posed;
      this.advice.value = { heading: "The solution", text: (solved && posed.reason) || text };
      move = posed.attempt.move;
      await pause(PAUSE_BETWEEN_MOVES);
    }
  }
}
