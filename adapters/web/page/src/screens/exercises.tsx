// Printable sheets: the same as `pawnstorm sheet` makes.

import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Message } from "../library/api";
import { Button, type Choices, Field, named, Problem, Select } from "../parts/controls";
import { copy, save } from "../parts/giving";
import { GameSelect, Options } from "../parts/rules";
import { SheetPages } from "../parts/sheet-pages";
import { ask } from "../state/engine";
import { linkTo, replace } from "../state/route";
import { useSheet } from "../state/searches";
import * as sheets from "../state/sheets";
import { gameNamed } from "../state/variants";
import { capital, counted, inWords } from "../state/words";

type Settings = sheets.SheetSettings;

const PAPERS: Choices = [
  ["a4", "A4"],
  ["letter", "US Letter"],
];
const KEYS: Choices = [
  ["with", "Included"],
  ["none", "Left out"],
  ["only", "Key only"],
];
const OWN_MISTAKES = "games";

function Fields({ settings }: { settings: Settings }) {
  const change = (changed: Partial<Settings>) => sheets.changeSettings({ ...settings, ...changed });
  const rules = {
    rules: settings.rules,
    onChange: (rules: Settings["rules"]) => change({ rules }),
  };
  const select = (
    label: string,
    name: Exclude<keyof Settings, "rules">,
    choices = named(sheets.choicesFor(name)),
    disabled = false,
  ) => (
    <Select
      label={label}
      value={settings[name]}
      choices={choices}
      disabled={disabled}
      onChange={(value) => change({ [name]: value })}
    />
  );
  const themes = Object.entries(gameNamed(settings.rules.variant).themes);
  return (
    <div class="fields">
      <GameSelect
        {...rules}
        label="Kind"
        games={sheets.KINDS}
        titleOf={(game) => game.sheet_title ?? game.title}
      />
      <Select
        label="Theme"
        value={settings.from || settings.theme}
        choices={[
          ["", "Mixed"],
          ...themes.map(([id, name]) => [id, capital(name)] as const),
          [OWN_MISTAKES, "My mistakes"],
        ]}
        onChange={(value) =>
          change(value === OWN_MISTAKES ? { from: value, theme: "" } : { from: "", theme: value })
        }
      />
      {select("Difficulty", "difficulty", undefined, Boolean(settings.from))}
      <Field label="Sheet number">
        <input
          inputMode="numeric"
          maxLength={6}
          value={settings.number}
          onInput={(event) => change({ number: event.currentTarget.value })}
        />
      </Field>
      {!settings.from && <Options {...rules} />}
      {select("Exercises", "count")}
      {select("On each page", "per_page")}
      {select("Paper", "paper", PAPERS)}
      {select("Answer key", "key", KEYS)}
      <Field label="Title" isWide>
        <input
          maxLength={sheets.LONGEST_TITLE}
          placeholder="Optional"
          value={settings.title}
          onInput={(event) => change({ title: event.currentTarget.value })}
        />
      </Field>
    </div>
  );
}

/** Resolves to what was wrong, or to null. */
async function savePdf(request: Message<"sheet"> | Message<"own_sheet">, settings: Settings) {
  const { paper, key, title, rules, theme, from, difficulty, number } = settings;
  const layout = { paper, key, title: title.trim() || null, per_page: Number(settings.per_page) };
  const reply = await ask<"sheet" | "own_sheet">({ ...request, ...layout, pdf: true });
  if (!reply.ok) return inWords(reply.error);
  const name = [rules.variant, theme, from ? "mistakes" : difficulty, number]
    .filter(Boolean)
    .join("-");
  save(
    `${name}.pdf`,
    Uint8Array.from(atob(reply.pdf ?? ""), (char) => char.charCodeAt(0)),
    "application/pdf",
  );
  return null;
}

function Sheets({ query, settings }: { query: string; settings: Settings }) {
  const request = useMemo(() => sheets.requestFor(settings), [query]);
  const { sheet, games, wrong } = useSheet(typeof request === "string" ? null : request);
  const flaw = typeof request === "string" ? request : wrong;
  const [wantsPrint, setWantsPrint] = useState(false);
  const [saving, setSaving] = useState<{ query?: string; isBusy?: boolean; wrong?: string | null }>(
    {},
  );
  useEffect(() => void (flaw || sheets.rememberQuery(query)), [query, flaw]);
  // Printing waits for the sheet that the form shows.
  useEffect(() => {
    if (!wantsPrint || !(sheet || flaw)) return;
    setWantsPrint(false);
    if (sheet) print();
  }, [wantsPrint, sheet, flaw]);
  async function onSave() {
    if (typeof request === "string") return;
    setSaving({ isBusy: true });
    setSaving({ query, wrong: await savePdf(request, settings) });
  }
  const waiting =
    games === undefined
      ? "Making the sheet…"
      : `Reviewing your games: ${counted(games, "game")} done…`;
  return (
    <div class="sheets">
      <section class="card stack">
        <h2>Exercises</h2>
        <Fields settings={settings} />
        <Problem text={flaw ?? (saving.query === query ? saving.wrong : null)} />
        <div class="buttons">
          <Button isPrimary disabled={Boolean(flaw || saving.isBusy)} onClick={onSave}>
            {saving.isBusy ? "Making the PDF…" : "Save as PDF"}
          </Button>
          <Button disabled={Boolean(flaw)} onClick={() => setWantsPrint(true)}>
            Print
          </Button>
          <Button
            disabled={Boolean(flaw || settings.from)}
            onClick={() => copy("link", linkTo(`exercises?${sheets.queryOf(settings)}`))}
          >
            Copy link
          </Button>
        </div>
        <p class="aside">
          {settings.from
            ? "These come from your latest 30 games. Only mistakes with one clear answer count, so a sheet may be short."
            : "Every answer is checked, and the same number always gives the same sheet."}
        </p>
      </section>
      <div class="preview">
        {sheet ? (
          <SheetPages sheet={sheet} settings={settings} />
        ) : (
          !flaw && (
            <p class="card" role="status">
              {waiting}
            </p>
          )
        )}
      </div>
    </div>
  );
}

const Broken = ({ flaw }: { flaw: string }) => (
  <div class="column">
    <section class="card stack">
      <h2>Exercises</h2>
      <Problem text={flaw} />
      <p>Ask for the link again, or make a sheet of your own.</p>
      <div class="buttons">
        <Button isPrimary onClick={() => replace("exercises")}>
          Make a sheet
        </Button>
      </div>
    </section>
  </div>
);

/** Without settings in the address, the last sheet comes back, and the address tells so. */
export function ExercisesScreen({ argument }: { argument: string }) {
  const query = argument || sheets.lastQuery();
  const settings = sheets.readSettings(query);
  useLayoutEffect(() => {
    if (query !== argument) replace(`exercises?${query}`);
  }, [argument]);
  return typeof settings === "string" ? (
    <Broken flaw={settings} />
  ) : (
    <Sheets query={query} settings={settings} />
  );
}
