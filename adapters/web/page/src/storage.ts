// The game in progress, kept in the browser so that a reload loses nothing.

import type { State } from "./declared";

const FORMAT = 1;
const KEY = `pawnstorm game ${location.pathname.replace(/index\.html$/, "")}`;

export interface Saved {
  format: number;
  pgn: string;
  takeBacks: boolean;
  /** Only to show the board while the engine loads. The PGN is what counts. */
  state: State;
}

export function load(): Saved | null {
  try {
    const saved = JSON.parse(localStorage.getItem(KEY) ?? "null");
    return saved?.format === FORMAT && Array.isArray(saved.state.san) ? saved : null;
  } catch {
    return null;
  }
}

/** False where the browser allows no storage. */
export function save(game: Omit<Saved, "format">): boolean {
  try {
    localStorage.setItem(KEY, JSON.stringify({ format: FORMAT, ...game }));
    return true;
  } catch {
    return false;
  }
}
