// Opens whatever a person pastes or picks: a PGN, a FEN or a link.

import { useState } from "preact/hooks";
import type { Found, Pasted } from "../library/declared";
import { newStudy } from "../state/analysis";
import { ask } from "../state/engine";
import { complain, openDialog } from "../state/notices";
import { go } from "../state/route";
import { counted, inWords } from "../state/words";
import { Button, Field, Select } from "./controls";
import { FormDialog } from "./dialogs";

/** Larger files are not even read. The engine states the true limit. */
const MOST_BYTES = 16 << 20;

/** Resolves to what was wrong, or to null. */
type Opener = (found: Found) => Promise<string | null>;

/** In base64, as the engine knows the encodings of PGN files. */
const contentOf = (file: Blob) =>
  new Promise<string | null>((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () =>
      resolve(reader.error ? null : String(reader.result).replace(/^data:[^,]*,?/, ""));
    reader.readAsDataURL(file);
  });

async function keepAll(games: Found[]): Promise<void> {
  go("games");
  const wrongs = [];
  for (const { pgn } of games) wrongs.push(await newStudy({ op: "open", pgn }));
  const [first, ...others] = wrongs.filter((kept) => typeof kept === "string");
  if (first) complain(`${counted(others.length + 1, "game")} could not be kept. ${first}`);
}

function Pick({ games, open }: { games: Found[]; open: Opener }) {
  const [index, setIndex] = useState("0");
  return (
    <FormDialog
      title={`There are ${games.length} games`}
      verb="Open"
      submit={() => open(games[Number(index)] ?? {})}
    >
      <div class="wide">
        <Select
          label="Game"
          value={index}
          choices={games.map(({ title }, index) => [String(index), title ?? ""])}
          onChange={setIndex}
        />
      </div>
      <div class="buttons wide">
        <Button onClick={() => keepAll(games)}>Keep them all as past games</Button>
      </div>
    </FormDialog>
  );
}

async function given(fields: FormData): Promise<Pasted | string> {
  const [file, text] = [fields.get("file") as File, String(fields.get("text"))];
  if (!file.name) return text.trim() ? { text } : "Paste something, or choose a file.";
  if (file.size > MOST_BYTES) return "That file is too large to open here.";
  const content = await contentOf(file);
  return content === null ? "That file cannot be read." : { file: content };
}

function Open({ open }: { open: Opener }) {
  async function submit(fields: FormData) {
    const pasted = await given(fields);
    if (typeof pasted === "string") return pasted;
    const reply = await ask({ op: "identify", ...pasted });
    if (!reply.ok) return inWords(reply.error);
    if (reply.found.length === 1) return open(reply.found[0] ?? {});
    openDialog(<Pick games={reply.found} open={open} />);
    return null;
  }
  const forgetFile = (form: HTMLFormElement | null) => {
    if (form) (form.elements.namedItem("file") as HTMLInputElement).value = "";
  };
  return (
    <FormDialog title="Open a game or a position" verb="Open" submit={submit}>
      <Field label="Paste a PGN, a FEN or a link" isWide>
        <textarea
          name="text"
          rows={5}
          spellcheck={false}
          autocapitalize="off"
          onInput={(event) => forgetFile(event.currentTarget.form)}
        />
      </Field>
      <Field label="Or choose a PGN file" isWide>
        <input
          name="file"
          type="file"
          onChange={({ currentTarget: { form, value } }) => value && form?.requestSubmit()}
        />
      </Field>
    </FormDialog>
  );
}

export const askWhatToOpen = (open: Opener) => openDialog(<Open open={open} />);
