// Runs Pawnstorm's own Python and compiled core, and answers the session's messages in order.

import type { loadPyodide as load, PyodideInterface } from "pyodide";
import { canProve, gameNamed } from "./games";
import type { FromWorker, Reply, ToWorker } from "./messages";

declare const loadPyodide: typeof load;

const BRIDGE = `
import collections, http.client, json, urllib.request
from pawnstorm import Session

# fpdf2 imports these to fetch images, which a sheet has none of, and Pyodide has no ssl.
http.client.HTTPSConnection = http.client.HTTPConnection
urllib.request.HTTPSHandler = urllib.request.HTTPHandler
sessions = collections.defaultdict(Session)

def answer(name, text):
    session = sessions[name]
    reply = session.handle(json.loads(text))
    # The page stores the PGN with every state, so that a reload loses nothing.
    return json.dumps(reply | {"pgn": session.game.pgn()} if session.game else reply)

answer
`;
const SEARCHES = ["reply", "hint", "threats", "judge", "review", "offer_draw"];

const tell = (message: FromWorker) => postMessage(message);
const plainFetch = fetch.bind(self);
let bytesLoaded = 0;

/** Counts what arrives, and gives WebAssembly its media type, which not every host knows. */
self.fetch = async (input, options) => {
  try {
    const response = await plainFetch(input, options);
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        bytesLoaded += chunk.length;
        tell({ kind: "progress", share: Math.min(bytesLoaded / BUILD.engineBytes, 1) });
        controller.enqueue(chunk);
      },
    });
    const headers = { "Content-Type": "application/wasm" };
    return new Response(response.body.pipeThrough(counter), { headers });
  } catch (error) {
    fail(`${String(input).split("/").pop()}: ${error}`);
    throw error;
  }
};

function fail(reason: unknown): void {
  tell({ kind: "failed", reason: String(reason).trim().split("\n").pop() ?? "" });
}

// Pyodide only warns when its WebAssembly does not compile, and then waits for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...given) =>
  instantiate(...given).catch((error) => {
    fail(error);
    throw error;
  });

async function unpack(python: PyodideInterface, response: Response): Promise<void> {
  if (!response.ok) throw new Error(`status ${response.status}`);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(await response.arrayBuffer(), "zip", { extractDir });
  python.runPython("import importlib; importlib.invalidate_caches()");
}

/** What has to be loaded first. `variant` is that of the session's game, if it has one. */
function archivesFor(request: ToWorker["request"], variant?: string): string[] {
  if ("pdf" in request && request.pdf) return ["pdf.zip"];
  if (request.op === "bench") return gameNamed(BUILD.firstState.variant).archives;
  // The fields of an analysis may name any game, and only Python can tell which.
  if (request.op === "analyse" || request.op === "human_moves")
    return BUILD.games.flatMap(({ archives }) => archives);
  if (request.op === "solve")
    return BUILD.games.filter(({ name }) => canProve(name)).flatMap(({ archives }) => archives);
  return variant && SEARCHES.includes(request.op) ? gameNamed(variant).archives : [];
}

async function start(): Promise<(message: ToWorker) => Promise<Reply>> {
  const engine = fetch("engine.zip");
  importScripts("pyodide.js");
  const python = await loadPyodide({ indexURL: new URL(".", location.href).href });
  await unpack(python, await engine);
  const answer: (session: string, text: string) => string = python.runPython(BRIDGE);
  const loaded = new Set<string>();
  const variants = new Map<string, string>();
  tell({ kind: "ready" });

  return async ({ session, request }) => {
    for (const archive of archivesFor(request, variants.get(session))) {
      if (loaded.has(archive)) continue;
      try {
        await unpack(python, await plainFetch(archive));
        loaded.add(archive);
      } catch {
        const message = `${archive} could not be loaded; check the connection and try again`;
        return { id: request.id, ok: false, error: { code: "not_loaded", message } };
      }
    }
    const reply: Reply = JSON.parse(answer(session, JSON.stringify(request)));
    if (reply.state) variants.set(session, reply.state.variant);
    return reply;
  };
}

const started = start();
let queue: Promise<unknown> = started.catch(fail);
self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  queue = queue
    .then(async () => tell({ kind: "reply", reply: await (await started)(data) }))
    .catch(fail);
};
