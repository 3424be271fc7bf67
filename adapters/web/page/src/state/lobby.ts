// Who is signed in, and their games. It is asked for again and again, so it stays true.

import { signal } from "@preact/signals";
import type { Refusal } from "../library/api";
import type { Listed } from "../library/declared";
import { call, NO_CONNECTION, onWaking } from "./server";
import { inWords } from "./words";

const MILLISECONDS_BETWEEN_LOOKS = 2000;

interface Seen {
  /** Null for a stranger, and missing until the server has told. */
  name?: string | null;
  games?: Listed[];
  more?: boolean;
  wrong?: string;
}

export class Lobby {
  readonly seen = signal<Seen>({});
  private readonly ended = new AbortController();
  private pages = 1;
  private asked = 0;
  private shown = 0;

  start(): void {
    const timer = setInterval(() => document.hidden || this.look(), MILLISECONDS_BETWEEN_LOOKS);
    this.ended.signal.onabort = () => clearInterval(timer);
    onWaking(() => this.look(), this.ended.signal);
    this.look();
  }

  stop(): void {
    this.ended.abort();
  }

  showOlder(): void {
    this.pages++;
    this.look();
  }

  readonly look = async (): Promise<void> => {
    const [ticket, found] = [++this.asked, await this.fetch()];
    if (ticket < this.shown) return;
    this.shown = ticket;
    this.seen.value = found.wrong ? { ...this.seen.value, ...found } : found;
  };

  private async fetch(): Promise<Seen> {
    const me = await call("me", {});
    if (!me.ok) return failed(me);
    const seen = { name: me.name, games: [] as Listed[], more: true };
    for (let page = 0; me.name && seen.more && page < this.pages; page++) {
      const listed = await call("games", { page });
      if (!listed.ok) return failed(listed);
      [seen.games, seen.more] = [[...seen.games, ...listed.games], listed.more];
    }
    return seen;
  }
}

const failed = ({ error }: Refusal): Seen => ({
  wrong: error.code === "offline" ? NO_CONNECTION : inWords(error),
});
