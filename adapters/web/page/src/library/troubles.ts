// Why the engine did not load, in words for anybody.

import type { LoadError } from "./api";

export type Trouble = LoadError["code"];

export const STALL_MILLISECONDS = 15_000;

const WORDS: Record<Trouble, string> = {
  unreachable: "The engine could not load. Check your internet connection.",
  stalled: "The engine could not load: the download has stopped. Check your internet connection.",
  damaged:
    "The engine could not load: the site sent something else. You may have to sign in to the" +
    " Wi-Fi, or the site has just been updated.",
  unsupported: "The engine could not load in this browser. A newer browser may help.",
};

export const loadError = (code: Trouble): LoadError =>
  Object.assign(new Error(WORDS[code]), { code });

export function troubleOf(error: unknown, otherwise: Trouble): Trouble {
  const code = (error as LoadError | null)?.code;
  return code && Object.hasOwn(WORDS, code) ? code : otherwise;
}

/** With the version, so that no cache on the way answers with a file of another. */
export const addressOf = (name: string, home: string) => new URL(`${name}?v=${VERSION}`, home).href;

/** For a script, of which a browser tells only that it failed. */
export async function whyNot(address: string): Promise<Trouble> {
  try {
    const signal = AbortSignal.timeout(STALL_MILLISECONDS);
    const response = await fetch(address, { cache: "reload", signal });
    return response.ok ? "damaged" : "unreachable";
  } catch {
    return "unreachable";
  }
}
