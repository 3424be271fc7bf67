// The friend server's routes.

import type { Refusal } from "../library/api";
import { ROUTES, type Routes } from "../library/declared";

/** The friend server marks its page. A plain host has no friends to offer. */
export const HAS_SERVER = Boolean(document.querySelector("meta[name=friends][content=yes]"));
const PATIENCE_MILLISECONDS = 8000;

export const NO_CONNECTION = "No connection to the server. Trying again…";

export const unreachable = (): Refusal => ({
  id: null,
  ok: false,
  error: { code: "offline", message: "the server cannot be reached" },
});

export async function call<Name extends keyof Routes>(
  route: Name,
  fields: Routes[Name]["takes"],
): Promise<({ ok: true } & Routes[Name]["gives"]) | Refusal> {
  const [method, path] = ROUTES[route];
  const query = method === "GET" ? new URLSearchParams(fields as Record<string, string>) : "";
  const body = method === "GET" ? null : JSON.stringify(fields);
  const [address, signal] = [`api/${path}?${query}`, AbortSignal.timeout(PATIENCE_MILLISECONDS)];
  try {
    // Without "no-store", a request waits behind an earlier one for the same address.
    const options = { method, body, signal, cache: "no-store" } as const;
    return await (await fetch(address.replace(/\?$/, ""), options)).json();
  } catch {
    return unreachable();
  }
}

/** Tells when the tab wakes, or the network returns. */
export function onWaking(deed: () => void, signal: AbortSignal): void {
  const woken = () => document.hidden || deed();
  document.addEventListener("visibilitychange", woken, { signal });
  for (const kind of ["online", "pageshow"]) addEventListener(kind, woken, { signal });
}
