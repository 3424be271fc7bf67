// The coach's view of a game that can be proven: each legal move in the colour of its proven result.

import { arrow, ring } from "./board";
import type { Solution } from "./declared";
import { checkbox, fill, h, tick } from "./dom";
import { canProve } from "./games";
import type { Ask } from "./messages";
import type { Table } from "./table";

const BRUSHES = { win: "green", draw: "blue", loss: "red", unknown: "paleGrey" };
const WORDS = { win: "wins", draw: "draws", loss: "loses", unknown: "not proven" };

export class Coach {
  private readonly box = checkbox();
  private readonly chips = h("ul", { class: "chips", "aria-label": "What each move does" });
  readonly element = h("div", {}, tick("Coach's view", this.box), this.chips);
  private ticket = 0;

  constructor(
    private readonly ask: Ask,
    private readonly table: () => Table,
  ) {
    this.box.addEventListener("change", () => {
      table().board.draw([]);
      this.refresh();
    });
  }

  /** Asks in short slices, so that a move never has to wait for a proof. */
  async refresh(): Promise<void> {
    const ticket = ++this.ticket;
    const { state, isAtEnd } = this.table();
    const isProvable = state && canProve(state.variant);
    this.element.hidden = !isProvable;
    fill(this.chips);
    if (!isProvable || !this.box.checked || !isAtEnd || state.computer_to_move) return;
    this.show(state.legal, {});
    for (let done = !state.legal.length; !done; ) {
      const reply = await this.ask({ op: "solve", slice: 0.1, time: 120, hash: 64 });
      if (ticket !== this.ticket) return;
      if (!reply.ok) return this.table().complain(reply.error.message);
      this.show(state.legal, reply.solution.moves);
      done = reply.done || Object.values(reply.solution.moves).every(Boolean);
    }
  }

  private show(legal: string[], results: Solution["moves"]): void {
    const verdicts = legal.map((move) => [move, results[move] ?? "unknown"] as const);
    this.table().board.draw(
      verdicts.map(([move, result]) =>
        move[0] === move[2]
          ? ring(move.slice(2, 4), BRUSHES[result])
          : arrow(move, BRUSHES[result]),
      ),
    );
    const chips = verdicts.map(([move, result]) =>
      h("li", { class: result }, `${move.slice(0, 2)}-${move.slice(2, 4)} ${WORDS[result]}`),
    );
    fill(this.chips, ...chips);
  }
}
