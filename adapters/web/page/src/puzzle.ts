// Today's chess puzzle.

import { Board, ring } from "./board";
import { button, capital, fill, h, pause, sentence } from "./dom";
import { session } from "./engine";
import type { Success } from "./messages";

const PAUSE_BETWEEN_MOVES = 700;

const ask = session("puzzle");
const board = new Board((move) => {
  // Moves that are typed quickly wait their turn.
  lastAttempt = lastAttempt.then(() => attempt(move));
  return lastAttempt;
});
const heading = h("h2", { class: "status" }, "Today's puzzle");
const facts = h("p", { class: "aside" });
const advice = h("div", { class: "advice", "aria-live": "polite" });
const [hintButton, solutionButton] = [button("Hint", hint), button("Show the solution", solve)];
let date = "";
let found: string[] = [];
let current: Success<"puzzle"> | null = null;
let ticket = 0;
let lastAttempt = Promise.resolve(true);

const say = (text: string, kind = "") => fill(advice, h("p", { class: kind }, text));

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function show(reply: Success<"puzzle">): void {
  current = reply;
  board.show({ ...reply.attempt, lastMove: reply.attempt.moves.at(-1) });
  hintButton.disabled = solutionButton.disabled = reply.attempt.solved;
}

async function restart(): Promise<void> {
  const mine = ++ticket;
  [date, found] = [today(), []];
  const reply = await ask({ op: "puzzle", date });
  if (mine !== ticket) return;
  if (!reply.ok) return void say(sentence(reply.error.message), "problem");
  heading.textContent = reply.puzzle.task;
  facts.textContent = `The puzzle of ${date}. ${capital(reply.puzzle.difficulty)}.`;
  board.bottom = reply.attempt.turn;
  show(reply);
  fill(advice);
}

async function attempt(move: string): Promise<boolean> {
  const mine = ++ticket;
  const reply = await ask({ op: "puzzle", date, moves: [...found, move] });
  if (mine !== ticket) return true;
  if (!reply.ok || !reply.attempt.right) {
    say(reply.ok ? "That is not it. Try again." : sentence(reply.error.message), "problem");
    return false;
  }
  found.push(move);
  show(reply);
  const { solved, text } = reply.attempt;
  say(solved ? `Solved! ${text} (${reply.puzzle.theme})` : `Right! ${text}. Keep going.`, "praise");
  return true;
}

function hint(): void {
  const clue = current?.attempt.hint;
  if (!clue) return;
  say(clue.text);
  board.draw([ring(clue.square, "green")]);
}

async function solve(): Promise<void> {
  if (!current) return;
  const [mine, { line, solution, theme }] = [++ticket, current.puzzle];
  const own = line.filter((_, ply) => ply % 2 === 0);
  say(`The solution: ${solution} (${theme})`);
  while (found.length < own.length) {
    const moves = own.slice(0, found.length + 1);
    const reply = await ask({ op: "puzzle", date, moves });
    if (mine !== ticket || !reply.ok) return;
    found = moves;
    show(reply);
    await pause(PAUSE_BETWEEN_MOVES);
  }
}

export function showPuzzle(): void {
  if (date !== today()) restart();
}

export function startPuzzle(view: HTMLElement): void {
  const actions = h(
    "div",
    { class: "buttons" },
    hintButton,
    solutionButton,
    button("Start again", restart),
  );
  board.show({ fen: "8/8/8/8/8/8/8/8 w ", check: false, legal: [] });
  view.append(
    h(
      "div",
      { class: "table" },
      board.element,
      h("div", { class: "card panel" }, heading, facts, advice, actions, board.entry),
    ),
  );
}
