// A game against the computer, or between two people at one screen.

import type { State } from "../library/declared";
import { Button } from "../parts/controls";
import { Figure } from "../parts/diagram";
import { choose, confirm, Menu } from "../parts/dialogs";
import { copy } from "../parts/giving";
import { MatchTable } from "../parts/match-table";
import { askForNewGame } from "../parts/new-game";
import { askWhatToOpen } from "../parts/open";
import { Proofs } from "../parts/proofs";
import { Tool } from "../parts/stage";
import { Switch } from "../parts/switches";
import { proofMarks } from "../state/marks";
import { sideOf } from "../state/match";
import { openDialog } from "../state/notices";
import { gameId, hasChosen, openFound, play } from "../state/play";
import { go, linkTo } from "../state/route";
import { useProofs } from "../state/searches";
import { settings } from "../state/settings";
import { canProve, describeGame, rulesOf, TAUGHT } from "../state/variants";
import { type Color, capital, clockInWords, flip, opposite } from "../state/words";

const review = () => go(`review=${gameId.value}`);

/** With two people at the screen, it has to be said who is speaking. */
function askWho(question: string, verb: string, deed: (color: Color) => unknown): void {
  const says = (color: Color) => [`${capital(color)} ${verb}`, () => deed(color)] as const;
  choose(question, [says("white"), says("black")]);
}

function resign(state: State): void {
  const deed = (color: Color) => play.act({ op: "resign", color });
  if (state.human === "both") askWho("Who gives up?", "resigns", deed);
  else confirm("Give up this game?", "Yes, resign", () => deed(sideOf(state)));
}

function offerDraw(state: State): void {
  if (state.human === "both")
    askWho("Who offers a draw?", "offers", (color) => play.offerDraw(color));
  else play.offerDraw(sideOf(state));
}

async function copyLink(): Promise<void> {
  const reply = await play.ask({ op: "link" });
  if (reply.ok) copy("link", linkTo(`game=${reply.link}`));
}

async function copyPgn(): Promise<void> {
  const reply = await play.ask({ op: "pgn" });
  if (reply.ok) copy("PGN", reply.pgn);
}

function More() {
  const state = play.state.value;
  const isOn = state.result === "*";
  return (
    <Menu
      title={describeGame(state) + (state.clock ? `, ${clockInWords(state.clock.control)}` : "")}
      deeds={[
        isOn && ["Threats", () => play.threats()],
        ["Flip board", () => flip(play.bottom)],
        isOn && ["Offer draw", () => offerDraw(state)],
        isOn && ["Resign", () => resign(state)],
        state.moves.length > 0 && ["Review the game", review],
        ["Analyse", () => go(`analysis=${gameId.value}/${play.steps.ply.value}`)],
        ["Copy link", copyLink],
        ["Copy PGN", copyPgn],
        ["Open…", () => askWhatToOpen(openFound)],
      ]}
    >
      <div>
        <Switch name="sounds" />
        <Switch name="speaksUp" />
        {canProve(state.variant) && <Switch name="showsProofs" />}
      </div>
    </Menu>
  );
}

const Welcome = () => (
  <div class="buttons welcome">
    {TAUGHT.map(({ name, title, pieces }) => (
      <Button key={name} isPrimary onClick={() => askForNewGame(name)}>
        <Figure kind={pieces.includes("knight") ? "knight" : "pawn"} />
        {title}
      </Button>
    ))}
  </div>
);

function DrawOffer({ by }: { by: Color }) {
  const color = opposite(by);
  return (
    <div class="offer buttons">
      <span role="status">
        {capital(by)} offers {capital(color)} a draw.
      </span>
      <Button onClick={() => play.act({ op: "accept_draw", color })}>Accept</Button>
      <Button onClick={() => play.act({ op: "decline_draw", color })}>Decline</Button>
    </div>
  );
}

export function PlayScreen() {
  const [state, shown, advice] = [
    play.state.value,
    play.steps.shown.value,
    play.adviser.advice.value,
  ];
  const isAsked = settings.now.value.showsProofs && !state.computer_to_move;
  const proofs = useProofs(rulesOf(state), isAsked ? shown : null);
  const isUntouched = !hasChosen.value && !state.moves.length && !advice;
  return (
    <MatchTable
      match={play}
      status={isUntouched ? "Choose a game, or just move" : undefined}
      marks={proofs && !advice?.marks?.length ? proofMarks(proofs) : undefined}
      before={
        <>
          <Tool icon="new" label="New game" onClick={askForNewGame} />
          <Tool icon="more" label="More" onClick={() => openDialog(<More />)} />
        </>
      }
    >
      {isUntouched && <Welcome />}
      {state.draw_offer && <DrawOffer by={state.draw_offer} />}
      {state.result !== "*" && state.moves.length > 0 && (
        <div class="buttons">
          <Button isPrimary onClick={review}>
            Review the game
          </Button>
        </div>
      )}
      {proofs && <Proofs results={proofs} />}
    </MatchTable>
  );
}
