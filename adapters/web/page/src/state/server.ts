// The friend server: its routes, and a game's WebSocket that comes back by itself.

import type { Refusal } from "../library/api";
import { ROUTES, type Routes, type SocketOps, type State, type Table } from "../library/declared";

/** The friend server marks its page. A plain host has no friends to offer. */
export const HAS_SERVER = Boolean(document.querySelector("meta[name=friends][content=yes]"));
const LONGEST_WAIT_TO_RECONNECT = 5000;

export type SocketOp = keyof SocketOps;
export type Wish<Name extends SocketOp = SocketOp> = { op: Name } & SocketOps[Name]["takes"];
export type Answer<Name extends SocketOp = SocketOp> =
  | ({ id: number | null; ok: true; state: State; table: Table } & SocketOps[Name]["gives"])
  | Refusal;

const unreachable = (): Refusal => ({
  id: null,
  ok: false,
  error: { code: "offline", message: "the server cannot be reached" },
});

export async function call<Name extends keyof Routes>(
  route: Name,
  fields: Routes[Name]["takes"],
): Promise<({ ok: true } & Routes[Name]["gives"]) | Refusal> {
  const [method, path] = ROUTES[route];
  const query = method === "GET" ? new URLSearchParams(fields as Record<string, string>) : "";
  const body = method === "GET" ? null : JSON.stringify(fields);
  try {
    return await (await fetch(`api/${path}?${query}`.replace(/\?$/, ""), { method, body })).json();
  } catch {
    return unreachable();
  }
}

/** The player who is signed in, if the server can be reached and knows one. */
export async function myName(): Promise<string | null> {
  const answer = await call("me", {});
  return answer.ok ? answer.name : null;
}

export class Line {
  private socket: WebSocket | null = null;
  private readonly waiting = new Map<unknown, (answer: Answer) => void>();
  private lastId = 0;
  private failures = 0;
  private isClosed = false;

  /** `onNews` gets every answer that holds the game, a refusal of the connection, and its loss. */
  constructor(
    private readonly game: string,
    private readonly onNews: (answer: Answer) => void,
  ) {
    this.connect();
  }

  ask<Name extends SocketOp>(request: Wish<Name>): Promise<Answer<Name>> {
    if (this.socket?.readyState !== WebSocket.OPEN) return Promise.resolve(unreachable());
    this.socket.send(JSON.stringify({ ...request, id: ++this.lastId }));
    return new Promise((resolve) =>
      this.waiting.set(this.lastId, resolve as (answer: Answer) => void),
    );
  }

  close(): void {
    this.isClosed = true;
    this.socket?.close();
  }

  private connect(): void {
    if (this.isClosed) return;
    const address = new URL(`api/games/${encodeURIComponent(this.game)}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.socket = new WebSocket(address);
    this.socket.onmessage = ({ data }) => {
      const answer: Answer = JSON.parse(data);
      this.failures = 0;
      if (!this.isClosed && (answer.ok || answer.id === null)) this.onNews(answer);
      if (!answer.ok && answer.id === null) this.close();
      this.waiting.get(answer.id)?.(answer);
      this.waiting.delete(answer.id);
    };
    this.socket.onclose = () => {
      for (const resolve of this.waiting.values()) resolve(unreachable());
      this.waiting.clear();
      if (this.isClosed) return;
      this.onNews(unreachable());
      setTimeout(
        () => this.connect(),
        Math.min(250 * 2 ** this.failures++, LONGEST_WAIT_TO_RECONNECT),
      );
    };
  }
}
