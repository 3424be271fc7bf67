// The game on the Play screen, and how it is kept. Each tab has its own.

import { signal } from "@preact/signals";
import type { Message } from "../library/api";
import type { Found, State } from "../library/declared";
import { failure } from "./engine";
import { Match } from "./match";
import { complain } from "./notices";
import * as past from "./past-games";
import { chosenSkill, settings } from "./settings";
import * as storage from "./storage";

const THIS_TAB = `pawnstorm ${storage.HOME} playing`;

const resumed = [
  past.takeOverFirstFormat(),
  storage.attempt(() => sessionStorage.getItem(THIS_TAB)),
  storage.read<string>("playing"),
].flatMap((id) => (id && past.keptGame(id)) || [])[0];

export const gameId = signal(resumed?.id ?? past.newId());
/** Whether a game has been started or opened since the page was loaded. */
export const hasChosen = signal(false);
/** How far the stored game had got when this tab last read or wrote it. */
let known = resumed ? past.progressOf(resumed.state) : null;
let isJustOpened = false;
/** A game that came from elsewhere, or was over when it was opened. A take-back makes a copy of it. */
let isRecord = false;

function goesOn({ moves, result }: State, later: State): boolean {
  return result === "*" && moves.every((move, ply) => move === later.moves[ply]);
}

function keep(state: State, pgn: string): void {
  const twin = isJustOpened ? past.twinOf(state, pgn) : undefined;
  if (twin) [gameId.value, known] = [twin.id, past.progressOf(twin.state)];
  isJustOpened = false;
  const [there, progress] = [past.keptGame(gameId.value), past.progressOf(state)];
  const theirs = there && past.progressOf(there.state);
  if (theirs !== known) {
    // Another tab has deleted the game, or gone on with it. Then this one becomes a game of its own.
    if (progress === known) return;
    if (there && theirs !== progress) gameId.value = past.newId();
  }
  if (isRecord && there && theirs !== progress && !goesOn(there.state, state)) {
    [gameId.value, isRecord] = [past.newId(), false];
  }
  const [id, time] = [gameId.value, there && theirs === progress ? there.time : Date.now()];
  past.keepGame({ id, time, pgn, state, you: there?.you });
  if (progress !== known) storage.write("playing", id);
  storage.attempt(() => sessionStorage.setItem(THIS_TAB, id));
  known = progress;
}

const withClockStopped = (state: State) => ({
  ...state,
  clock: state.clock && { ...state.clock, running: null },
});

export const play = new Match("play", withClockStopped(resumed?.state ?? FIRST_STATE), {
  keep,
  speaksUp: () => settings.now.value.speaksUp,
});

function turnTo(id: string, progress: string | null): void {
  const left = past.keptGame(gameId.value);
  if (left && left.id !== id && past.isBlank(left)) past.deleteGame(left.id);
  [gameId.value, known] = [id, progress];
  storage.write("playing", id);
}

/** These resolve to what was wrong, or to null once the game has begun. */
export const beginGame = (message: Message<"new"> | Message<"open">) =>
  play.begin(message, () => {
    const isOwnPosition = message.op === "open" || Boolean(message.fen);
    turnTo((isOwnPosition ? "own" : "") + past.newId(), null);
    isJustOpened = isRecord = message.op === "open";
    hasChosen.value = true;
  });

export const beginAfresh = () => beginGame({ op: "new", ...chosenSkill() });

export function openFound({ link, pgn, fen }: Found): Promise<string | null> {
  if (!fen) return beginGame({ op: "open", link, pgn });
  const human = / b\b/i.test(fen) ? "black" : "white";
  return beginGame({ op: "new", fen, human, ...chosenSkill() });
}

export function reopen(kept: past.Kept): Promise<string | null> {
  const { touched, draw_offer } = kept.state;
  return play.begin(past.opening(kept), () => {
    turnTo(kept.id, past.progressOf(kept.state));
    isRecord = kept.state.result !== "*";
    // A PGN tells neither of these.
    if (draw_offer) play.send({ op: "offer_draw", color: draw_offer });
    if (touched) play.send({ op: "touch", square: touched });
  });
}

/** The board shows the game at once. The engine catches up with it when it has loaded. */
export async function resume(): Promise<void> {
  const wrong = await (resumed
    ? reopen(resumed)
    : play.begin({ op: "new", level: FIRST_STATE.level }));
  if (!wrong || failure.value) return;
  complain(`Your last game cannot be opened. ${wrong}`);
  [gameId.value, known] = [past.newId(), null];
  beginAfresh();
}
