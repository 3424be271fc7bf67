// A game against a friend, or watched.

import type { Table as Seats } from "../library/declared";
import { askToSignIn } from "../parts/account";
import { Button, Problem, Settling } from "../parts/controls";
import { choose, confirm } from "../parts/dialogs";
import { copy } from "../parts/giving";
import { useOwned } from "../parts/hooks";
import { Invitation } from "../parts/invitation";
import { Tool } from "../parts/stage";
import { Table } from "../parts/table";
import { FriendGame } from "../state/friend-game";
import { adviceIn, briefly, statusIn, termsOf, unconfirmed } from "../state/friend-words";
import type { SocketOp } from "../state/line";
import { go, linkTo } from "../state/route";
import { NO_CONNECTION } from "../state/server";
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

/** The opponent's comes first. */
function offerIn({ game, seats }: Seated) {
  const open: [by: Color | null, what: string, yes: Action, no: Action][] = [
    [game.state.value.draw_offer, "a draw", "accept_draw", "decline_draw"],
    [seats.take_back_request, "a take-back", "accept_take_back", "decline_take_back"],
    [seats.rematch_offer, "a rematch", "rematch", "decline_rematch"],
  ];
  const made = game.isUnseated.value ? [] : open.filter(([by]) => by);
  return made.find(([by]) => by !== seats.you) ?? made[0];
}

function Offer({ game, seats }: Seated) {
  const [by, what, yes, no] = offerIn({ game, seats }) ?? [];
  if (!by || !yes || !no) return null;
  const isOwn = by === seats.you;
  return (
    <div class="offer buttons">
      <span role="status">
        {isOwn ? `You have proposed ${what}.` : `${briefly(seats[by])} proposes ${what}.`}
      </span>
      {seats.you && !isOwn && doing(game, "Accept", yes)}
      {seats.you && !isOwn && doing(game, "Decline", no)}
      {isOwn && yes === "rematch" && doing(game, "Withdraw", "withdraw_rematch")}
    </div>
  );
}

function Actions({ game, seats }: Seated) {
  const { status, you, id, rematch, rematch_offer } = seats;
  if (status === "waiting" && you) return <Invitation link={linkTo(`friends=${id}`)} />;
  const signIn = (isNew: boolean, isPrimary: boolean) => (
    <Button isPrimary={isPrimary} onClick={() => askToSignIn(isNew, () => game.reconnect())}>
      {isNew ? "New player" : "Sign in"}
    </Button>
  );
  const review = async () => {
    const kept = await game.keep();
    if (kept) go(`review=${kept}`);
  };
  const [isKnown, isUnseated] = [game.isSignedIn.value, game.isUnseated.value];
  const isStranger = !you && isKnown === false;
  return (
    <div class="buttons">
      {status === "waiting" && isKnown && doing(game, "Accept and play", "join", true)}
      {status === "waiting" && isStranger && !isUnseated && signIn(true, true)}
      {isStranger &&
        (isUnseated || ["waiting", "playing"].includes(status)) &&
        signIn(false, isUnseated)}
      {status === "finished" && <Button onClick={review}>Review the game</Button>}
      {status === "finished" &&
        you &&
        !rematch &&
        !rematch_offer &&
        doing(game, "Rematch", "rematch")}
      {rematch && <Button onClick={() => go(`friends=${rematch}`)}>Go to the rematch</Button>}
      {status === "cancelled" && <Button onClick={() => go("friends")}>My games</Button>}
    </div>
  );
}

function Tools({ game, seats }: Seated) {
  const { status, you, id, take_backs, begun } = seats;
  const isOff = !you || status !== "playing";
  const copyPgn = async () => {
    const answer = await game.act({ op: "pgn" });
    if (answer?.ok) copy("PGN", answer.pgn);
  };
  const asking = (question: string, yes: string, op: Action) => () =>
    confirm(question, yes, () => game.act({ op }));
  const more = () =>
    choose(termsOf(seats), [
      ["Flip board", () => flip(game.bottom)],
      ["My games", () => go("friends")],
      !isOff && begun && ["Resign", asking("Give up this game?", "Yes, resign", "resign")],
      Boolean(you) &&
        (status === "waiting" || (status === "playing" && !begun)) && [
          "Call off the game",
          asking("Call off this game? Nobody loses.", "Yes, call it off", "call_off"),
        ],
      status !== "cancelled" && ["Copy link", () => copy("link", linkTo(`friends=${id}`))],
      game.state.value.moves.length > 0 && ["Copy PGN", copyPgn],
    ]);
  return (
    <Settling about={status}>
      <Tool icon="more" label="More" onClick={more} />
      <Tool
        icon="half"
        label="Offer draw"
        isOff={isOff || !begun || Boolean(game.state.value.draw_offer)}
        onClick={() => game.act({ op: "offer_draw" })}
      />
      <Tool
        icon="undo"
        label="Ask to take back"
        short="Take back"
        isOff={isOff || !take_backs}
        onClick={() => game.act({ op: "take_back" })}
      />
    </Settling>
  );
}

export function FriendTable({ id }: { id: string }) {
  const game = useOwned(
    id,
    () => new FriendGame(id),
    () => {},
    (own) => own.close(),
  );
  const [seats, state, isCutOff] = [game.table.value, game.state.value, game.isCutOff.value];
  if (!seats || game.refusal.value) {
    const waiting = game.late.value ? unconfirmed(game.late.value).text : "";
    const wrong = game.refusal.value ?? (isCutOff ? `${NO_CONNECTION} ${waiting}` : null);
    return (
      <div class="column">
        <div class="card">{wrong ? <Problem text={wrong} /> : "Connecting…"}</div>
      </div>
    );
  }
  const isPlaying = Boolean(seats.you) && seats.status === "playing";
  const { status, you, rematch } = seats;
  return (
    <Table
      kind={status === "waiting" ? "invites" : ""}
      steps={game.steps}
      bottom={game.bottom.value}
      nameOf={(color) => seats[color] ?? "Free seat"}
      away={isCutOff ? [] : game.away.value.filter((color) => color !== you)}
      isCutOff={isCutOff}
      mayMove={isPlaying && state.turn === you && !game.late.value}
      you={isPlaying ? you : null}
      canType={isPlaying}
      status={statusIn(game, seats)}
      advice={game.adviser.advice.value ?? adviceIn(game, seats)}
      onMove={(move) => game.move(move)}
      tools={<Tools game={game} seats={seats} />}
    >
      <Settling
        about={String([status, you, rematch, game.isSignedIn.value, offerIn({ game, seats })])}
      >
        <Offer game={game} seats={seats} />
        <Actions game={game} seats={seats} />
      </Settling>
    </Table>
  );
}
