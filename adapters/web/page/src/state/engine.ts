// The page's one engine, through pawnstorm.js, and its readiness for use without a network.

import { computed, effect, signal } from "@preact/signals";
import type * as Api from "../library/api";
import { hasAllPacks } from "../library/files";
import { addressOf, loadError, STALL_MILLISECONDS, troubleOf, whyNot } from "../library/troubles";
import { notify } from "./notices";
import { route } from "./route";

const MILLISECONDS_TO_REFRESH = 3000;

/** Games with friends have the server for a referee, and the network to themselves. */
export const isNeeded = computed(() => route.value.view !== "friends");
export const loading = signal<number | null>(0);
export const failure = signal<Api.LoadError | null>(null);
export const offline = signal<"coming" | "ready" | "impossible">("coming");

export const pause = (milliseconds: number) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

const wasKept = hasAllPacks();

async function load(): Promise<Api.Engine> {
  if (!isNeeded.peek()) {
    keepPage().catch(() => {}); // so that it can be reloaded while the server is down
    await new Promise((resolve) => effect(() => void (isNeeded.value && resolve(null))));
  }
  const address = addressOf("pawnstorm.js", location.href);
  const library: typeof Api = await Promise.race([
    import(address).catch(async () => Promise.reject(loadError(await whyNot(address)))),
    pause(STALL_MILLISECONDS).then(() => Promise.reject(loadError("stalled"))),
  ]);
  if (library.version !== VERSION) throw loadError("damaged");
  const onProgress = (share: number) => {
    loading.value = share < 1 || !document.body.dataset.engine ? share : null;
  };
  const engine = await library.start({ keep: true, onProgress });
  document.body.dataset.engine = "ready";
  loading.value = null;
  engine.complete.then(keepForOffline);
  return engine;
}

async function keepPage(): Promise<void> {
  const { installing, active } = await navigator.serviceWorker.register("offline.js");
  if (installing && !active) await activation(installing);
}

async function keepForOffline(): Promise<void> {
  // Browsers allow it only over HTTPS and on localhost.
  const isServed = await keepPage().then(
    () => true,
    () => Boolean(navigator.serviceWorker?.controller),
  );
  offline.value = isServed && (await hasAllPacks()) ? "ready" : "impossible";
  if (offline.value === "ready" && !(await wasKept)) notify("Ready for offline use.");
}

const activation = (worker: ServiceWorker) =>
  new Promise((resolve, reject) =>
    worker.addEventListener("statechange", () => {
      if (worker.state === "activated") resolve(null);
      else if (worker.state === "redundant") reject(null);
    }),
  );

effect(() => {
  document.body.dataset.offline = offline.value;
});

const engine = load().catch((error) => {
  failure.value = loadError(troubleOf(error, "unsupported"));
  if (location.protocol === "file:") {
    failure.value.message = "Pawnstorm has to come from a web server, and not from a file.";
  }
  loading.value = null;
  return null;
});

/** Everything is stored, so a reload loses nothing. A kept page may be older than the host's files. */
export async function tryAgain(): Promise<void> {
  if (failure.value?.code === "damaged") {
    const registration = await navigator.serviceWorker?.getRegistration().catch(() => {});
    if (registration?.scope === new URL(".", location.href).href) await registration.unregister();
  }
  // The browser may have stored a bad answer for a script.
  const anew = { cache: "reload", signal: AbortSignal.timeout(MILLISECONDS_TO_REFRESH) } as const;
  await Promise.allSettled(
    ["pawnstorm.js", "worker.js"].map(async (name) =>
      (await fetch(addressOf(name, location.href), anew)).blob(),
    ),
  );
  location.reload();
}

/** It waits until the engine has loaded. */
export async function ask<Name extends Api.Op>(message: Api.Message<Name>) {
  const error = () => ({ code: "not_loaded", message: failure.value?.message ?? "" });
  const reply = await (await engine)?.send(message);
  return reply ?? ({ ok: false, error: error() } as Api.Reply<Name>);
}

const SLICE_SECONDS = 0.07;
let lane: Promise<unknown> = Promise.resolve();

/**
 * Long work, as the replies to its slices, for as long as it is wanted. The slices of all such work
 * take turns, so that a move never waits for more than one.
 */
export async function* inSlices<Name extends "analyse" | "solve" | "review" | "own_sheet">(
  message: Api.Message<Name>,
  isWanted: () => boolean,
): AsyncGenerator<Api.Reply<Name>> {
  for (;;) {
    const slice = lane.then(
      async () => isWanted() && ask<Name>({ ...message, slice: SLICE_SECONDS }),
    );
    lane = slice;
    const reply = await slice;
    if (!reply || !isWanted()) return;
    yield reply;
    if (!reply.ok || (reply as { done?: boolean }).done) return;
  }
}
