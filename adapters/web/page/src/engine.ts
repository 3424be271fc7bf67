// The page's end of the worker.

import { button, byId, h } from "./dom";
import type { Ask, FromWorker, Op, Reply, Request, ToWorker } from "./messages";

const SECONDS_BEFORE_FETCHING_THE_REST = 30;

const banner = byId("engine");
const progress = h("progress", { max: 1, value: 0, "aria-label": "Loading the engine" });
const waiting = new Map<number | null, (reply: Reply) => void>();
let lastId = 0;
let hasFailed = false;

function fail(reason: string): void {
  if (hasFailed) return;
  hasFailed = true;
  banner.hidden = false;
  banner.classList.add("bad");
  banner.replaceChildren(
    h("span", {}, `The engine could not load (${reason}).`),
    button("Try again", () => location.reload()),
  );
}

async function keepForOffline(): Promise<void> {
  await navigator.serviceWorker.register("offline.js");
  await navigator.serviceWorker.ready;
  document.body.dataset.offline = "ready";
  // What is loaded only when needed should be there offline too, once nothing else is loading.
  setTimeout(() => {
    for (const name of BUILD.laterFiles) fetch(name).catch(() => {});
  }, SECONDS_BEFORE_FETCHING_THE_REST * 1000);
}

function receive(message: FromWorker): void {
  if (message.kind === "progress") progress.value = 0.9 * message.share;
  else if (message.kind === "failed") fail(message.reason);
  else if (message.kind === "ready") {
    banner.hidden = true;
    document.body.dataset.engine = "ready";
    keepForOffline().catch(() => {}); // browsers allow it only over HTTPS and on localhost
  } else {
    waiting.get(message.reply.id)?.(message.reply);
    waiting.delete(message.reply.id);
  }
}

function startWorker(): Worker | null {
  banner.hidden = false;
  banner.replaceChildren(h("span", {}, "Loading the engine…"), progress);
  try {
    const started = new Worker("worker.js");
    started.onmessage = ({ data }) => receive(data);
    started.onerror = (event) => fail(event.message || "worker.js is missing");
    return started;
  } catch {
    fail("the page has to come from a web server, not from a file");
    return null;
  }
}

const worker = startWorker();

/** A session of its own, with its own game. Requests wait until the engine has loaded. */
export function session(name: string): Ask {
  return <Name extends Op>(request: Request<Name>) =>
    new Promise<Reply<Name>>((resolve) => {
      waiting.set(++lastId, resolve as (reply: Reply) => void);
      worker?.postMessage({
        session: name,
        request: { ...request, id: lastId },
      } satisfies ToWorker);
    });
}
