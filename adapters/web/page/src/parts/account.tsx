// The dialogs for a player's account on the friend server.

import type { ComponentChildren } from "preact";
import type { Routes } from "../library/declared";
import { notify, openDialog } from "../state/notices";
import { call } from "../state/server";
import { inWords } from "../state/words";
import { Field } from "./controls";
import { FormDialog } from "./dialogs";

const Secret = ({
  label,
  name = "secret",
  isNew,
}: {
  label: string;
  name?: string;
  isNew?: boolean;
}) => (
  <Field label={label} isWide>
    <input
      type="password"
      name={name}
      required
      minLength={4}
      maxLength={128}
      autocomplete={isNew ? "new-password" : "current-password"}
    />
  </Field>
);

/** The fields have the names that the route takes. */
function askFor(
  route: keyof Routes,
  title: string,
  verb: string,
  then: () => void,
  fields: ComponentChildren,
): void {
  async function submit(given: FormData) {
    const answer = await call(route, Object.fromEntries(given));
    if (!answer.ok) return inWords(answer.error);
    then();
    return null;
  }
  openDialog(
    <FormDialog title={title} verb={verb} submit={submit}>
      {fields}
    </FormDialog>,
  );
}

export function askToSignIn(isNew: boolean, then: () => void): void {
  const fields = (
    <>
      <Field label="Name" isWide>
        <input name="name" required maxLength={24} autocomplete="username" autocapitalize="off" />
      </Field>
      <Secret label="PIN or password (4 or more characters)" isNew={isNew} />
    </>
  );
  if (isNew) askFor("sign_up", "New player", "Make the player", then, fields);
  else askFor("sign_in", "Sign in", "Sign in", then, fields);
}

export function askForNewSecret(): void {
  const fields = (
    <>
      <Secret label="Old PIN or password" />
      <Secret label="New PIN or password" name="new_secret" isNew />
    </>
  );
  askFor(
    "change_secret",
    "Change your PIN",
    "Change",
    () => notify("Changed. Your other devices are signed out."),
    fields,
  );
}

export function askToDelete(then: () => void): void {
  const fields = (
    <>
      <p class="wide">Your unfinished games are resigned. This cannot be undone.</p>
      <Secret label="PIN or password" />
    </>
  );
  askFor("delete_account", "Delete your account", "Delete for good", then, fields);
}
