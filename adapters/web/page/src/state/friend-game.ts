// A game against a friend, or watched. The server is the referee.

import { batch, computed, signal } from "@preact/signals";
import type { Table } from "../library/declared";
import { Adviser } from "./adviser";
import { problem } from "./marks";
import { keepGame, keptGame } from "./past-games";
import { go } from "./route";
import { type Answer, Line, myName, type SocketOp, type Wish } from "./server";
import { Steps } from "./steps";
import { type Color, inWords } from "./words";

export class FriendGame {
  readonly state = signal(FIRST_STATE);
  readonly table = signal<Table | null>(null);
  readonly bottom = signal<Color>("white");
  readonly isSignedIn = signal(false);
  /** Why there is no news from the server, if there is none. */
  readonly cutOff = signal<string | null>(null);
  readonly steps = new Steps(this.state, async (ply) => {
    const answer = await this.line.ask({ op: "state", ply });
    return answer.ok ? answer.position : undefined;
  });
  readonly adviser = new Adviser(computed(() => `${this.state.value.fen} ${this.steps.ply.value}`));
  private line: Line;

  constructor(private readonly id: string) {
    this.line = this.connect();
  }

  private connect(): Line {
    myName().then((name) => {
      this.isSignedIn.value = Boolean(name);
    });
    return new Line(this.id, (answer) => this.receive(answer));
  }

  /** The server learns who is speaking when the connection is made. */
  reconnect(): void {
    this.line.close();
    this.line = this.connect();
  }

  close(): void {
    this.line.close();
  }

  private receive(answer: Answer): void {
    if (!answer.ok) {
      const isLost = answer.error.code === "offline";
      this.cutOff.value = isLost
        ? "No connection to the server. Trying again…"
        : inWords(answer.error);
      return;
    }
    const [before, { table, state }] = [this.table.value, answer];
    batch(() => {
      [this.table.value, this.state.value, this.cutOff.value] = [table, state, null];
      if (before?.you !== table.you) this.bottom.value = table.you ?? "white";
    });
    if (table.you && table.status === "finished" && before?.status === "playing") this.keep();
    if (before && !before.rematch && table.rematch && table.you) go(`friends=${table.rematch}`);
  }

  async act<Name extends SocketOp>(wish: Wish<Name>): Promise<Answer<Name>> {
    this.adviser.say(null);
    const answer = await this.line.ask(wish);
    if (!answer.ok) this.adviser.say(problem(inWords(answer.error)));
    return answer;
  }

  async move(move: string): Promise<boolean> {
    if (this.steps.isAtEnd.value) {
      return (await this.act({ op: "move", move, revision: this.table.value?.revision })).ok;
    }
    this.adviser.say(problem("This is an earlier position. Go back to the game to move."));
    return false;
  }

  /** Puts the finished game among the past ones, and resolves to its id there. */
  async keep(): Promise<string | null> {
    const id = `friend-${this.id}`;
    if (keptGame(id)) return id;
    const answer = await this.act({ op: "pgn" });
    if (!answer.ok) return null;
    const { pgn, table } = answer;
    const state = { ...answer.state, white: table.white, black: table.black };
    keepGame({ id, time: Date.now(), pgn, state, you: table.you ?? undefined });
    return id;
  }
}
