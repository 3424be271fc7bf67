// The service worker: it installs only with its files checked and kept, and then serves the page.
// The engine's worker keeps the packs in the same cache, and reads them from there by itself.

import { allKept, CACHE_NAME, contentOf, HOME } from "./files";

declare const self: ServiceWorkerGlobalScope;

const TYPES: Record<string, string> = {
  "index.html": "text/html",
  "notices.txt": "text/plain",
  "pawnstorm.js": "text/javascript",
  "worker.js": "text/javascript",
};

async function keepAll(): Promise<void> {
  const cache = await caches.open(CACHE_NAME);
  // A new version must work offline as soon as it replaces the old one.
  const packs = self.registration.active ? Object.keys(PACKS) : [];
  for (const name of [...Object.keys(TYPES), ...packs]) {
    if (!(await cache.match(name))) await contentOf(name, cache).then(allKept);
    if (!(await cache.match(name))) throw new Error("the browser has no room for the page");
  }
}

async function dropOtherVersions(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${HOME} `) && name !== CACHE_NAME) await caches.delete(name);
  }
  await self.clients.claim();
}

async function served(name: string, request: Request): Promise<Response> {
  const kept = await caches.match(name, { cacheName: CACHE_NAME });
  const headers = { "Content-Type": `${TYPES[name]}; charset=utf-8`, "X-Frame-Options": "DENY" };
  return kept ? new Response(kept.body, { headers }) : fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepAll()));
// A new version takes over only once the old one's tabs are closed.
self.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname, searchParams } = new URL(event.request.url);
  const address = origin + pathname;
  const name = address.startsWith(HOME) ? address.slice(HOME.length) || "index.html" : "";
  const isOurs = Object.hasOwn(TYPES, name) && (searchParams.get("v") ?? VERSION) === VERSION;
  if (isOurs && event.request.method === "GET") event.respondWith(served(name, event.request));
});
