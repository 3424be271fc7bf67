// A game against a friend, or watched. The server is the referee.

import { batch, computed, signal } from "@preact/signals";
import type { Table } from "../library/declared";
import { Adviser } from "./adviser";
import { pause } from "./engine";
import { type Answer, Line, type SocketOp, type View, type Wish } from "./line";
import { problem } from "./marks";
import { keepGame, keptGame } from "./past-games";
import { go } from "./route";
import { call } from "./server";
import { Steps } from "./steps";
import * as storage from "./storage";
import { type Color, inSquares, inWords, opposite } from "./words";

const MILLISECONDS_TO_CONFIRM = 700;

/** The server plays a move only at its revision, so it can be sent any number of times. */
interface Unconfirmed {
  move: string;
  revision: number;
}

export class FriendGame {
  readonly state = signal(FIRST_STATE);
  readonly table = signal<Table | null>(null);
  readonly bottom = signal<Color>("white");
  readonly away = signal<Color[]>([]);
  readonly isCutOff = signal(false);
  readonly refusal = signal<string | null>(null);
  /** Null until the server has told. */
  readonly isSignedIn = signal<boolean | null>(null);
  /** The visitor had a seat, and has been signed out. */
  readonly isUnseated = signal(false);
  /** A move that is taking its time. */
  readonly late = signal<string | null>(null);
  /** What came to nothing, until the game changes or the visitor does something. */
  readonly mishap = signal<string | null>(null);
  readonly steps = new Steps(this.state, async (ply) => {
    const answer = await this.line.ask({ op: "state", ply });
    return answer.ok ? answer.position : undefined;
  });
  readonly adviser = new Adviser(
    computed(() => {
      const [{ fen }, table] = [this.state.value, this.table.value];
      return `${fen} ${this.steps.ply.value} ${table?.you} ${table?.status} ${this.isCutOff.value}`;
    }),
  );
  private readonly key: string;
  private readonly underWay = new Set<SocketOp>();
  private unconfirmed: Unconfirmed | null;
  private line: Line;
  private isLeft = false;

  constructor(private readonly id: string) {
    this.key = `pawnstorm ${storage.HOME} unconfirmed ${id}`;
    this.unconfirmed = storage.attempt(() => JSON.parse(sessionStorage.getItem(this.key) ?? ""));
    this.late.value = this.unconfirmed?.move ?? null;
    this.line = this.connect();
  }

  private connect(): Line {
    return new Line(this.id, {
      onView: (view) => this.show(view),
      onAway: (away) => {
        if (String(away) !== String(this.away.value)) this.away.value = away;
      },
      onLine: (isUp) => {
        this.isCutOff.value = !isUp;
        if (isUp) this.catchUp();
      },
      onRefusal: ({ error }) => {
        this.refusal.value = inWords(error);
      },
    });
  }

  /** The server learns who is speaking when the connection is made. */
  reconnect(): void {
    this.line.close();
    this.line = this.connect();
  }

  /** An unconfirmed move still goes, wherever the visitor is by then. */
  close(): void {
    this.isLeft = true;
    if (!this.unconfirmed) this.line.close();
  }

  private async catchUp(): Promise<void> {
    if (this.table.value?.you) return void this.submit();
    const answer = await call("me", {});
    if (answer.ok) this.isSignedIn.value = Boolean(answer.name);
    else setTimeout(() => this.isCutOff.value || this.catchUp(), MILLISECONDS_TO_CONFIRM);
  }

  private show({ table, state }: View): void {
    const before = this.table.value;
    batch(() => {
      [this.table.value, this.state.value] = [table, state];
      if (table.you && table.you !== before?.you) this.bottom.value = table.you;
      this.isUnseated.value = !table.you && (this.isUnseated.value || Boolean(before?.you));
      if (before?.revision !== table.revision || before.status !== table.status) {
        this.mishap.value = null;
      }
      if (table.status !== "playing" && table.revision === this.unconfirmed?.revision) {
        this.mishap.value = `Your move ${inSquares(this.unconfirmed.move)} did not arrive in time.`;
      }
      const wasOffered = table.you && before?.rematch_offer === opposite(table.you);
      if (wasOffered && !table.rematch_offer && !this.underWay.size && !table.rematch) {
        this.mishap.value = "The offer of a rematch has ended.";
      }
      const isPast = table.revision !== this.unconfirmed?.revision || table.status !== "playing";
      if (isPast) this.remember(null);
    });
    if (this.isLeft) return;
    // Another tab may have brought a new sign-in.
    if (before?.you && !table.you) this.reconnect();
    if (table.you && table.status === "finished" && before?.status === "playing") this.keep();
    if (before && !before.rematch && table.rematch && table.you) go(`friends=${table.rematch}`);
  }

  private remember(move: Unconfirmed | null): void {
    this.unconfirmed = move;
    if (!move) this.late.value = null;
    if (!move && this.isLeft) this.line.close();
    storage.attempt(() =>
      move
        ? sessionStorage.setItem(this.key, JSON.stringify(move))
        : sessionStorage.removeItem(this.key),
    );
  }

  /** A second tap while the first is under way does nothing. */
  async act<Name extends SocketOp>(wish: Wish<Name>): Promise<Answer<Name> | null> {
    if (this.underWay.has(wish.op)) return null;
    this.adviser.say(null);
    this.mishap.value = null;
    this.underWay.add(wish.op);
    const answer = await this.line.ask(wish);
    this.underWay.delete(wish.op);
    if (answer.ok) return answer;
    if (answer.error.code === "not_signed_in") this.reconnect();
    else if (answer.error.code !== "offline") this.adviser.say(problem(inWords(answer.error)));
    else this.mishap.value = "Your last tap got no answer. If nothing has changed, tap again.";
    return answer;
  }

  /** False if it was refused. One that is only late is sent until the server has answered. */
  async move(move: string): Promise<boolean> {
    const objection = !this.steps.isAtEnd.value
      ? "This is an earlier position. Go back to the game to move."
      : this.unconfirmed
        ? "Your last move is still on its way."
        : this.state.value.turn !== this.table.value?.you && "It is not your turn.";
    this.adviser.say(objection ? problem(objection) : null);
    if (objection) return false;
    const own = { move, revision: this.table.value?.revision ?? 0 };
    this.mishap.value = null;
    this.remember(own);
    const isTaken = await Promise.race([this.submit(), pause(MILLISECONDS_TO_CONFIRM)]);
    if (this.unconfirmed === own) this.late.value = move;
    return isTaken !== false;
  }

  private async submit(): Promise<boolean> {
    const own = this.unconfirmed;
    const answer = own && (await this.line.ask({ op: "move", ...own }));
    if (!answer || answer.ok || own !== this.unconfirmed) return true;
    const { code } = answer.error;
    if (code === "not_signed_in") this.reconnect();
    if (code === "offline" || code === "not_signed_in") return true;
    this.remember(null);
    this.adviser.say(problem(inWords(answer.error)));
    return false;
  }

  /** Puts the finished game among the past ones, and resolves to its id there. */
  async keep(): Promise<string | null> {
    const id = `friend-${this.id}`;
    if (keptGame(id)) return id;
    const answer = await this.line.ask({ op: "pgn" });
    if (!answer.ok) return null;
    const { pgn, table } = answer;
    const state = { ...answer.state, white: table.white, black: table.black };
    keepGame({ id, time: Date.now(), pgn, state, you: table.you ?? undefined });
    return id;
  }
}
