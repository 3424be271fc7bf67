// The friends section: signing in, inviting, and "My games".

import { useEffect, useState } from "preact/hooks";
import type { Listed } from "../library/declared";
import { askForNewSecret, askToDelete, askToSignIn } from "../parts/account";
import { Button, type Choices, Problem, Select, Tick } from "../parts/controls";
import { FormDialog } from "../parts/dialogs";
import { CLOCKS, GameSelect, Options } from "../parts/rules";
import { openDialog } from "../state/notices";
import { go } from "../state/route";
import { call, HAS_SERVER } from "../state/server";
import { inviteForm } from "../state/settings";
import { ownRules, type Rules } from "../state/variants";
import { inWords } from "../state/words";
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
  async function submit() {
    const answer = await call("invite", {
      ...ownRules(rules),
      color,
      clock,
      take_backs: takeBacks,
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

function Row({ id, status, you, opponent, description, clock, result, created }: Listed) {
  const outcome =
    result === "1/2-1/2" ? "Drawn" : (result === "1-0") === (you === "white") ? "Won" : "Lost";
  const facts = [description, clock, new Date(created * 1000).toLocaleDateString()].filter(Boolean);
  return (
    <li>
      <a href={`#friends=${id}`}>
        <b>{opponent ?? "Waiting for a friend"}</b>
        <span>{status === "finished" ? outcome : status === "playing" ? "In progress" : ""}</span>
        <span class="aside">{facts.join(" · ")}</span>
      </a>
    </li>
  );
}

function MyGames() {
  const [page, setPage] = useState(0);
  const [list, setList] = useState<{ games?: Listed[]; more?: boolean; wrong?: string }>({});
  useEffect(() => {
    call("games", { page }).then((answer) =>
      setList(({ games = [] }) =>
        answer.ok
          ? { games: [...games, ...answer.games], more: answer.more }
          : { games, wrong: inWords(answer.error) },
      ),
    );
  }, [page]);
  return (
    <>
      <h3>My games</h3>
      <ul class="games">
        {list.games?.map((listed) => (
          <Row key={listed.id} {...listed} />
        ))}
      </ul>
      <Problem text={list.wrong} />
      {list.games?.length === 0 && <p class="aside">No games yet.</p>}
      {list.more && <Button onClick={() => setPage(page + 1)}>Older games</Button>}
    </>
  );
}

function Lobby() {
  const [me, setMe] = useState<{ name?: string | null; wrong?: string }>({});
  async function refresh() {
    const answer = HAS_SERVER ? await call("me", {}) : null;
    setMe(answer?.ok ? answer : { wrong: answer ? inWords(answer.error) : NO_SERVER });
  }
  useEffect(() => void refresh(), []);
  return (
    <div class="column">
      <section class="card stack">
        <h2>{me.name ? `Hello, ${me.name}` : "Play a friend"}</h2>
        <Problem text={me.wrong} />
        {me.name === null && (
          <>
            <p>Choose a name and a PIN, make a game, and send its link. No email is needed.</p>
            <div class="buttons">
              <Button isPrimary onClick={() => askToSignIn(true, refresh)}>
                New player
              </Button>
              <Button onClick={() => askToSignIn(false, refresh)}>Sign in</Button>
            </div>
          </>
        )}
        {me.name && (
          <>
            <Button isPrimary onClick={() => openDialog(<Invitation />)}>
              Invite a friend
            </Button>
            <MyGames />
            <div class="buttons">
              <Button onClick={() => call("sign_out", {}).then(refresh)}>Sign out</Button>
              <Button onClick={askForNewSecret}>Change PIN</Button>
              <Button onClick={() => askToDelete(refresh)}>Delete account</Button>
            </div>
          </>
        )}
      </section>
    </div>
  );
}

export const FriendsScreen = ({ argument }: { argument: string }) =>
  argument && HAS_SERVER ? <FriendTable id={argument} /> : <Lobby />;
