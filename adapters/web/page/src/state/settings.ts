// The switches, and what the form for a new game was last set to.

import { stored } from "./storage";
import type { Rules } from "./variants";

export const settings = stored("settings", {
  sounds: true,
  speaksUp: false,
  showsProofs: false,
  showsLines: true,
});

export const gameForm = stored("new game", {
  rules: { variant: FIRST_STATE.variant } as Rules,
  human: "white",
  /** A level's name, or "rated". */
  level: FIRST_STATE.level,
  elo: 1000,
  clock: "none",
  odds: "none",
  takeBacks: true,
  touchMove: false,
  isOwnPosition: false,
  /** Null until the person has changed the game's usual start. */
  position: null as string | null,
});

export const inviteForm = stored("invitation", {
  rules: { variant: FIRST_STATE.variant } as Rules,
  color: "random",
  clock: "none",
  takeBacks: true,
});

export function chosenSkill(): { level: string } | { elo: number } {
  const { level, elo } = gameForm.now.peek();
  return level === "rated" ? { elo } : { level };
}
