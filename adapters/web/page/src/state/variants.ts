// What the build knows of each variant.

import type { GameFacts, State } from "./declared";

/** In the order in which forms list them. */
export const LISTED = BUILD.games
  .filter((game) => game.menu_place !== null)
  .sort((one, other) => Number(one.menu_place) - Number(other.menu_place));

export function gameNamed(name: string): GameFacts {
  const game = BUILD.games.find((game) => game.name === name);
  if (!game) throw new Error(`there is no game called ${name}`);
  return game;
}

export const canProve = (name: string) => gameNamed(name).abilities.includes("prove");

/** The game, and the rules that differ from its usual ones. */
export function describeGame({ variant, rules }: Pick<State, "variant" | "rules">): string {
  const { title, options } = gameNamed(variant);
  const changes = options.flatMap(({ name, label, choices, needs, default: usual }) => {
    const value = rules?.[name] ?? usual;
    if (value === usual || (needs && !rules?.[needs])) return [];
    if (choices) return `${name.replaceAll("_", " ")} ${choices[String(value)]}`.toLowerCase();
    return `${value ? "" : "no "}${label.toLowerCase()}`;
  });
  return [title, ...changes].join(", ");
}
