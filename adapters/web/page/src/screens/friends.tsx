// The friends section: signing in, inviting, and "My games".

import { useMemo } from "preact/hooks";
import type { Listed } from "../library/declared";
import { askForNewSecret, askToDelete, askToSignIn } from "../parts/account";
import { Button, type Choices, Problem, Select, Tick } from "../parts/controls";
import { FormDialog } from "../parts/dialogs";
import { useOwned } from "../parts/hooks";
import { CLOCKS, GameSelect, Options } from "../parts/rules";
import { Lobby } from "../state/lobby";
import { openDialog } from "../state/notices";
import { newId } from "../state/past-games";
import { go } from "../state/route";
import { call, HAS_SERVER } from "../state/server";
import { inviteForm } from "../state/settings";
import { ownRules, type Rules } from "../state/variants";
import { clockInWords, inWords } from "../state/words";
import { FriendTable } from "./friend-table";

const COLORS: Choices = [
  ["random", "Either colour"],
  ["white", "White"],
  ["black", "Black"],
];
const NO_SERVER = "Games with friends need the server that `pawnstorm serve` starts.";

function Invitation() {
  const [{ rules, color, clock, takeBacks }, { update }] = [inviteForm.now.value, inviteForm];
  const setRules = (rules: Rules) => update({ rules });
  const once = useMemo(newId, []);
  async function submit() {
    const answer = await call("invite", {
      ...ownRules(rules),
      color,
      clock,
      take_backs: takeBacks,
      once,
    });
    if (!answer.ok) return inWords(answer.error);
    go(`friends=${answer.game}`);
    return null;
  }
  return (
    <FormDialog title="Invite a friend" verb="Make the link" submit={submit}>
      <GameSelect rules={rules} onChange={setRules} />
      <Select
        label="You play"
        value={color}
        choices={COLORS}
        onChange={(color) => update({ color })}
      />
      <Options rules={rules} onChange={setRules} />
      <Select
        label="Clock"
        value={clock}
        choices={CLOCKS}
        onChange={(clock) => update({ clock })}
      />
      <Tick
        label="Take-backs"
        value={takeBacks && clock === "none"}
        disabled={clock !== "none"}
        onChange={(takeBacks) => update({ takeBacks })}
      />
    </FormDialog>
  );
}

function standingOf({ status, you, turn, result }: Listed): string {
  if (status === "playing") return turn === you ? "Your move" : "Their move";
  if (status !== "finished") return status === "cancelled" ? "Called off" : "";
  return result === "1/2-1/2" ? "Drawn" : (result === "1-0") === (you === "white") ? "Won" : "Lost";
}

function Row(listed: Listed) {
  const { id, you, turn, opponent, description, clock, created } = listed;
  const facts = [
    description,
    clock && clockInWords(clock),
    new Date(created * 1000).toLocaleDateString(),
  ];
  return (
    <li>
      <a href={`#friends=${id}`} class={turn === you ? "due" : ""}>
        <b>{opponent ?? "Waiting for a friend"}</b>
        <span>{standingOf(listed)}</span>
        <span class="aside">{facts.filter(Boolean).join(" · ")}</span>
      </a>
    </li>
  );
}

function MyGames() {
  const lobby = useOwned(
    null,
    () => new Lobby(),
    (own) => own.start(),
    (own) => own.stop(),
  );
  const [{ name, games, more, wrong }, { look }] = [lobby.seen.value, lobby];
  return (
    <>
      <h2>{name ? `Hello, ${name}` : "Play a friend"}</h2>
      <Problem text={wrong} />
      {name === undefined && !wrong && <p>Connecting…</p>}
      {name === null && (
        <>
          <p>Choose a name and a PIN, make a game, and send its link. No email is needed.</p>
          <div class="buttons">
            <Button isPrimary onClick={() => askToSignIn(true, look)}>
              New player
            </Button>
            <Button onClick={() => askToSignIn(false, look)}>Sign in</Button>
          </div>
        </>
      )}
      {name && (
        <>
          <Button isPrimary onClick={() => openDialog(<Invitation />)}>
            Invite a friend
          </Button>
          <h3>My games</h3>
          <ul class="games">
            {games?.map((listed) => (
              <Row key={listed.id} {...listed} />
            ))}
          </ul>
          {games?.length === 0 && <p class="aside">No games yet.</p>}
          {more && <Button onClick={() => lobby.showOlder()}>Older games</Button>}
          <div class="buttons">
            <Button onClick={() => call("sign_out", {}).then(look)}>Sign out</Button>
            <Button onClick={askForNewSecret}>Change PIN</Button>
            <Button onClick={() => askToDelete(look)}>Delete account</Button>
          </div>
        </>
      )}
    </>
  );
}

export const FriendsScreen = ({ argument }: { argument: string }) =>
  argument && HAS_SERVER ? (
    <FriendTable key={argument} id={argument} />
  ) : (
    <div class="column">
      <section class="card stack">
        {HAS_SERVER ? <MyGames /> : <Problem text={NO_SERVER} />}
      </section>
    </div>
  );
