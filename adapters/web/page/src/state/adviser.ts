// The coach's words about the position that is shown. They go when the position does.

import { effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Reply } from "../library/api";
import type { Hint } from "../library/declared";
import { type Advice, hintStep, problem } from "./marks";
import { inWords } from "./words";

export class Adviser {
  readonly advice = signal<Advice | null>(null);
  private hint: { found: Hint; step: number } | null = null;
  private isLooking = false;
  private ticket = 0;

  /** `subject` changes whenever earlier advice stops being true. */
  constructor(subject: ReadonlySignal<unknown>) {
    effect(() => {
      subject.value;
      this.hint = null;
      this.say(null);
    });
  }

  say(advice: Advice | null): void {
    this.ticket++;
    this.isLooking = false;
    this.advice.value = advice;
  }

  /** Says what comes of a question to the engine, unless something else was said meanwhile. */
  async look<Answer extends Reply>(
    question: () => Promise<Answer>,
    told: (answer: Answer & { ok: true }) => Advice,
  ): Promise<void> {
    if (this.isLooking) return;
    this.say({ text: "Looking…" });
    this.isLooking = true;
    const [ticket, answer] = [this.ticket, await question()];
    if (ticket !== this.ticket) return;
    this.say(answer.ok ? told(answer as Answer & { ok: true }) : problem(inWords(answer.error)));
  }

  /** Each call gives more away. */
  async nextHint(question: () => Promise<Reply<"hint">>): Promise<void> {
    if (this.hint) {
      this.hint.step = Math.min(this.hint.step + 1, this.hint.found.steps.length - 1);
      return this.say(hintStep(this.hint.found, this.hint.step));
    }
    await this.look(question, ({ hint }) => {
      this.hint = { found: hint, step: 0 };
      return hintStep(hint, 0);
    });
  }
}
