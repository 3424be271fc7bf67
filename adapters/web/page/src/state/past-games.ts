// The games that stay in the browser.

import { computed } from "@preact/signals";
import type { Message } from "../library/api";
import type { State } from "../library/declared";
import { ask } from "./engine";
import * as storage from "./storage";
import { type Color, capital } from "./words";

export interface Kept {
  id: string;
  /** When it last changed, in milliseconds. */
  time: number;
  pgn: string;
  /** Only to list it, and to show the board while the engine loads. The PGN is what counts. */
  state: State;
  /** The visitor's side in a game with a friend. */
  you?: Color;
  /** It was made on the analysis board, and not played. */
  isStudy?: boolean;
  /** A PGN of the first format does not tell these. */
  switches?: { take_backs: boolean; touch_move: boolean };
}

export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);

export const progressOf = ({ moves, result }: State) => `${moves} ${result}`;

export function keptGame(id: string): Kept | undefined {
  const kept = storage.read<Kept>(`game ${id}`);
  return Array.isArray(kept?.state?.san) && Array.isArray(kept.state.moves) ? kept : undefined;
}

export const keepGame = (game: Kept) => storage.write(`game ${game.id}`, game);

export function deleteGame(id: string): void {
  storage.remove(`game ${id}`);
  storage.remove(`lines ${id}`);
}

export const keepLines = ({ id }: Kept, lines: string[]) => storage.write(`lines ${id}`, lines);

/** The moves of a game that was played stay its main line, whatever is tried beside them. */
export function linesOf({ id, state, isStudy }: Kept): string[] | undefined {
  const lines = storage.read<string[]>(`lines ${id}`);
  return lines && (isStudy ? lines : [state.moves.join(" "), ...lines]);
}

/** Nothing would be lost with it. */
export const isBlank = (game: Kept) =>
  !game.state.moves.length && !linesOf(game)?.some(Boolean) && !game.id.startsWith("own");

/** The newest first. */
export const pastGames = computed(() => {
  storage.changes.value;
  const games = storage.namesFrom("game ").flatMap((name) => keptGame(name.slice(5)) ?? []);
  return games.filter((game) => !isBlank(game)).sort((one, other) => other.time - one.time);
});

/** So that opening a link or a file twice does not keep it twice. */
export function twinOf(state: State, pgn: string): Kept | undefined {
  const undated = (text: string) => text.replace(/^\[Date .*\n/m, "");
  return pastGames.value.find(
    (game) => game.state.fen === state.fen && !game.isStudy && undated(game.pgn) === undated(pgn),
  );
}

export const opening = ({ pgn, switches }: Kept): Message<"open"> => ({
  op: "open",
  pgn,
  ...switches,
});

/** With the variations of its analysis board, if it has any. */
export async function wholePgn(kept: Kept): Promise<string> {
  const [lines, game] = [linesOf(kept), "export"];
  if (!lines) return kept.pgn;
  const [opened, written] = await Promise.all([
    ask({ ...opening(kept), game }),
    ask({ op: "write_tree", lines, game }),
  ]);
  return opened.ok && written.ok ? written.pgn : kept.pgn;
}

export function playerName(state: State, color: Color): string {
  if (state.human === "both") return state[color] ?? capital(color);
  if (state.human === color) return state[color] ?? "You";
  return `Pawnstorm, ${state.elo ?? capital(state.level)}`;
}

/** Whose moves are the visitor's. */
export const ownSide = ({ you, state }: Kept) => you ?? state.human;

/** The first format had one game under one key. Returns its id, if there was one. */
export function takeOverFirstFormat(): string | undefined {
  const key = `pawnstorm game ${storage.HOME}`;
  const old = storage.attempt(() => JSON.parse(localStorage.getItem(key) ?? "null"));
  if (old?.format !== 1 || !Array.isArray(old.state?.san)) return undefined;
  const { pgn, state, takeBacks } = old;
  const switches = { take_backs: takeBacks !== false, touch_move: state.touch_move };
  const id = (/^\[FEN /m.test(pgn) ? "own" : "") + newId();
  if (keepGame({ id, time: Date.now(), pgn, state, switches })) localStorage.removeItem(key);
  return id;
}
