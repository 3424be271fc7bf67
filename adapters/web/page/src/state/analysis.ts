// The analysis board: a kept game with its tree of variations.

import { computed, signal } from "@preact/signals";
import type { Message } from "../library/api";
import type { Found, Spot } from "../library/declared";
import { Adviser } from "./adviser";
import { ask } from "./engine";
import { problem } from "./marks";
import { announce } from "./notices";
import * as past from "./past-games";
import { go } from "./route";
import * as storage from "./storage";
import { rulesOf } from "./variants";
import { type Color, inWords, spokenMove } from "./words";

/** So many moves go with a position, for the sake of repetitions. */
const RECALLED_PLIES = 12;

export interface Branch extends Spot {
  parent: Branch | null;
  /** The main line first. */
  children: Branch[];
  comment?: string;
  nags?: number[];
}

export function pathTo(end: Branch): Branch[] {
  const path = [];
  for (let branch: Branch | null = end; branch; branch = branch.parent) path.push(branch);
  return path.reverse();
}

const movesOf = (path: Branch[]) => path.slice(1).map(({ move }) => move ?? "");

function linesFrom(root: Branch): string[] {
  const [lines, waiting] = [[] as string[], [root]];
  for (let branch = waiting.pop(); branch; branch = waiting.pop()) {
    waiting.push(...[...branch.children].reverse());
    if (!branch.children.length) lines.push(movesOf(pathTo(branch)).join(" "));
  }
  return lines;
}

export const lastStudied = () => past.keptGame(storage.read<string>("studied") ?? "");

/** Keeps a game or a position, and resolves to it, or to what was wrong. */
export async function newStudy(message: Message<"new"> | Message<"open">) {
  const game = "new study";
  const [begun, written] = await Promise.all([
    ask<"new" | "open">({ ...message, game }),
    ask({ op: "pgn", game }),
  ]);
  if (!begun.ok) return inWords(begun.error);
  if (!written.ok) return inWords(written.error);
  const [{ state, pgn }, isStudy] = [written, message.op === "new"];
  const id = (message.op === "new" && !message.fen ? "" : "own") + past.newId();
  const kept = (!isStudy && past.twinOf(state, pgn)) || {
    id,
    time: Date.now(),
    pgn,
    state,
    isStudy,
  };
  past.keepGame(kept);
  return kept;
}

export async function study(message: Message<"new"> | Message<"open">): Promise<string | null> {
  const kept = await newStudy(message);
  if (typeof kept === "string") return kept;
  go(`analysis=${kept.id}`);
  return null;
}

export const studyFound = ({ link, pgn, fen }: Found) =>
  study(fen ? { op: "new", fen, human: "both" } : { op: "open", link, pgn });

export class Study {
  readonly current = signal<Branch | null>(null);
  /** Counts the changes to the tree. */
  readonly edits = signal(0);
  readonly bottom = signal<Color>("white");
  readonly adviser = new Adviser(this.current);
  /** The position, as the engine's ops take it. */
  readonly subject = computed(() => {
    const path = this.current.value ? pathTo(this.current.value).slice(-RECALLED_PLIES - 1) : [];
    return path[0] && { ...rulesOf(this.kept.state), fen: path[0].fen, moves: movesOf(path) };
  });
  root: Branch | null = null;
  private lastMove: Promise<unknown> = Promise.resolve();

  constructor(readonly kept: past.Kept) {
    this.bottom.value = past.ownSide(kept) === "black" ? "black" : "white";
  }

  async start(ply: number): Promise<void> {
    const before = lastStudied();
    if (before?.isStudy && before.id !== this.kept.id && past.isBlank(before)) {
      past.deleteGame(before.id);
    }
    storage.write("studied", this.kept.id);
    const [game, pgn] = ["study", await past.wholePgn(this.kept)];
    const [opened, tree] = await Promise.all([
      ask({ op: "open", pgn, game }),
      ask({ op: "tree", game }),
    ]);
    if (!opened.ok) return this.adviser.say(problem(inWords(opened.error)));
    if (!tree.ok) return this.adviser.say(problem(inWords(tree.error)));
    const branches: Branch[] = [];
    for (const node of tree.nodes) {
      const branch = { ...node, parent: branches[node.parent ?? -1] ?? null, children: [] };
      branch.parent?.children.push(branch);
      branches.push(branch);
    }
    this.root = this.current.value = branches[0] ?? null;
    this.step(ply);
  }

  go(branch: Branch): void {
    this.current.value = branch;
    announce(branch.san ? `${spokenMove(branch.san)}.` : "The start.");
  }

  step(plies: number): void {
    let branch = this.current.value;
    for (let left = Math.abs(plies); branch && left; left--) {
      const next: Branch | null | undefined = plies < 0 ? branch.parent : branch.children[0];
      if (!next) break;
      branch = next;
    }
    if (branch && branch !== this.current.value) this.go(branch);
  }

  /** Moves that are typed quickly wait their turn. */
  move(text: string): Promise<boolean> {
    const made = this.lastMove.then(() => this.make(text));
    this.lastMove = made;
    return made;
  }

  private async make(text: string): Promise<boolean> {
    const [parent, subject] = [this.current.value, this.subject.value];
    if (!parent || !subject) return false;
    if (parent.message) {
      this.adviser.say(problem(`The game is over here. ${parent.message}`));
      return false;
    }
    const reply = await ask({ op: "position", ...subject, moves: [...subject.moves, text] });
    if (!reply.ok) {
      this.adviser.say(problem(inWords(reply.error)));
      return false;
    }
    let branch = parent.children.find(({ move }) => move === reply.spot.move);
    if (!branch) {
      branch = { ...reply.spot, parent, children: [] };
      parent.children.push(branch);
      this.changed();
    }
    this.go(branch);
    return true;
  }

  /** Whether the shown move is one of a game that was played. */
  get isPlayed(): boolean {
    const moves = this.current.value ? movesOf(pathTo(this.current.value)) : [];
    return !this.kept.isStudy && moves.every((move, ply) => move === this.kept.state.moves[ply]);
  }

  /** The shown move goes, with all that follows it. */
  remove(): void {
    const branch = this.current.value;
    if (!branch?.parent) return;
    branch.parent.children = branch.parent.children.filter((other) => other !== branch);
    this.go(branch.parent);
    this.changed();
  }

  makeMainLine(): void {
    for (const branch of this.current.value ? pathTo(this.current.value) : []) {
      branch.parent?.children.sort((one, other) => +(other === branch) - +(one === branch));
    }
    this.changed();
  }

  hint(): void {
    const [subject, game] = [this.subject.value, "study hint"];
    if (!subject) return;
    this.adviser.nextHint(() => {
      const { moves, ...start } = subject;
      ask({ op: "new", ...start, human: "both", level: "expert", game });
      for (const move of moves) ask({ op: "move", move, game });
      return ask({ op: "hint", time: 0.15, game });
    });
  }

  private changed(): void {
    this.edits.value++;
    if (this.root) past.keepLines(this.kept, linesFrom(this.root));
  }
}
