// The friends section: signing in, inviting, and "My games".

import { askForNewSecret, askToDelete, askToSignIn } from "./account";
import type { Listed } from "./declared";
import { askFor, button, checkbox, field, fill, h, select, sentence, tick } from "./dom";
import * as game from "./friend-game";
import { clockSelect, RulesForm } from "./rules-form";
import { call } from "./server";

const home = h("div", { class: "card panel lobby" });
/** The server shows the link to this section. A plain host has no friends to offer. */
const hasServer = !document.querySelector('nav a[href="#friends"][hidden]');

function invite(): void {
  const rules = new RulesForm();
  const color = select(["random", "Either colour"], ["white", "White"], ["black", "Black"]);
  const [clock, takeBacks] = [clockSelect(), checkbox(true)];
  clock.addEventListener("change", () => {
    takeBacks.disabled = clock.value !== "none";
  });
  const fields = h(
    "div",
    { class: "fields" },
    field("Game", rules.variant),
    field("You play", color),
    rules.switches,
    field("Clock", clock),
    tick("Take-backs", takeBacks),
  );
  askFor("Invite a friend", "Make the link", fields, async () => {
    const choices = { color: color.value, clock: clock.value, take_backs: takeBacks.checked };
    const answer = await call("invite", { ...rules.values(), ...choices });
    if (!answer.ok) return answer.error.message;
    location.hash = `friends=${answer.game}`;
    return null;
  });
}

function row(listed: Listed): HTMLElement {
  const { id, status, you, opponent, description, clock, result, created } = listed;
  const outcome =
    result === "1/2-1/2" ? "Drawn" : (result === "1-0") === (you === "white") ? "Won" : "Lost";
  const facts = [description, clock, new Date(created * 1000).toLocaleDateString()].filter(Boolean);
  return h(
    "li",
    {},
    h(
      "a",
      { href: `#friends=${id}` },
      h("b", {}, opponent ?? "Waiting for a friend"),
      h("span", {}, status === "finished" ? outcome : status === "playing" ? "In progress" : ""),
      h("span", { class: "aside" }, facts.join(" · ")),
    ),
  );
}

async function listGames(list: HTMLElement, page: number): Promise<void> {
  const answer = await call("games", { page });
  if (!answer.ok) return list.append(h("li", { class: "problem" }, sentence(answer.error.message)));
  list.append(...answer.games.map(row));
  if (!list.childElementCount) list.append(h("li", { class: "aside" }, "No games yet."));
  const older: HTMLElement = h(
    "li",
    {},
    button("Older games", () => listGames(list, page + 1).then(() => older.remove())),
  );
  if (answer.more) list.append(older);
}

export async function showFriends(): Promise<void> {
  game.closeGame();
  [home.hidden, game.element.hidden] = [false, true];
  const me = hasServer ? await call("me", {}) : null;
  const heading = h("h2", {}, me?.ok && me.name ? `Hello, ${me.name}` : "Play a friend");
  if (!me?.ok) {
    const why =
      me?.error.message ?? "games with friends need the server that `pawnstorm serve` starts";
    fill(home, heading, h("p", { class: "problem" }, sentence(why)));
  } else if (!me.name) {
    const buttons = [
      button("New player", () => askToSignIn(true, showFriends), { class: "primary" }),
      button("Sign in", () => askToSignIn(false, showFriends)),
    ];
    const text = "Choose a name and a PIN, make a game, and send its link. No email is needed.";
    fill(home, heading, h("p", {}, text), h("div", { class: "buttons" }, ...buttons));
  } else {
    const list = h("ul", { class: "games" });
    const chores = [
      button("Sign out", () => call("sign_out", {}).then(showFriends)),
      button("Change PIN", askForNewSecret),
      button("Delete account", () => askToDelete(showFriends)),
    ];
    const start = button("Invite a friend", invite, { class: "primary" });
    fill(
      home,
      heading,
      start,
      h("h3", {}, "My games"),
      list,
      h("div", { class: "buttons" }, ...chores),
    );
    listGames(list, 0);
  }
}

export function showFriendGame(id: string): void {
  if (!hasServer) return void showFriends();
  [home.hidden, game.element.hidden] = [true, false];
  game.openGame(id);
}

export function startFriends(view: HTMLElement): void {
  view.append(home, game.element);
}
