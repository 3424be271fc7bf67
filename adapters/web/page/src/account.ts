// The dialogs for a player's account.

import type { Routes } from "./declared";
import { askFor, field, h, notify } from "./dom";
import { call } from "./server";

const secretInput = (autocomplete: string) =>
  h("input", { type: "password", required: true, minlength: 4, maxlength: 128, autocomplete });

const stack = (...children: HTMLElement[]) => h("div", { class: "panel" }, ...children);

async function attempt<Name extends keyof Routes>(
  route: Name,
  fields: Routes[Name]["takes"],
  then: () => void,
): Promise<string | null> {
  const answer = await call(route, fields);
  if (!answer.ok) return answer.error.message;
  then();
  return null;
}

export function askToSignIn(isNew: boolean, then: () => void): void {
  const name = h("input", {
    required: true,
    maxlength: 24,
    autocomplete: "username",
    autocapitalize: "off",
  });
  const secret = secretInput(isNew ? "new-password" : "current-password");
  const content = stack(
    field("Name", name),
    field("PIN or password (4 or more characters)", secret),
  );
  askFor(isNew ? "New player" : "Sign in", isNew ? "Make the player" : "Sign in", content, () =>
    attempt(isNew ? "sign_up" : "sign_in", { name: name.value, secret: secret.value }, then),
  );
}

export function askForNewSecret(): void {
  const [old, fresh] = [secretInput("current-password"), secretInput("new-password")];
  const content = stack(field("Old PIN or password", old), field("New PIN or password", fresh));
  askFor("Change your PIN", "Change", content, () =>
    attempt("change_secret", { secret: old.value, new_secret: fresh.value }, () =>
      notify("changed; your other devices are signed out"),
    ),
  );
}

export function askToDelete(then: () => void): void {
  const secret = secretInput("current-password");
  const warning = h("p", {}, "Your unfinished games are resigned. This cannot be undone.");
  askFor(
    "Delete your account",
    "Delete for good",
    stack(warning, field("PIN or password", secret)),
    () => attempt("delete_account", { secret: secret.value }, then),
  );
}
