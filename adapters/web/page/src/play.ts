// A game against the computer, or between two people at one screen.

import { arrow } from "./board";
import { Coach } from "./coach";
import type { State } from "./declared";
import { button, capital, choose, copy, fill, h, linkTo, notify, pause, sentence } from "./dom";
import { session } from "./engine";
import { describeGame } from "./games";
import type { Color, Op, Reply, Request, Standing, Success } from "./messages";
import { askForNewGame, askForSavedGame, type Beginning } from "./new-game";
import * as storage from "./storage";
import { opposite, Table } from "./table";

const PAUSE_BEFORE_REPLY = 600;
const SECONDS_TOO_FEW_TO_PAUSE = 20;
const CLOCK_SAVING_INTERVAL = 1000;

const ask = session("play");
const saved = storage.load();
let takeBacks = saved?.takeBacks ?? true;
let hasWarnedOfStorage = false;
/** Counts the requests that change the game. A reply to an earlier one is stale. */
let latest = 0;

const buttons = {
  hint: button("Hint", hint),
  threats: button("Threats", threats),
  takeBack: button("Take back", () => act({ op: "take_back" })),
  draw: button("Offer draw", offerDraw),
  resign: button("Resign", resign),
  review: button("Review the game", () => table.review(ask)),
};
const offer = h("div", { class: "offer" });
const summary = h("p", { class: "aside" });
const coach = new Coach(ask, () => table);
const table: Table = new Table(
  {
    look: (ply) => ask({ op: "state", ply }),
    move: async (move) => (await act({ op: "move", move })).ok,
    touch(square) {
      const state = table.state;
      if (state?.touch_move && !state.touched && !state.computer_to_move && table.isAtEnd) {
        if (state.legal.some((move) => move.startsWith(square))) act({ op: "touch", square });
      }
    },
    onStep: () => coach.refresh(),
    onZero: () => act({ op: "state" }),
  },
  [offer, h("div", { class: "buttons" }, ...Object.values(buttons)), coach.element],
  [
    h(
      "div",
      { class: "buttons pairs" },
      button("New game", () => askForNewGame(begin), { class: "primary" }),
      button("Open…", () => askForSavedGame(begin)),
      button("Copy PGN", async () => {
        const reply = await ask({ op: "pgn" });
        if (reply.ok) copy("PGN", reply.pgn);
      }),
      button("Copy link", async () => {
        const reply = await ask({ op: "link" });
        if (reply.ok) copy("link", linkTo(`game=${reply.link}`));
      }),
    ),
    summary,
  ],
);

function statusOf(state: State): string {
  if (state.message) return state.message;
  if (state.computer_to_move) return "Pawnstorm is thinking…";
  const turn = state.human === "both" ? `${capital(state.turn)} to move` : "Your move";
  return `${state.check ? "Check! " : ""}${turn}${state.touched ? `: you touched ${state.touched}` : ""}`;
}

function show(state: State): void {
  const name = (color: Color) =>
    state.human === "both"
      ? capital(color)
      : state.human === color
        ? "You"
        : `Pawnstorm, ${capital(state.level)}`;
  const names = { white: name("white"), black: name("black") };
  table.show(state, { names, mayMove: !state.computer_to_move, status: statusOf(state) });

  const isOver = state.result !== "*";
  for (const action of [buttons.hint, buttons.threats, buttons.draw, buttons.resign])
    action.hidden = isOver;
  buttons.hint.disabled = buttons.threats.disabled = state.computer_to_move;
  buttons.takeBack.disabled = !state.can_take_back;
  buttons.review.hidden = !isOver;
  summary.textContent = describeGame(state) + (state.clock ? `, clock ${state.clock.control}` : "");
  fill(offer);
  if (state.draw_offer) {
    const color = opposite(state.draw_offer);
    offer.append(
      h("span", {}, `${capital(state.draw_offer)} offers a draw.`),
      button("Accept", () => act({ op: "accept_draw", color })),
      button("Decline", () => act({ op: "decline_draw", color })),
    );
  }
  coach.refresh();
}

function keep({ pgn, state }: Partial<Standing>): void {
  if (pgn && state && !storage.save({ pgn, state, takeBacks }) && !hasWarnedOfStorage) {
    hasWarnedOfStorage = true;
    notify("this browser stores nothing for the page, so copy the link to keep your game", true);
  }
}

