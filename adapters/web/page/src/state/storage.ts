// What the page keeps in the browser: one key for each thing, so that tabs do not undo each other.

import { type ReadonlySignal, signal } from "@preact/signals";
import { complain } from "./notices";

const FORMAT = 2;
export const HOME = location.pathname.replace(/index\.html$/, "");
const PREFIX = `pawnstorm ${HOME} `;

/** Counts the changes, those of other tabs too. */
export const changes = signal(0);
/** What the browser would not take lasts at least as long as the tab. */
const unsaved = new Map<string, unknown>();

addEventListener("storage", () => changes.value++);

/** Null where the browser forbids it. */
export function attempt<Result>(action: () => Result): Result | null {
  try {
    return action();
  } catch {
    return null;
  }
}

const entry = (name: string) =>
  attempt(() => JSON.parse(localStorage.getItem(PREFIX + name) ?? "null"));

export function read<Value>(name: string): Value | undefined {
  if (unsaved.has(name)) return unsaved.get(name) as Value;
  const found = entry(name);
  return found?.format === FORMAT ? found.value : undefined;
}

/** Whether it is stored. What a later Pawnstorm wrote is left alone. */
export function write(name: string, value: unknown): boolean {
  const text = JSON.stringify({ format: FORMAT, value });
  const isLater = entry(name)?.format > FORMAT;
  const isStored = !isLater && attempt(() => localStorage.setItem(PREFIX + name, text)) !== null;
  if (isStored) unsaved.delete(name);
  else {
    if (!unsaved.size) {
      complain("This browser has no room to keep your games. Copy the link of one that you want.");
    }
    unsaved.set(name, value);
  }
  changes.value = changes.peek() + 1;
  return isStored;
}

export function remove(name: string): void {
  unsaved.delete(name);
  attempt(() => localStorage.removeItem(PREFIX + name));
  changes.value = changes.peek() + 1;
}

export function namesFrom(beginning: string): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const ours = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...ours, ...unsaved.keys()])].filter((name) => name.startsWith(beginning));
}

export interface Stored<Value> {
  readonly now: ReadonlySignal<Value>;
  update(changed: Partial<Value>): void;
}

export function stored<Value extends object>(name: string, usual: Value): Stored<Value> {
  const load = () => ({ ...usual, ...read<Value>(name) });
  const now = signal(load());
  window.addEventListener("storage", ({ key }) => {
    if (key === PREFIX + name) now.value = load();
  });
  return {
    now,
    update(changed) {
      now.value = { ...load(), ...changed };
      write(name, now.peek());
    },
  };
}
