// The friend server: its routes, and a game's WebSocket that comes back by itself.

import type { Color, Reply, Request } from "./messages";

const LONGEST_WAIT_TO_RECONNECT = 5000;

export interface Seats {
  id: string;
  status: "waiting" | "playing" | "finished" | "cancelled";
  white: string | null;
  black: string | null;
  you: Color | null;
  description: string;
  clock: string | null;
  take_backs: boolean;
  revision: number;
  take_back_request: Color | null;
  rematch_offer: Color | null;
  rematch: string | null;
}

export interface Listed extends Pick<Seats, "id" | "status" | "you" | "description" | "clock"> {
  opponent: string | null;
  plies: number;
  result: string;
  created: number;
}

export interface Answer extends Reply {
  table: Seats;
  name: string | null;
  game: string;
  games: Listed[];
  more: boolean;
}

const unreachable = () =>
  ({ ok: false, error: { code: "offline", message: "the server cannot be reached" } }) as Answer;

export async function call(route: string, fields?: object): Promise<Answer> {
  try {
    const options = fields && { method: "POST", body: JSON.stringify(fields) };
    return await (await fetch(`api/${route}`, options)).json();
  } catch {
    return unreachable();
  }
}

export class Line {
  private socket: WebSocket | null = null;
  private readonly waiting = new Map<number | null, (answer: Answer) => void>();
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

  ask(request: Request): Promise<Answer> {
    if (this.socket?.readyState !== WebSocket.OPEN) return Promise.resolve(unreachable());
    this.socket.send(JSON.stringify({ ...request, id: ++this.lastId }));
    return new Promise((resolve) => this.waiting.set(this.lastId, resolve));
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
      if (!this.isClosed && (answer.table || answer.id === null)) this.onNews(answer);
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
