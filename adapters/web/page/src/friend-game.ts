// A game against a friend, or watched. The server is the referee.

import { askToSignIn } from "./account";
import type { Table as Seats, State } from "./declared";
import { button, type Child, choose, copy, fill, h, linkTo, sentence } from "./dom";
import { session } from "./engine";
import type { Color } from "./messages";
import { type Answer, Line, myName, type SocketOp, type Wish } from "./server";
import { Table } from "./table";

type Action = Exclude<SocketOp, "move">;

const reviewer = session("friend review");
const offer = h("div", { class: "offer" });
const actions = h("div", { class: "buttons" });
const summary = h("p", { class: "aside" });
let line: Line | null = null;
let seats: Seats | null = null;
let isSignedIn = false;
let wasCutOff = false;

const table: Table = new Table(
  {
    look: (ply) => ask({ op: "state", ply }),
    move: async (move) => (await act({ op: "move", move, revision: seats?.revision })).ok,
  },
  [offer, actions],
  [
    h(
      "div",
      { class: "buttons pairs" },
      button("Copy link", () => copy("link", location.href)),
      button("Copy PGN", async () => {
        const answer = await act({ op: "pgn" });
        if (answer.ok) copy("PGN", answer.pgn);
      }),
    ),
    summary,
  ],
);
export const element = h("div");

function ask<Name extends SocketOp>(request: Wish<Name>): Promise<Answer<Name>> {
  return line ? line.ask(request) : new Promise(() => {});
}

async function act<Name extends SocketOp>(request: Wish<Name>): Promise<Answer<Name>> {
  table.say();
  const answer = await ask(request);
  if (!answer.ok) table.complain(answer.error.message);
  return answer;
}

const doing = (label: string, op: Action, kind = "") =>
  button(label, () => act({ op }), { class: kind });

async function review(): Promise<void> {
  const answer = await act({ op: "link" });
  if (!answer.ok) return;
  reviewer({ op: "open", link: answer.link });
  table.review(reviewer);
}

function statusOf(state: State, { status, you, white, black }: Seats): string {
  if (status === "cancelled") return "This game was cancelled";
  if (status === "waiting")
    return you ? "Waiting for your friend" : `${white ?? black} invites you to play`;
  const mover = state.turn === you ? "Your move" : `${{ white, black }[state.turn]} to move`;
  return state.message ?? `${state.check ? "Check! " : ""}${mover}`;
}

function offerOf(state: State, game: Seats): Child[] {
  const { you, id } = game;
  if (game.status === "waiting" && you) {
    const link = h("input", {
      readonly: true,
      value: linkTo(`friends=${id}`),
      "aria-label": "The game's link",
    });
    return [h("span", {}, "Send this link. The first to accept it plays you."), link];
  }
  if (game.rematch) return [h("a", { href: `#friends=${game.rematch}` }, "Go to the rematch")];
  const open: [Color | null, string, Action, Action?][] = [
    [state.draw_offer, "a draw", "accept_draw", "decline_draw"],
    [game.take_back_request, "a take-back", "accept_take_back", "decline_take_back"],
    [game.rematch_offer, "a rematch", "rematch"],
  ];
  const made = open.filter(([by]) => by);
  const [by, what, yes, no] = made.find(([by]) => by !== you) ?? made[0] ?? [];
  if (!by || !yes) return [];
  const text = h(
    "span",
    { role: "status" },
    by === you ? `You have proposed ${what}.` : `${game[by]} proposes ${what}.`,
  );
  return [
    text,
    ...(you && by !== you ? [doing("Accept", yes), no ? doing("Decline", no) : null] : []),
  ];
}

function actionsOf({ status, you, id, take_backs, rematch }: Seats): Child[] {
  const reopen = () => openGame(id);
  if (status === "waiting") {
    if (you) return [doing("Cancel the game", "cancel")];
    if (isSignedIn) return [doing("Accept and play", "join", "primary")];
    return [
      button("New player", () => askToSignIn(true, reopen), { class: "primary" }),
      button("Sign in", () => askToSignIn(false, reopen)),
    ];
  }
  if (status === "finished")
    return [button("Review the game", review), !!you && !rematch && doing("Rematch", "rematch")];
  if (!you)
    return [
      !isSignedIn && status === "playing" && button("Sign in", () => askToSignIn(false, reopen)),
    ];
  const resign = async () =>
    (await choose("Give up this game?", [["Yes, resign", true]])) && act({ op: "resign" });
  return [
    take_backs && doing("Ask to take back", "take_back"),
    doing("Offer draw", "offer_draw"),
    button("Resign", resign),
  ];
}

function receive(answer: Answer): void {
  if (!answer.ok) {
    wasCutOff = true;
    const message =
      answer.error.code === "offline"
        ? "No connection to the server. Trying again…"
        : answer.error.message;
    if (seats) table.complain(message);
    else fill(element, h("p", { class: "card problem", role: "alert" }, sentence(message)));
    return;
  }
  const [before, game, state] = [seats, answer.table, answer.state];
  seats = game;
  if (wasCutOff) table.say();
  wasCutOff = false;
  if (!before) fill(element, table.element);
  if (before && !before.rematch && game.rematch && game.you) {
    location.hash = `friends=${game.rematch}`;
    return;
  }
  const names = { white: game.white ?? "Free seat", black: game.black ?? "Free seat" };
  table.show(state, { names, mayMove: state.turn === game.you, status: statusOf(state, game) });
  if (before?.you !== game.you) table.turnTo(game.you ?? "white");
  table.board.entry.hidden = !game.you || game.status !== "playing";
  // Buttons are rebuilt only when they change, so that the keyboard keeps its place.
  for (const [place, content] of [
    [offer, offerOf(state, game)],
    [actions, actionsOf(game)],
  ] as const) {
    if (!before || h("div", {}, ...content).innerHTML !== place.innerHTML) fill(place, ...content);
  }
  const clock = game.clock ? `clock ${game.clock}` : "no clock";
  summary.textContent = `${game.description}, ${clock}${game.you || game.status !== "playing" ? "" : ". You are watching"}`;
}

export function closeGame(): void {
  line?.close();
  [line, seats] = [null, null];
}

export async function openGame(id: string): Promise<void> {
  closeGame();
  const hash = location.hash;
  fill(element, h("p", { class: "card" }, "Connecting…"));
  isSignedIn = Boolean(await myName());
  if (hash !== location.hash) return;
  closeGame();
  table.state = null;
  line = new Line(id, receive);
}
