// What components own for as long as they are shown.

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Config } from "@lichess-org/chessground/config";
import { untracked } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";

/** For handlers that outlive a rendering. */
export function useLatest<Value>(value: Value): { readonly current: Value } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/** Something with a life of its own: made, started and stopped once for each key. */
export function useOwned<Owned>(
  key: unknown,
  make: () => Owned,
  start: (owned: Owned) => unknown,
  stop?: (owned: Owned) => unknown,
): Owned {
  const owned = useMemo(() => untracked(make), [key]);
  useEffect(() => {
    start(owned);
    return () => void stop?.(owned);
  }, [owned]);
  return owned;
}

export function useChessground(config: Config) {
  const [place, ground] = [useRef<HTMLDivElement>(null), useRef<Api | null>(null)];
  useLayoutEffect(() => {
    const made = Chessground(place.current as HTMLElement, config);
    // It remembers where it is, but the page around it can move.
    const forget = () => made.state.dom.bounds.clear();
    const until = new AbortController();
    for (const kind of ["mousedown", "touchstart"]) {
      addEventListener(kind, forget, { capture: true, passive: true, signal: until.signal });
    }
    ground.current = made;
    return () => {
      until.abort();
      made.destroy();
    };
  }, []);
  return { place, ground };
}

/** The arrow keys, Home and End step through moves, unless a control needs them. */
export function useStepKeys(step: (plies: number) => void): void {
  const latest = useLatest(step);
  useEffect(() => {
    const pressed = (event: KeyboardEvent) => {
      const target = event.target as HTMLInputElement;
      const isBusy = target.closest("dialog") || (target.matches("input") && target.value);
      const plies = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
      if (!plies || isBusy || event.altKey || event.metaKey) return;
      event.preventDefault();
      latest.current(plies);
    };
    document.addEventListener("keydown", pressed);
    return () => document.removeEventListener("keydown", pressed);
  }, []);
}
