// What a game with a friend says beside its board.

import type { Table } from "../library/declared";
import type { FriendGame } from "./friend-game";
import { type Advice, arrow, problem } from "./marks";
import { NO_CONNECTION } from "./server";
import { capital, clockInWords, inSquares, opposite, SQUARES } from "./words";

const LONGEST_NAME = 12;

/** Short enough to leave room for what is said of it. */
export function briefly(name: string | null): string {
  const letters = [...(name ?? "")];
  return letters.length > LONGEST_NAME
    ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…`
    : `${name}`;
}

export const termsOf = ({ description, clock }: Table) =>
  `${description}, ${clock ? clockInWords(clock) : "no clock"}`;

export function statusIn(game: FriendGame, table: Table): string {
  const [{ status, you, white, black }, state] = [table, game.state.value];
  if (game.isCutOff.value && status !== "finished") return "No connection";
  if (game.isUnseated.value) return "You have been signed out";
  if (game.late.value) return "Sending your move…";
  if (status === "cancelled") return "This game was called off";
  if (status === "waiting") {
    return you ? "Send this link to your friend" : `${white ?? black} invites you to play`;
  }
  const mover = state.turn === you ? "Your move" : `${briefly(table[state.turn])} to move`;
  return state.message ?? `${state.check ? "Check! " : ""}${mover}`;
}

export function unconfirmed(
  move: string,
  when = "It goes as soon as the connection is back.",
): Advice {
  const text = `Your move ${inSquares(move)} is not confirmed yet. ${when}`;
  return { ...problem(text), marks: SQUARES.test(move) ? [arrow(move, "yellow")] : [] };
}

export function adviceIn(game: FriendGame, table: Table): Advice | null {
  const { status, you, declined, begun } = table;
  const [{ clock, turn }, late] = [game.state.value, game.late.value];
  if (game.isCutOff.value) {
    return late ? unconfirmed(late) : problem(NO_CONNECTION);
  }
  if (game.isUnseated.value) {
    return problem("Was your PIN changed? Sign in to go on.");
  }
  if (late) return unconfirmed(late, "The connection is slow.");
  if (game.mishap.value) return problem(game.mishap.value);
  if (you && declined) {
    const other = table[opposite(you)];
    const words = {
      draw: `${other} has declined the draw.`,
      take_back: `${other} has declined the take-back.`,
      rematch: `${other} has not accepted the rematch.`,
    };
    return { text: words[declined] };
  }
  if (status === "cancelled") return { text: "It never began, so nobody has won or lost." };
  if (status === "waiting") return you ? null : { text: `${termsOf(table)}.` };
  if (status !== "playing") return null;
  if (clock && !begun) {
    const otherwise = "After ten minutes without a move, the game is called off.";
    return { text: `The clocks start once both players have moved. ${otherwise}` };
  }
  if (clock && !clock.running) {
    return {
      text: `The server was down. The clock waits up to a minute for ${capital(turn)}.`,
    };
  }
  return you ? null : { text: "You are watching." };
}
