// Which of a game's positions is on the board.

import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Position, State } from "../library/declared";
import type { Shown } from "./marks";
import { announce } from "./notices";
import { capital, opposite, spokenMove } from "./words";

const keyOf = (state: State, ply: number) => `${state.start_fen} ${state.moves.slice(0, ply)}`;

export class Steps {
  /** When the state came, for its clock. */
  since = 0;
  private readonly back = signal<number | null>(null);
  private readonly earlier = signal<Shown | null>(null);
  private readonly known = new Map<string, Pick<Position, "fen" | "check">>();

  readonly ply = computed(() => this.back.value ?? this.state.value.moves.length);
  readonly isAtEnd = computed(() => this.back.value === null);
  readonly shown = computed<Shown>(() => {
    const state = this.state.value;
    return (
      this.earlier.value ?? { ...state, castles: state.castles ?? {}, move: state.moves.at(-1) }
    );
  });

  constructor(
    readonly state: ReadonlySignal<State>,
    private readonly look: (ply: number) => Promise<Position | undefined>,
  ) {
    let before: State | null = null;
    effect(() => {
      const now = state.value;
      untracked(() => this.follow(before, now));
      before = now;
    });
  }

  private follow(before: State | null, now: State): void {
    const plies = now.moves.length;
    this.since = performance.now();
    if (before?.start_fen !== now.start_fen) this.known.clear();
    this.known.set(keyOf(now, plies), now);
    if (!before || keyOf(before, Infinity) === keyOf(now, plies)) return;
    this.back.value = this.earlier.value = null;
    const san = now.san.at(-1);
    if (san && plies > before.moves.length) {
      announce(`${capital(opposite(now.turn))}: ${spokenMove(san)}.`);
    }
  }

  async go(target: number): Promise<void> {
    const state = this.state.peek();
    const ply = Math.max(0, Math.min(target, state.moves.length));
    if (ply === this.ply.peek()) return;
    announce(ply ? `Move ${ply}: ${spokenMove(state.san[ply - 1] ?? "")}.` : "The start.");
    if (ply === state.moves.length) {
      this.back.value = this.earlier.value = null;
      return;
    }
    this.back.value = ply;
    const found = this.known.get(keyOf(state, ply)) ?? (await this.look(ply));
    if (!found || this.back.peek() !== ply) return;
    const [{ fen, check }, move] = [found, state.moves[ply - 1]];
    const turn = (state.moves.length - ply) % 2 ? opposite(state.turn) : state.turn;
    this.known.set(keyOf(state, ply), found);
    this.earlier.value = { fen, check, turn, move, legal: [], castles: {} };
  }
}
