// The games that stay in the browser.

import { useState } from "preact/hooks";
import type { Found } from "../library/declared";
import { Button } from "../parts/controls";
import { Diagram } from "../parts/diagram";
import { choose, confirm } from "../parts/dialogs";
import { copy, savePgn } from "../parts/giving";
import { askWhatToOpen } from "../parts/open";
import { complain } from "../state/notices";
import {
  deleteGame,
  type Kept,
  ownSide,
  pastGames,
  playerName,
  wholePgn,
} from "../state/past-games";
import { beginAfresh, gameId, openFound, reopen } from "../state/play";
import { go } from "../state/route";
import { describeGame } from "../state/variants";
import { capital, counted } from "../state/words";

const AT_A_TIME = 12;

async function toPlay(begun: Promise<string | null>): Promise<string | null> {
  const wrong = await begun;
  if (!wrong) go("play");
  return wrong;
}

async function open(kept: Kept): Promise<void> {
  if (kept.isStudy) return go(`analysis=${kept.id}`);
  const wrong = kept.id === gameId.value ? go("play") : await toPlay(reopen(kept));
  if (wrong) complain(wrong);
}

function remove({ id }: Kept): void {
  deleteGame(id);
  if (id === gameId.value) beginAfresh();
}

async function exportGames(name: string, games: Kept[]): Promise<void> {
  const texts = [];
  for (const kept of games) texts.push(`${(await wholePgn(kept)).trim()}\n`);
  savePgn(name, texts.join("\n"));
}

function outcomeOf(kept: Kept): string {
  const { result, winner } = kept.state;
  if (kept.isStudy) return "Analysis";
  if (!winner) return result === "*" ? "Not finished" : "Drawn";
  if (ownSide(kept) === "both") return `${capital(winner)} won`;
  return winner === ownSide(kept) ? "You won" : "You lost";
}

function Row({ kept }: { kept: Kept }) {
  const { id, state, time } = kept;
  const title = kept.isStudy
    ? "A position"
    : `${playerName(state, "white")} – ${playerName(state, "black")}`;
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const more = () =>
    choose(title, [
      ["Analyse", () => go(`analysis=${id}`)],
      [
        "Export",
        () => exportGames(`pawnstorm-${new Date(time).toISOString().slice(0, 10)}`, [kept]),
      ],
      ["Copy PGN", async () => copy("PGN", await wholePgn(kept))],
      ["Delete", () => confirm("Delete this game for good?", "Yes, delete", () => remove(kept))],
    ]);
  return (
    <li class="card">
      <Diagram fen={state.fen} />
      <div>
        <h3>{title}</h3>
        <p>
          {outcomeOf(kept)}
          {state.moves.length > 0 && `, ${counted(Math.ceil(state.moves.length / 2), "move")}`}
        </p>
        <p class="aside">
          {describeGame(state)} · {when}
        </p>
      </div>
      <div class="buttons">
        <Button onClick={() => open(kept)}>Reopen</Button>
        <Button disabled={!state.moves.length} onClick={() => go(`review=${id}`)}>
          Review
        </Button>
        <Button onClick={more}>More</Button>
      </div>
    </li>
  );
}

export function GamesScreen() {
  const [count, setCount] = useState(AT_A_TIME);
  const games = pastGames.value;
  return (
    <div class="column">
      <div class="buttons">
        <h2>Past games</h2>
        <Button onClick={() => askWhatToOpen((found: Found) => toPlay(openFound(found)))}>
          Open…
        </Button>
        <Button disabled={!games.length} onClick={() => exportGames("pawnstorm-games", games)}>
          Export all
        </Button>
      </div>
      <ul class="past">
        {games.slice(0, count).map((kept) => (
          <Row key={kept.id} kept={kept} />
        ))}
      </ul>
      {games.length > count && (
        <Button onClick={() => setCount(count + AT_A_TIME)}>Older games</Button>
      )}
      <p class="aside">
        {games.length ? "They are" : "Your games will be"} kept in this browser only. Export those
        that you must not lose.
      </p>
    </div>
  );
}
