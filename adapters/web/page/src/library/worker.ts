// Runs Pawnstorm's own Python and compiled core, and answers the session's messages in order.

import type { Op, Reply } from "./api";
import { allKept, contentOf, openCache, unpacked } from "./files";
import type { FromWorker, ToWorker } from "./protocol";
import { type Python, startPython } from "./python";
import { loadError, troubleOf } from "./troubles";

const FIRST_PACKS = ["python.bin", "engine.bin"];
const PDF_PACK = "pdf.bin";
const MILLISECONDS_BETWEEN_TRIES = 10_000;
const WITHOUT_SEARCH: Op[] = [
  ...(["new", "open", "identify", "close", "state", "pgn", "link", "tree", "write_tree"] as const),
  ...(["move", "touch", "take_back", "redo", "accept_draw", "decline_draw", "resign"] as const),
  ...(["position", "lesson", "stop"] as const),
];
const ABOUT_THE_GAME: Op[] = ["reply", "hint", "threats", "judge", "review", "offer_draw"];

const tell = (message: FromWorker) => postMessage(message);
const packs = new Map<string, Promise<ReturnType<typeof unpacked>>>();
const arrived = new Map<string, number>();
const variants = new Map<unknown, string>();
let awaited: string[] = [];
let cache: Cache | undefined;

function tellProgress(): void {
  const sum = (size: (name: string) => number | undefined) =>
    awaited.reduce((total, name) => total + (size(name) ?? 0), 0);
  const share = sum((name) => arrived.get(name)) / sum((name) => PACKS[name]?.bytes);
  if (awaited.length) tell({ kind: "progress", share: Math.min(share, 0.99) });
}

/** A pack that failed is fetched anew by whoever next wants it. */
function pack(name: string) {
  const counted = (count: number) => {
    arrived.set(name, count);
    if (awaited.includes(name)) tellProgress();
  };
  const coming = packs.get(name) ?? contentOf(name, cache, counted).then(unpacked);
  packs.set(name, coming);
  coming.catch(() => packs.get(name) === coming && packs.delete(name));
  return coming;
}

async function waitFor(names: string[]) {
  awaited = names;
  try {
    return await Promise.all(names.map(pack));
  } finally {
    awaited = [];
    tell({ kind: "progress", share: 1 });
  }
}

/** What the first reply needs comes first. */
async function fetchTheRest(): Promise<void> {
  try {
    await Promise.all(LARGE_PACKS[FIRST_STATE.variant]?.map(pack) ?? []);
    await Promise.all(Object.keys(PACKS).map(pack));
    await allKept();
    tell({ kind: "complete" });
  } catch {
    setTimeout(fetchTheRest, MILLISECONDS_BETWEEN_TRIES);
  }
}

async function start(keep: boolean): Promise<Python> {
  if (keep) cache = await openCache();
  const [pyodide, engine] = await waitFor(FIRST_PACKS);
  const python = await startPython(pyodide ?? new Map(), engine ?? new Map());
  tell({ kind: "ready" });
  fetchTheRest();
  return python;
}

function packsFor(message: { op: Op; game?: unknown; pdf?: unknown }): string[] {
  if (WITHOUT_SEARCH.includes(message.op)) return [];
  if (ABOUT_THE_GAME.includes(message.op)) {
    return LARGE_PACKS[variants.get(message.game ?? null) ?? ""] ?? [];
  }
  // The fields of the others may name any game, and only Python can tell which.
  return [...new Set(Object.values(LARGE_PACKS).flat()), ...(message.pdf ? [PDF_PACK] : [])];
}

const added = new Set<string>();

async function answer(python: Python, text: string): Promise<string> {
  const message = JSON.parse(text) ?? {};
  const lacking = packsFor(message).filter((name) => !added.has(name));
  try {
    for (const files of lacking.length ? await waitFor(lacking) : []) {
      python.add(files);
      files.clear();
    }
  } catch (cause) {
    const error = { code: "not_loaded", message: loadError(troubleOf(cause, "damaged")).message };
    return JSON.stringify({ id: message.id ?? null, ok: false, error });
  }
  for (const name of lacking) added.add(name);
  if (lacking.includes(PDF_PACK)) python.prepareForPdf();
  const answered = python.answer(text);
  if (message.op === "new" || message.op === "open") {
    const { state }: Reply = JSON.parse(answered);
    if (state) variants.set(message.game ?? null, state.variant);
  }
  return answered;
}

let started: Promise<Python>;
let queue: Promise<unknown> = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  queue = queue
    .then(async () => {
      if (data.kind === "start") started = start(data.keep);
      const python = await started;
      if (data.kind === "message") tell({ kind: "reply", text: await answer(python, data.text) });
    })
    .catch((error) => {
      console.error(error);
      tell({ kind: "failed", trouble: troubleOf(error, "unsupported") });
    });
};
tell({ kind: "hello", version: VERSION });
