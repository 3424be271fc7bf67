// A game against a friend, or watched.

import type { Table as Seats, State } from "../library/declared";
import { askToSignIn } from "../parts/account";
import { Button, Problem } from "../parts/controls";
import { choose, confirm } from "../parts/dialogs";
import { copy } from "../parts/giving";
import { useOwned } from "../parts/hooks";
import { Tool } from "../parts/stage";
import { Table } from "../parts/table";
import { FriendGame } from "../state/friend-game";
import { problem } from "../state/marks";
import { go, linkTo } from "../state/route";
import type { SocketOp } from "../state/server";
import { type Color, flip } from "../state/words";

type Action = Exclude<SocketOp, "move">;

interface Seated {
  game: FriendGame;
  seats: Seats;
}

const doing = (game: FriendGame, label: string, op: Action, isPrimary = false) => (
  <Button isPrimary={isPrimary} onClick={() => game.act({ op })}>
    {label}
  </Button>
);

function statusOf(state: State, seats: Seats): string {
  const { status, you, white, black } = seats;
  if (status === "cancelled") return "This game was cancelled";
  if (status === "waiting")
    return you ? "Send this link to your friend" : `${white ?? black} invites you to play`;
  const mover = state.turn === you ? "Your move" : `${seats[state.turn]} to move`;
  return state.message ?? `${state.check ? "Check! " : ""}${mover}`;
}

function Offer({ game, seats }: Seated) {
  if (seats.rematch) return <a href={`#friends=${seats.rematch}`}>Go to the rematch</a>;
  const open: [Color | null, string, Action, Action?][] = [
    [game.state.value.draw_offer, "a draw", "accept_draw", "decline_draw"],
    [seats.take_back_request, "a take-back", "accept_take_back", "decline_take_back"],
    [seats.rematch_offer, "a rematch", "rematch"],
  ];
  const made = open.filter(([by]) => by);
  const [by, what, yes, no] = made.find(([by]) => by !== seats.you) ?? made[0] ?? [];
  if (!by || !yes) return null;
  const isAsked = seats.you && by !== seats.you;
  return (
    <div class="offer buttons">
      <span role="status">
        {by === seats.you ? `You have proposed ${what}.` : `${seats[by]} proposes ${what}.`}
      </span>
      {isAsked && doing(game, "Accept", yes)}
      {isAsked && no && doing(game, "Decline", no)}
    </div>
  );
}

function Actions({
  game,
  seats: { status, you, id, rematch, rematch_offer, description, clock },
}: Seated) {
  const link = linkTo(`friends=${id}`);
  const signIn = (isNew: boolean) => (
    <Button isPrimary={isNew} onClick={() => askToSignIn(isNew, () => game.reconnect())}>
      {isNew ? "New player" : "Sign in"}
    </Button>
  );
  const review = async () => {
    const kept = await game.keep();
    if (kept) go(`review=${kept}`);
  };
  const isStranger = !you && !game.isSignedIn.value;
  return (
    <div class="buttons">
      {status === "waiting" && you && (
        <>
          <input readOnly value={link} aria-label="The game's link" />
          <Button isPrimary onClick={() => copy("link", link)}>
            Copy link
          </Button>
          {doing(game, "Cancel the game", "cancel")}
        </>
      )}
      {status === "waiting" && !you && (
        <>
          <span>
            {description}, {clock ? `clock ${clock}` : "no clock"}
          </span>
          {isStranger ? signIn(true) : doing(game, "Accept and play", "join", true)}
        </>
      )}
      {status === "playing" && !you && <span>You are watching.</span>}
      {["waiting", "playing"].includes(status) && isStranger && signIn(false)}
      {status === "finished" && <Button onClick={review}>Review the game</Button>}
      {status === "finished" &&
        you &&
        !rematch &&
        !rematch_offer &&
        doing(game, "Rematch", "rematch")}
    </div>
  );
}

function Tools({ game, seats: { status, you, id, take_backs, description, clock } }: Seated) {
  const isOff = !you || status !== "playing";
  const copyPgn = async () => {
    const answer = await game.act({ op: "pgn" });
    if (answer.ok) copy("PGN", answer.pgn);
  };
  const more = () =>
    choose(`${description}, ${clock ? `clock ${clock}` : "no clock"}`, [
      ["Flip board", () => flip(game.bottom)],
      !isOff && [
        "Resign",
        () => confirm("Give up this game?", "Yes, resign", () => game.act({ op: "resign" })),
      ],
      ["Copy link", () => copy("link", linkTo(`friends=${id}`))],
      ["Copy PGN", copyPgn],
    ]);
  return (
    <>
      <Tool icon="more" label="More" onClick={more} />
      <Tool
        icon="half"
        label="Offer draw"
        isOff={isOff}
        onClick={() => game.act({ op: "offer_draw" })}
      />
      <Tool
        icon="undo"
        label="Ask to take back"
        short="Take back"
        isOff={isOff || !take_backs}
        onClick={() => game.act({ op: "take_back" })}
      />
    </>
  );
}

export function FriendTable({ id }: { id: string }) {
  const game = useOwned(
    id,
    () => new FriendGame(id),
    () => {},
    (own) => own.close(),
  );
  const [seats, state, cutOff] = [game.table.value, game.state.value, game.cutOff.value];
  if (!seats) {
    return (
      <div class="column">
        <div class="card">{cutOff ? <Problem text={cutOff} /> : "Connecting…"}</div>
      </div>
    );
  }
  const isPlaying = Boolean(seats.you) && seats.status === "playing";
  return (
    <Table
      steps={game.steps}
      bottom={game.bottom.value}
      nameOf={(color) => seats[color] ?? "Free seat"}
      mayMove={isPlaying && state.turn === seats.you}
      canType={isPlaying}
      status={statusOf(state, seats)}
      advice={cutOff ? problem(cutOff) : game.adviser.advice.value}
      onMove={(move) => game.move(move)}
      tools={<Tools game={game} seats={seats} />}
    >
      <Offer game={game} seats={seats} />
      <Actions game={game} seats={seats} />
    </Table>
  );
}
