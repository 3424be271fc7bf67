// The review of a kept game, and the second try at a mistake.

import { computed, signal } from "@preact/signals";
import type { Mistake, Node, Review } from "../library/declared";
import { Adviser } from "./adviser";
import { ask, inSlices } from "./engine";
import { arrow, EMPTY_BOARD, problem, refutationOf, type Shown } from "./marks";
import { announce } from "./notices";
import { type Kept, opening, ownSide } from "./past-games";
import { playSound } from "./sounds";
import { rulesOf } from "./variants";
import { type Color, capital, inWords, spokenMove, toldTo, withoutAnswer } from "./words";

const MOST_SECONDS = 60;
const reviews = new Map<string, Review>();

interface Trial {
  mistake: Mistake;
  /** The position after a good move, once one is found. */
  solved?: Shown;
}

export class Reviewing {
  readonly nodes = signal<Node[]>([]);
  readonly review = signal<Review | null>(null);
  readonly isDone = signal(false);
  readonly failure = signal<string | null>(null);
  /** Null shows the summary, over the last position. */
  readonly ply = signal<number | null>(null);
  readonly trial = signal<Trial | null>(null);
  readonly bottom = signal<Color>("white");
  readonly adviser = new Adviser(computed(() => [this.ply.value, this.trial.value]));
  readonly place = computed(() => this.ply.value ?? this.kept.state.moves.length);
  readonly ownMistakes = computed(() => (this.review.value?.mistakes ?? []).filter(this.isOwn));
  readonly shown = computed<Shown>(() => {
    const trial = this.trial.value;
    const node = this.nodes.value[this.place.value];
    if (trial) return trial.solved ?? node ?? EMPTY_BOARD;
    return { ...(node ?? this.kept.state), legal: [], castles: {} };
  });
  private isWanted = true;

  constructor(readonly kept: Kept) {
    this.bottom.value = ownSide(kept) === "black" ? "black" : "white";
  }

  readonly isOwn = ({ color }: { color: string }) => [color, "both"].includes(ownSide(this.kept));

  async start(): Promise<void> {
    const { variant, rules, start_fen, moves } = this.kept.state;
    const [game, key] = ["review", JSON.stringify([variant, rules, start_fen, moves])];
    const [opened, tree] = await Promise.all([
      ask({ ...opening(this.kept), clock: "none", game }),
      ask({ op: "tree", game }),
    ]);
    for (const reply of [tree, opened]) if (!reply.ok) this.failure.value = inWords(reply.error);
    if (!opened.ok || !tree.ok) return;
    this.nodes.value = tree.nodes.slice(0, moves.length + 1);
    this.review.value = reviews.get(key) ?? null;
    this.isDone.value = reviews.has(key);
    const message = { op: "review", time: MOST_SECONDS, game } as const;
    for await (const reply of inSlices(message, () => this.isWanted && !this.isDone.value)) {
      if (!reply.ok) this.failure.value = inWords(reply.error);
      else {
        [this.review.value, this.isDone.value] = [reply.review, reply.done];
        if (reply.done) reviews.set(key, reply.review);
      }
    }
  }

  stop(): void {
    this.isWanted = false;
  }

  go(target: number | null): void {
    const { san } = this.kept.state;
    const ply = target === null ? null : Math.max(0, Math.min(target, san.length));
    [this.trial.value, this.ply.value] = [null, ply];
    if (ply) announce(`Move ${ply}: ${spokenMove(san[ply - 1] ?? "")}.`);
  }

  /** After the last comes the summary. */
  nextMistake(): void {
    const from = this.trial.value ? this.trial.value.mistake.ply + 1 : (this.ply.value ?? 0);
    const next = this.ownMistakes.value.find(({ ply }) => ply >= from);
    this.go(next ? next.ply + 1 : null);
  }

  tryAgain(mistake: Mistake): void {
    [this.ply.value, this.trial.value] = [mistake.ply, { mistake }];
    const text = `${capital(mistake.color)} played ${this.kept.state.san[mistake.ply]} here.`;
    const marks = [arrow(mistake.move, "red")];
    this.adviser.say({ heading: "Try again", text: `${text} Find a better move.`, marks });
  }

  hint(): void {
    const ply = this.place.value;
    this.adviser.nextHint(() => ask({ op: "hint", ply, time: 0.5, game: "review" }));
  }

  async move(move: string): Promise<boolean> {
    const [trial, game] = [this.trial.value, "trial"];
    if (!trial || trial.solved) {
      this.adviser.say(problem("To move here, choose Try again at a mistake, or Analyse."));
      return false;
    }
    const { fen } = this.shown.value;
    ask({ op: "new", ...rulesOf(this.kept.state), fen, human: "both", game });
    const moved = await ask({ op: "move", move, game });
    const judged = moved.ok ? await ask({ op: "judge", time: 1.5, game }) : moved;
    if (trial !== this.trial.value) return true;
    if (!judged.ok) {
      this.adviser.say(problem(inWords(judged.error)));
      return false;
    }
    const { grade, text, move: tried } = judged.judgement;
    const isBetter = tried === trial.mistake.better || ["find", "best", "good"].includes(grade);
    if (tried === trial.mistake.move || !isBetter) {
      const why = tried === trial.mistake.move ? "That is the move of the game." : text;
      const marks = [arrow(tried, "yellow"), ...refutationOf(judged.judgement)];
      const told = toldTo(ownSide(this.kept), withoutAnswer(why));
      this.adviser.say({ ...problem(told), heading: "Not yet", marks });
      playSound("failure");
      return false;
    }
    this.trial.value = { ...trial, solved: { ...judged.state, legal: [], move: tried } };
    const praise = ["find", "best", "good"].includes(grade) ? text : "That is the better move.";
    this.adviser.say({ heading: "Well done!", text: praise, tone: "praise" });
    playSound("success");
    return true;
  }
}
