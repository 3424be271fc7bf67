// A sheet's settings. The address holds them, and nothing else does.

import type { Message } from "../library/api";
import { ownSide, pastGames } from "./past-games";
import { replace } from "./route";
import * as storage from "./storage";
import { canProve, gameNamed, LISTED, ownRules, type Rules } from "./variants";

const FORMAT = "1";
const MOST_GAMES = 30;
export const LONGEST_TITLE = 80;

/** Those with proven answers come first. */
export const KINDS = LISTED.filter((game) => game.sheet_title).sort(
  (one, other) => +canProve(other.name) - +canProve(one.name),
);
const OPTIONS = KINDS.flatMap((game) => game.options);
const USUAL = {
  difficulty: "easy",
  number: "1",
  count: "6",
  per_page: "6",
  paper: "a4",
  key: "with",
  title: "",
  theme: "",
  from: "",
};
const ALLOWED: Record<string, string[]> = {
  variant: KINDS.map(({ name }) => name),
  difficulty: ["easy", "medium", "hard"],
  count: ["4", "6", "8", "12"],
  per_page: ["2", "4", "6"],
  paper: ["a4", "letter"],
  key: ["with", "none", "only"],
  theme: KINDS.flatMap(({ themes }) => Object.keys(themes)),
  from: ["games"],
  ...Object.fromEntries(
    OPTIONS.map(({ name, choices }) => [name, choices ? Object.keys(choices) : ["true", "false"]]),
  ),
};

export type SheetSettings = typeof USUAL & { rules: Rules };

export const choicesFor = (name: string) => ALLOWED[name] ?? [];

function flawOf(given: URLSearchParams): string | null {
  for (const [name, value] of given) {
    const allowed = Object.hasOwn(ALLOWED, name) ? choicesFor(name) : null;
    if (name === "format" && value !== FORMAT) return "it needs a later Pawnstorm";
    if (!allowed && !["format", "number", "title"].includes(name)) {
      return `it has an unknown setting "${name}"`;
    }
    if (allowed && !allowed.includes(value)) return `${name} must be one of ${allowed.join(", ")}`;
    if (given.getAll(name).length > 1) return `it has the setting "${name}" twice`;
    if (name === "title" && [...value].length > LONGEST_TITLE) return "its title is too long";
  }
  return null;
}

/** The settings, or what is wrong with the link. Nothing is taken from a bad one. */
export function readSettings(query: string): SheetSettings | string {
  const given = new URLSearchParams(query);
  const flaw = flawOf(given);
  if (flaw) return `This link is broken: ${flaw}.`;
  const themed = KINDS.find(({ themes }) => Object.hasOwn(themes, given.get("theme") ?? ""));
  const rules: Rules = { variant: given.get("variant") ?? (themed ?? KINDS[0])?.name ?? "" };
  for (const { name, choices } of OPTIONS) {
    const value = given.get(name);
    if (value) rules[name] = choices ? value : value === "true";
  }
  const own = Object.entries(USUAL).map(([name, usual]) => [name, given.get(name) ?? usual]);
  return { ...Object.fromEntries(own), rules };
}

export function queryOf({ rules, ...own }: SheetSettings): string {
  const pairs = Object.entries({ format: FORMAT, ...own, ...ownRules(rules) });
  const given = pairs.filter(([name, value]) => value !== "" || name === "number");
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
}

export function changeSettings(settings: SheetSettings): void {
  const hasTheme = Object.hasOwn(gameNamed(settings.rules.variant).themes, settings.theme);
  replace(`exercises?${queryOf({ ...settings, theme: hasTheme ? settings.theme : "" })}`);
}

export const lastQuery = () => storage.read<string>("sheet") ?? "";

export const rememberQuery = (query: string) => storage.write("sheet", query);

/** What decides the exercises, or why there can be none. */
export function requestFor(settings: SheetSettings) {
  const { difficulty, theme, rules } = settings;
  const [number, count] = [Number(settings.number), Number(settings.count)];
  if (!/^\d{1,6}$/.test(settings.number) || !number) {
    return "The sheet number must be a whole number from 1 to 999999.";
  }
  if (!settings.from) {
    const choice = { number, count, difficulty, theme: theme || undefined };
    return { op: "sheet", ...choice, ...ownRules(rules) } satisfies Message<"sheet">;
  }
  const games = pastGames
    .peek()
    .filter(
      ({ state }) => state.moves.length && canProve(state.variant) === canProve(rules.variant),
    )
    .slice(0, MOST_GAMES);
  if (!games.length) return "There are no such games in this browser yet. Play some first.";
  const [pgns, colors] = [games.map(({ pgn }) => pgn), games.map(ownSide)];
  return { op: "own_sheet", pgns, colors, number, count } satisfies Message<"own_sheet">;
}
