// The service worker: keeps the page's files, so that it works without a network.

declare const self: ServiceWorkerGlobalScope;

const home = self.registration.scope;
const cacheName = `${home} ${BUILD.version}`;
const ours = new Set([...BUILD.neededFiles, ...BUILD.laterFiles]);

self.addEventListener("install", (event) => {
  const requests = BUILD.neededFiles.map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
});

// A new version takes over only once the old one's tabs are closed, so that the two never mix.
self.addEventListener("activate", (event) => {
  const isStale = (name: string) => name.startsWith(`${home} `) && name !== cacheName;
  event.waitUntil(
    caches
      .keys()
      .then((names) => Promise.all(names.filter(isStale).map((name) => caches.delete(name))))
      .then(() => self.clients.claim()),
  );
});

self.addEventListener("fetch", (event) => {
  const name = event.request.url.slice(home.length).split(/[?#]/)[0] || "index.html";
  if (event.request.method === "GET" && event.request.url.startsWith(home) && ours.has(name)) {
    event.respondWith(kept(name));
  }
});

async function kept(name: string): Promise<Response> {
  const cache = await caches.open(cacheName);
  const stored = await cache.match(name);
  // Hosts that redirect index.html leave a mark on the response, which a navigation refuses.
  if (stored) return stored.redirected ? new Response(stored.body, stored) : stored;
  const response = await fetch(name, { cache: "no-cache" });
  if (response.ok) await cache.put(name, response.clone());
  return response;
}

export {};
