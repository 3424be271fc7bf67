// What the build knows of each variant.

import type { GameFacts, State } from "../library/declared";

/** A variant, with a form's values for the options of any. */
export type Rules = { variant: string } & Record<string, string | boolean>;

/** In the order in which forms list them. */
export const LISTED = GAMES.filter((game) => game.menu_place !== null).sort(
  (one, other) => Number(one.menu_place) - Number(other.menu_place),
);
/** Those that a beginner is offered first. */
export const TAUGHT = LISTED.filter((game) => game.lessons.length);

export const gameNamed = (name: string) =>
  GAMES.find((game) => game.name === name) ?? (GAMES[0] as GameFacts);

export const canProve = (name: string) => gameNamed(name).abilities.includes("prove");

/** The variant with its own options, and no other's. */
export function ownRules(rules: Rules): Rules {
  const { name, options } = gameNamed(rules.variant);
  const values = options.map((option) => [option.name, rules[option.name] ?? option.default]);
  return { variant: name, ...Object.fromEntries(values) };
}

export const rulesOf = ({ variant, rules }: Pick<State, "variant" | "rules">): Rules => ({
  variant,
  ...rules,
});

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
