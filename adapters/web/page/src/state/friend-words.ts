// What a game with a friend says beside its board.

import type { Table } from "../library/declared";
import type { FriendGame } from "./friend-game";
import { type Advice, arrow, problem } from "./marks";
import { NO_CONNECTION } from "./server";
import { capital, opposite } from "./words";

const SQUARES = /^([a-h][1-8])([a-h][1-8])[qrbn]?$/;

export const termsOf = ({ description, clock }: Table) =>
  `${description}, ${clock ? `clock ${clock}` : "no clock"}`;

export function statusIn(game: FriendGame, table: Table): string {
  const [{ status, you, white, black }, state] = [table, game.state.value];
  if (game.isCutOff.value && status !== "finished") return "No connection";
  if (game.isUnseated.value) return "You have been signed out";
  if (game.late.value) return "Sending your move…";
  if (status === "cancelled") return "This game was called off";
  if (status === "waiting") {
    return you ? "Send this link to your friend" : `${white ?? black} invites you to play`;
  }
  const mover = state.turn === you ? "Your move" : `${table[state.turn]} to move`;
  return state.message ?? `${state.check ? "Check! " : ""}${mover}`;
}

function unconfirmed(move: string, when: string): Advice {
  const text = `Your move ${move.replace(SQUARES, "$1–$2")} is not confirmed yet. ${when}`;
  return { ...problem(text), marks: SQUARES.test(move) ? [arrow(move, "yellow")] : [] };
}

export function adviceIn(game: FriendGame, table: Table): Advice | null {
  const { status, you, declined, begun } = table;
  const [{ clock, turn }, late] = [game.state.value, game.late.value];
  if (game.isCutOff.value) {
    return late
      ? unconfirmed(late, "It goes as soon as the connection is back.")
      : problem(NO_CONNECTION);
  }
  if (game.isUnseated.value) {
    return problem("Your PIN was changed, or you signed out in another tab. Sign in to go on.");
  }
  if (late) return unconfirmed(late, "The connection is slow.");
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
  if (clock && !begun) return { text: "The clocks start once both players have moved." };
  if (clock && !clock.running) {
    return {
      text: `The server was down. The clock waits up to a minute for ${capital(turn)}.`,
    };
  }
  return you ? null : { text: "You are watching." };
}
