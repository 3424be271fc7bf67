// The address: `#view`, `#view=argument` or `#view?argument`.

import { signal } from "@preact/signals";
import { closeDialog, dismiss } from "./notices";

function read(fragment: string) {
  const [, view = "", argument = ""] = /^#?([^=?]*)[=?]?(.*)$/.exec(fragment) ?? [];
  return { view: view || "play", argument };
}

export const route = signal(read(location.hash));

addEventListener("hashchange", () => {
  closeDialog();
  dismiss();
  route.value = read(location.hash);
  scrollTo(0, 0);
});

export function go(fragment: string): void {
  closeDialog();
  location.hash = fragment;
}

/** Without a step in the browser's history. */
export function replace(fragment: string): void {
  route.value = read(fragment);
  try {
    history.replaceState(null, "", `#${fragment}`);
  } catch {
    // Safari allows only so many a minute.
  }
}

export const linkTo = (fragment: string) => `${location.href.split("#")[0]}#${fragment}`;
