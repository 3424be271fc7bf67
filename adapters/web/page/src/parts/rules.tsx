// The choice of a game, its options and a clock, as every form offers them.

import type { GameFacts } from "../library/declared";
import { gameNamed, LISTED, ownRules, type Rules } from "../state/variants";
import { clockInWords } from "../state/words";
import { type Choices, Select, Tick } from "./controls";

export const CLOCKS: Choices = [
  ["none", "No clock"],
  ...["5", "10", "15", "3+2", "15+10"].map((preset) => [preset, clockInWords(preset)] as const),
];

interface RulesProps {
  rules: Rules;
  onChange(rules: Rules): void;
}

export function GameSelect(
  props: RulesProps & { label?: string; games?: GameFacts[]; titleOf?(game: GameFacts): string },
) {
  const { rules, label = "Game", games = LISTED, titleOf = (game) => game.title } = props;
  return (
    <Select
      label={label}
      value={rules.variant}
      choices={games.map((game) => [game.name, titleOf(game)])}
      onChange={(variant) => props.onChange({ ...rules, variant })}
    />
  );
}

/** Lists come before boxes to tick. */
export function Options({ rules, onChange }: RulesProps) {
  const values = ownRules(rules);
  const options = [...gameNamed(rules.variant).options].sort(
    (one, other) => +!one.choices - +!other.choices,
  );
  return (
    <>
      {options.map(({ name, label, choices, needs }) => {
        const common = {
          label,
          disabled: needs !== null && !values[needs],
          onChange: (value: string | boolean) => onChange({ ...rules, [name]: value }),
        };
        return choices ? (
          <Select
            key={name}
            {...common}
            value={String(values[name])}
            choices={Object.entries(choices)}
          />
        ) : (
          <Tick key={name} {...common} value={values[name] === true} />
        );
      })}
    </>
  );
}