/** Sends a request that may change the game, and shows the outcome unless a later one has. */
async function send<Name extends Op>(request: Request<Name>): Promise<Reply<Name>> {
  const ticket = ++latest;
  const reply = await ask(request);
  if (ticket === latest && reply.state) {
    keep(reply);
    show(reply.state);
    if (reply.state.computer_to_move) answer(reply.state, ticket);
  }
  return reply;
}

async function act<Name extends Op>(request: Request<Name>): Promise<Reply<Name>> {
  table.say();
  const reply = await send(request);
  if (!reply.ok) table.complain(reply.error.message);
  return reply;
}

/** The computer waits a moment first, so that a child can follow. */
async function answer({ clock, turn }: State, ticket: number): Promise<void> {
  if (!clock || clock[turn] > SECONDS_TOO_FEW_TO_PAUSE) await pause(PAUSE_BEFORE_REPLY);
  if (ticket !== latest) return;
  const reply = await send({ op: "reply" });
  if (!reply.ok && !reply.state) {
    table.complain(reply.error.message);
    table.advice.append(button("Try again", () => act({ op: "state" })));
  }
}

async function begin(request: Beginning): Promise<string | null> {
  const before = takeBacks;
  takeBacks = request.take_backs !== false;
  const reply = await send<"new" | "open">(request);
  if (!reply.ok) {
    takeBacks = before;
    return reply.error.message;
  }
  const problems = "problems" in reply ? reply.problems : [];
  table.say(...problems.map((problem) => h("p", {}, sentence(problem))));
  table.turnTo(reply.state.human === "black" ? "black" : "white");
  return null;
}

async function advise<Name extends Op>(
  request: Request<Name>,
  tell: (reply: Success<Name>) => void,
): Promise<void> {
  const ticket = latest;
  table.say(h("p", {}, "Looking…"));
  const reply = await ask(request);
  if (ticket !== latest) return;
  if (reply.ok) tell(reply);
  else table.complain(reply.error.message);
}

function hint(): Promise<void> {
  return advise({ op: "hint" }, ({ hint: { move, san, reason } }) => {
    table.say(h("p", {}, h("b", {}, `Try ${san}. `), reason.replace(san, "It")));
    if (table.isAtEnd) table.board.draw([arrow(move, "green")]);
  });
}

function threats(): Promise<void> {
  return advise({ op: "threats" }, ({ threats: { moves, text } }) => {
    table.say(h("p", {}, text));
    if (table.isAtEnd) table.board.draw(moves.map((move) => arrow(move, "red")));
  });
}

async function offerDraw(): Promise<void> {
  const reply = await act({ op: "offer_draw" });
  if (reply.ok && !reply.accepted && !reply.state.draw_offer)
    table.say(h("p", {}, "Pawnstorm plays on."));
}

async function resign(): Promise<void> {
  if (await choose("Give up this game?", [["Yes, resign", true]])) act({ op: "resign" });
}

export async function openLink(link: string): Promise<void> {
  const problem = await begin({ op: "open", link });
  if (problem) notify(problem, true);
}

/** Shows the stored or the first game at once. The engine catches up with it when it has loaded. */
function resume(): void {
  const state = saved?.state ?? BUILD.firstState;
  show({ ...state, clock: state.clock && { ...state.clock, running: null } });
  table.turnTo(state.human === "black" ? "black" : "white");
  send({ op: "new", level: BUILD.firstState.level });
  if (!saved) return;
  const { touch_move, touched, draw_offer } = state;
  // A PGN of the first format does not tell that take-backs are off.
  const rules = takeBacks ? { touch_move } : { touch_move, take_backs: false };
  send({ op: "open", pgn: saved.pgn, ...rules }).then((reply) => {
    if (!reply.ok) notify(`the stored game cannot be opened: ${reply.error.message}`, true);
  });
  if (draw_offer) send({ op: "offer_draw", color: draw_offer });
  if (touched) send({ op: "touch", square: touched });
}

export function startPlay(view: HTMLElement): void {
  view.append(table.element);
  resume();
  setInterval(async () => {
    if (table.state?.clock?.running && !table.state.computer_to_move)
      keep(await ask({ op: "state" }));
  }, CLOCK_SAVING_INTERVAL);
}
