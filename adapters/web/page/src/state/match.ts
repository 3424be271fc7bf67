// A game that the engine in the page referees: against the computer, or between two people.

import { batch, computed, type Signal, signal } from "@preact/signals";
import type { Message, Op, Reply, Success } from "../library/api";
import type { Judgement, State } from "../library/declared";
import { Adviser } from "./adviser";
import { ask, pause } from "./engine";
import { arrow, problem } from "./marks";
import { playSound } from "./sounds";
import { Steps } from "./steps";
import { canProve } from "./variants";
import { type Color, inWords, sentence } from "./words";

const PAUSE_BEFORE_REPLY = 600;
const SECONDS_TOO_FEW_TO_PAUSE = 20;
const CLOCK_WATCH = 250;
const JUDGING_SECONDS = 0.8;

interface Keeper {
  /** Told of every state in turn, with its PGN. */
  keep?(state: State, pgn: string): void;
  speaksUp(): boolean;
}

export const sideOf = (state: State): Color => (state.human === "black" ? "black" : "white");

/** A proof can condemn a move for a reason that no learner could see on the board. */
const isWorthAWord = ({ judgement: { grade, idea }, state }: Success<"judge">) =>
  grade === "blunder" && !(canProve(state.variant) && idea === "worse");

export class Match {
  readonly state: Signal<State>;
  readonly steps: Steps;
  readonly adviser: Adviser;
  readonly bottom: Signal<Color>;
  /** The computer waits while the coach speaks of it. */
  readonly blunder = signal<Judgement | null>(null);
  /** Why the computer has not moved, if it could not. */
  readonly holdUp = signal<string | null>(null);
  /** Counts the requests that change the game. A reply to an earlier one is not shown. */
  private latest = 0;
  private answered = 0;
  /** What is done on the board while the engine loads waits until the game is whole again. */
  private begun: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly game: string,
    first: State,
    private readonly keeper: Keeper,
  ) {
    this.state = signal(first);
    this.bottom = signal(sideOf(first));
    this.steps = new Steps(this.state, async (ply) => {
      const reply = await this.ask({ op: "state", ply });
      return reply.ok ? reply.position : undefined;
    });
    this.adviser = new Adviser(
      computed(() => {
        const { fen, result, touched } = this.state.value;
        return `${fen} ${result} ${touched} ${this.steps.ply.value}`;
      }),
    );
    setInterval(() => this.watchClock(), CLOCK_WATCH);
  }

  async ask<Name extends Op>(message: Message<Name>): Promise<Reply<Name>> {
    await this.begun;
    return ask<Name>({ ...message, game: this.game });
  }

  /** For whatever may change the game. `onSuccess` comes before the new state is kept. */
  async send<Name extends Op>(
    message: Message<Name>,
    onSuccess?: (reply: Success<Name>) => void,
  ): Promise<Reply<Name>> {
    const ticket = ++this.latest;
    const [reply, written] = await Promise.all([
      ask<Name>({ ...message, game: this.game }),
      ask({ op: "pgn", game: this.game }),
    ]);
    this.answered = ticket;
    if (reply.ok) onSuccess?.(reply);
    if (!written.ok) return reply;
    this.keeper.keep?.(written.state, written.pgn);
    if (ticket !== this.latest) return reply;
    this.show(written.state, message.op);
    const isWaiting = message.op === "open" && written.state.computer_to_move;
    const hasMoved = reply.ok && (message.op === "move" || isWaiting);
    if (reply.ok || message.op !== "reply") this.goOn(ticket, hasMoved);
    else if (written.state.computer_to_move) this.holdUp.value = inWords(reply.error);
    return reply;
  }

  private show(state: State, op: Op): void {
    const before = this.state.value;
    const isSame = state.fen === before.fen && state.result === before.result;
    const isAnother = op === "new" || op === "open";
    batch(() => {
      this.state.value = state;
      this.holdUp.value = null;
      if (!isSame || isAnother) this.blunder.value = null;
    });
    if (!isSame && !isAnother && state.winner) {
      playSound([state.winner, "both"].includes(state.human) ? "success" : "failure");
    }
  }

  /** The computer waits a moment, so that a child can follow. Meanwhile the coach may object. */
  private async goOn(ticket: number, hasMoved: boolean): Promise<void> {
    const { clock, turn, computer_to_move } = this.state.value;
    const isHurried = clock && clock[turn] <= SECONDS_TOO_FEW_TO_PAUSE;
    const moment = pause(isHurried ? 0 : PAUSE_BEFORE_REPLY);
    if (hasMoved && !clock && this.keeper.speaksUp()) {
      const reply = await this.ask({ op: "judge", time: JUDGING_SECONDS });
      if (ticket === this.latest && reply.ok && isWorthAWord(reply)) {
        this.blunder.value = reply.judgement;
      }
    }
    await moment;
    if (computer_to_move && ticket === this.latest && !this.blunder.value) {
      this.send({ op: "reply" });
    }
  }

  /** The engine notices a fallen flag when it is asked. Asking also keeps the times stored. */
  private async watchClock(): Promise<void> {
    const { clock, computer_to_move } = this.state.value;
    if (!clock?.running || computer_to_move || this.answered !== this.latest) return;
    const passed = performance.now() - this.steps.since;
    if (passed >= Math.min(1, clock[clock.running]) * 1000) await this.send({ op: "state" });
  }

  async act<Name extends Op>(message: Message<Name>): Promise<Reply<Name>> {
    this.adviser.say(null);
    await this.begun;
    const reply = await this.send(message);
    if (!reply.ok) this.adviser.say(problem(inWords(reply.error)));
    return reply;
  }

  /** Resolves to what was wrong, or to null once the game has begun. */
  async begin(
    message: Message<"new"> | Message<"open">,
    onSuccess?: (state: State) => void,
  ): Promise<string | null> {
    const sent = this.send<"new" | "open">(message, ({ state }) => {
      this.bottom.value = sideOf(state);
      onSuccess?.(state);
    });
    this.begun = sent;
    const reply = await sent;
    if (!reply.ok) return inWords(reply.error);
    this.steps.go(Infinity);
    const problems = "problems" in reply ? reply.problems : [];
    this.adviser.say(problems.length ? { text: problems.map(sentence).join(" ") } : null);
    return null;
  }

  /** If an earlier position is shown, says that this is for the last one. */
  private refusesEarlier(deed: string): boolean {
    if (this.steps.isAtEnd.value) return false;
    this.adviser.say(problem(`This is an earlier position. Go back to the game to ${deed}.`));
    return true;
  }

  async move(move: string): Promise<boolean> {
    return !this.refusesEarlier("move") && (await this.act({ op: "move", move })).ok;
  }

  touch(square: string): void {
    const { touch_move, touched, computer_to_move, legal } = this.state.value;
    const isFree = touch_move && !touched && !computer_to_move && this.steps.isAtEnd.value;
    if (isFree && legal.some((move) => move.startsWith(square))) this.send({ op: "touch", square });
  }

  async takeBack(): Promise<void> {
    if (this.refusesEarlier("take a move back")) return;
    const { computer_to_move, moves } = this.state.value;
    const done = this.act({ op: "take_back", only_ending: true });
    // A search cannot be interrupted, but the board need not wait for it.
    if (computer_to_move) this.steps.go(moves.length - 1);
    await done;
    this.steps.go(Infinity);
  }

  playOn(): void {
    this.blunder.value = null;
    this.act({ op: "state" });
  }

  hint(): void {
    const [ply, time] = [this.steps.ply.value, canProve(this.state.value.variant) ? 1 : 0.5];
    this.adviser.nextHint(() => this.ask({ op: "hint", ply, time }));
  }

  threats(): void {
    if (this.refusesEarlier("see its threats")) return;
    this.adviser.look(
      () => this.ask({ op: "threats" }),
      ({ threats: { text, moves } }) => ({ text, marks: moves.map((move) => arrow(move, "red")) }),
    );
  }

  async offerDraw(color: Color): Promise<void> {
    const reply = await this.act({ op: "offer_draw", color });
    if (reply.ok && !reply.accepted && !reply.state.draw_offer) {
      this.adviser.say({ text: "Pawnstorm says no to the draw, and plays on." });
    }
  }
}
