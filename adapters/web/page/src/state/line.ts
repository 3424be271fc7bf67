// A game's WebSocket. A heartbeat tells when it has died, and it comes back by itself.

import type { Refusal } from "../library/api";
import type { Presence, SocketOps, State, Table } from "../library/declared";
import { onWaking, unreachable } from "./server";

/** All in milliseconds. A silent end is noticed within the sum of the first three. */
const [WATCH, BEAT, PATIENCE] = [200, 2000, 2200];
const PATIENCE_AFTER_WAKING = 700;
const [SHORTEST_WAIT, LONGEST_WAIT] = [250, 2000];
/** A slow attempt to connect goes on beside the later ones. */
const MOST_ATTEMPTS = 4;

export type SocketOp = Exclude<keyof SocketOps, "ping">;
export type Wish<Name extends SocketOp = SocketOp> = { op: Name } & SocketOps[Name]["takes"];
export type View = { id: number | null; ok: true; state: State; table: Table };
export type Answer<Name extends SocketOp = SocketOp> = (View & SocketOps[Name]["gives"]) | Refusal;

export interface Listener {
  onView(view: View): void;
  onAway(away: Presence["away"]): void;
  /** Once it is up again, the game has been told anew. */
  onLine(isUp: boolean): void;
  /** The server has refused the connection for good. */
  onRefusal(refusal: Refusal): void;
}

export class Line {
  /** It is kept while it is in doubt, as it may speak again before a new one does. */
  private socket: WebSocket | null = null;
  private attempts: WebSocket[] = [];
  private readonly waiting = new Map<unknown, (answer: Answer) => void>();
  private readonly ended = new AbortController();
  private readonly timer = setInterval(() => this.watch(), WATCH);
  private isUp: boolean | null = null;
  private lastId = 0;
  private sentAt = 0;
  /** The server has to be heard by then. */
  private deadline = performance.now() + BEAT + PATIENCE;
  private nextTry = 0;
  private tries = 0;

  constructor(
    private readonly game: string,
    private readonly listener: Listener,
  ) {
    this.connect();
    onWaking(() => this.wake(), this.ended.signal);
    addEventListener("offline", () => this.wake(), { signal: this.ended.signal });
  }

  /** Resolves to an `offline` refusal if the connection ends first. It may have arrived even so. */
  ask<Name extends SocketOp>(wish: Wish<Name>): Promise<Answer<Name>> {
    if (!this.isUp) return Promise.resolve(unreachable());
    const id = this.send(wish);
    return new Promise((resolve) => this.waiting.set(id, resolve as (answer: Answer) => void));
  }

  close(): void {
    clearInterval(this.timer);
    this.ended.abort();
    this.adopt(null);
  }

  private send(message: object, patience = PATIENCE): number {
    this.sentAt = performance.now();
    this.deadline = Math.min(this.deadline, this.sentAt + patience);
    this.socket?.send(JSON.stringify({ ...message, id: ++this.lastId }));
    return this.lastId;
  }

  private wake(): void {
    this.tries = 0;
    if (this.isUp) this.send({ op: "ping" }, PATIENCE_AFTER_WAKING);
    else this.connect();
  }

  private watch(): void {
    const now = performance.now();
    if (now > this.deadline) this.setUp(false);
    if (this.isUp && now - this.sentAt >= BEAT) this.send({ op: "ping" });
    else if (this.isUp === false && now >= this.nextTry) this.connect();
  }

  private setUp(isUp: boolean): void {
    if (isUp === this.isUp) return;
    this.isUp = isUp;
    this.listener.onLine(isUp);
  }

  private connect(): void {
    const address = new URL(`api/games/${encodeURIComponent(this.game)}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.onmessage = ({ data }) => this.receive(socket, JSON.parse(data));
    socket.onclose = () => this.lose(socket);
    if (this.attempts.push(socket) > MOST_ATTEMPTS) dismiss(this.attempts.shift());
    this.nextTry = performance.now() + Math.min(SHORTEST_WAIT * 2 ** ++this.tries, LONGEST_WAIT);
  }

  private lose(socket: WebSocket): void {
    this.attempts = this.attempts.filter((other) => other !== socket);
    if (socket === this.socket) this.adopt(null, this.attempts);
    this.setUp(false);
  }

  /** Every other socket goes, but for those that are spared. */
  private adopt(socket: WebSocket | null, spared: WebSocket[] = []): void {
    for (const other of [this.socket, ...this.attempts]) {
      if (other && other !== socket && !spared.includes(other)) dismiss(other);
    }
    if (socket !== this.socket) {
      for (const resolve of this.waiting.values()) resolve(unreachable());
      this.waiting.clear();
    }
    [this.socket, this.attempts] = [socket, spared];
  }

  private receive(socket: WebSocket, news: Answer | ({ id: null; ok: true } & Presence)): void {
    if (!news.ok && news.id === null) {
      if (news.error.code === "too_many" && this.isUp !== null) return; // dead ones soon make room
      this.close();
      this.listener.onRefusal(news);
      return;
    }
    const isNew = socket !== this.socket;
    this.adopt(socket);
    [this.deadline, this.tries] = [Infinity, 0];
    if (isNew) this.send({ op: "ping" });
    if ("table" in news) this.listener.onView(news);
    if ("away" in news) this.listener.onAway(news.away);
    else this.waiting.get(news.id)?.(news);
    this.waiting.delete(news.id);
    this.setUp(true);
  }
}

function dismiss(socket: WebSocket | undefined): void {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}
