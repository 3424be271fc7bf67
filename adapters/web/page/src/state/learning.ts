// A learner's way through one lesson.

import { signal } from "@preact/signals";
import type { LessonFacts, Taught } from "../library/declared";
import { ask } from "./engine";
import { playSound } from "./sounds";
import { markDone, progress } from "./training";
import { inWords } from "./words";

export class Learning {
  readonly stage = signal(0);
  readonly taught = signal<Taught | null>(null);
  /** What was wrong with a typed move. */
  readonly wrong = signal<string | null>(null);
  private moves: string[] = [];
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly lesson: LessonFacts) {}

  begin(stage: number): Promise<boolean> {
    return this.inTurn(() => this.show(stage, []));
  }

  move(move: string): Promise<boolean> {
    return this.inTurn(() => this.show(this.stage.value, [...this.moves, move]));
  }

  private inTurn(step: () => Promise<boolean>): Promise<boolean> {
    const done = this.queue.then(step);
    this.queue = done;
    return done;
  }

  /** A lesson is done once each of its stages is, in however many sittings. */
  private count(stage: number): void {
    const name = `lesson ${this.lesson.id}`;
    markDone(`${name} ${stage}`);
    const done = progress.now.value.done.filter((other) => other.startsWith(`${name} `));
    if (done.length >= this.lesson.stages) markDone(name);
  }

  private async show(stage: number, moves: string[]): Promise<boolean> {
    const reply = await ask({ op: "lesson", lesson: this.lesson.id, stage, moves });
    this.wrong.value = reply.ok ? null : inWords(reply.error);
    if (!reply.ok) return false;
    [this.moves, this.stage.value, this.taught.value] = [moves, stage, reply];
    if (reply.outcome !== "open") playSound(reply.outcome === "right" ? "success" : "failure");
    if (reply.outcome === "right") this.count(stage);
    return true;
  }
}
