// The forms for a new game, and for a new position to analyse. They remember their settings.

import { study } from "../state/analysis";
import { openDialog } from "../state/notices";
import { beginGame } from "../state/play";
import { chosenSkill, gameForm } from "../state/settings";
import { asFen } from "../state/typed-position";
import { gameNamed, ownRules, type Rules } from "../state/variants";
import { capital } from "../state/words";
import { type Choices, Field, Select, Tick } from "./controls";
import { FormDialog } from "./dialogs";
import { Editor } from "./editor";
import { CLOCKS, GameSelect, Options } from "./rules";

const SIDES: Choices = [
  ["white", "White"],
  ["black", "Black"],
  ["random", "Either colour"],
  ["both", "Two people"],
];

const setRules = (rules: Rules) => gameForm.update({ rules });

function chosenOdds(): string {
  const { rules, odds } = gameForm.now.value;
  return gameNamed(rules.variant).odds.some(([name]) => name === odds) ? odds : "none";
}

function chosenStart() {
  const { rules, isOwnPosition, position } = gameForm.now.value;
  const fen = isOwnPosition && position !== null ? asFen(position) : null;
  return { op: "new", ...ownRules(rules), fen } as const;
}

function OwnPosition() {
  const { rules, isOwnPosition, position } = gameForm.now.value;
  return (
    <>
      <Tick
        label="Own position"
        value={isOwnPosition}
        onChange={(isOwnPosition) => gameForm.update({ isOwnPosition })}
      />
      {isOwnPosition && (
        <Editor
          rules={rules}
          position={position}
          onChange={(position) => gameForm.update({ position })}
        />
      )}
    </>
  );
}

function NewGame() {
  const { rules, human, level, elo, clock, takeBacks, touchMove } = gameForm.now.value;
  const { update } = gameForm;
  const levels = Object.entries(LEVELS).map(
    ([name, rating]) => [name, rating ? `${capital(name)} (${rating})` : capital(name)] as const,
  );
  const submit = () =>
    beginGame({
      ...chosenStart(),
      ...chosenSkill(),
      human,
      clock,
      odds: chosenOdds(),
      take_backs: takeBacks,
      touch_move: touchMove,
    });
  return (
    <FormDialog title="New game" verb="Start" submit={submit}>
      <GameSelect rules={rules} onChange={setRules} />
      <Select
        label="You play"
        value={human}
        choices={SIDES}
        onChange={(human) => update({ human })}
      />
      <Select
        label="Level"
        value={level}
        choices={[...levels, ["rated", "By rating"]]}
        disabled={human === "both"}
        onChange={(level) => update({ level })}
      />
      <Select
        label="Clock"
        value={clock}
        choices={CLOCKS}
        onChange={(clock) => update({ clock })}
      />
      {level === "rated" && human !== "both" && (
        <Field label={`Rating: ${elo}`} isWide>
          <input
            type="range"
            {...RATINGS}
            step={50}
            value={elo}
            onInput={(event) => update({ elo: event.currentTarget.valueAsNumber })}
          />
        </Field>
      )}
      <Select
        label={human === "both" ? "Odds for Black" : "Odds for you"}
        value={chosenOdds()}
        choices={[["none", "None"], ...gameNamed(rules.variant).odds]}
        onChange={(odds) => update({ odds })}
      />
      <Options rules={rules} onChange={setRules} />
      <div class="fields wide">
        <Tick
          label="Take-backs"
          value={takeBacks && clock === "none"}
          disabled={clock !== "none"}
          onChange={(takeBacks) => update({ takeBacks })}
        />
        <Tick
          label="Touch-move"
          value={touchMove}
          onChange={(touchMove) => update({ touchMove })}
        />
        <OwnPosition />
      </div>
    </FormDialog>
  );
}

function NewBoard() {
  const { rules } = gameForm.now.value;
  return (
    <FormDialog
      title="New board"
      verb="Analyse"
      submit={() => study({ ...chosenStart(), human: "both" })}
    >
      <GameSelect rules={rules} onChange={setRules} />
      <Options rules={rules} onChange={setRules} />
      <OwnPosition />
    </FormDialog>
  );
}

/** A game that is chosen by its name begins from its usual start. */
export function askForNewGame(variant?: string): void {
  if (variant)
    gameForm.update({ rules: { ...gameForm.now.peek().rules, variant }, isOwnPosition: false });
  openDialog(<NewGame />);
}

export const askForNewBoard = () => openDialog(<NewBoard />);
