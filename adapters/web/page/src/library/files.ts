// Fetches the page's files. Only one that is whole, and of this version, is used or kept.

import { addressOf, loadError, STALL_MILLISECONDS, troubleOf } from "./troubles";

type Bytes = Uint8Array<ArrayBuffer>;

export const HOME = new URL(".", location.href).href;
export const CACHE_NAME = `${HOME} ${VERSION}`;

async function download(name: string, cache: RequestCache, onBytes: (count: number) => void) {
  const control = new AbortController();
  let timer = 0;
  const watch = () => {
    clearTimeout(timer);
    timer = setTimeout(() => control.abort(), STALL_MILLISECONDS);
  };
  try {
    watch();
    const response = await fetch(addressOf(name, HOME), { cache, signal: control.signal });
    if (!response.ok && cache !== "reload") return new Blob();
    if (!response.ok || !response.body) throw loadError("unreachable");
    const [reader, chunks] = [response.body.getReader(), [] as Bytes[]];
    for (let count = 0; ; watch()) {
      const { done, value } = await reader.read();
      if (done) return new Blob(chunks);
      chunks.push(value);
      count += value.length;
      onBytes(count);
    }
  } catch (error) {
    throw loadError(control.signal.aborted ? "stalled" : troubleOf(error, "unreachable"));
  } finally {
    clearTimeout(timer);
  }
}

/** A pack's content, or a text file's. Null if it is not what the build made. */
async function checked(name: string, file: Blob): Promise<Bytes | null> {
  const [pack, bytes] = [PACKS[name], new Uint8Array(await file.arrayBuffer())];
  if (!pack) return (await file.text()).includes(`end of ${name} ${VERSION}`) ? bytes : null;
  if (bytes.length !== pack.bytes || String(bytes.subarray(-8)) !== String(pack.trailer)) {
    return null;
  }
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer().then(
    (content) => new Uint8Array(content),
    () => null,
  );
}

/** Browsers have it only over HTTPS and on localhost, and some not in private windows. */
export const openCache = async () => self.caches?.open(CACHE_NAME).catch(() => undefined);

const keeping: unknown[] = [];

/** Nothing waits for a file to be in the cache, unless it asks. */
export const allKept = () => Promise.all(keeping);

export async function hasAllPacks(): Promise<boolean> {
  const kept = (await (await openCache())?.keys()) ?? [];
  return Object.keys(PACKS).every((name) => kept.some(({ url }) => url === HOME + name));
}

/** From the cache if it is there, and else from the host and into the cache. */
export async function contentOf(
  name: string,
  cache: Cache | undefined,
  onBytes: (count: number) => void = () => {},
): Promise<Bytes> {
  const kept = await cache
    ?.match(name)
    .then(async (found) => found && checked(name, await found.blob()))
    .catch(() => null);
  if (kept) return kept;
  // The second try gets past a bad answer that the browser has stored.
  for (const mode of ["default", "reload"] as const) {
    const file = await download(name, mode, onBytes);
    const content = await checked(name, file);
    if (!content) continue;
    keeping.push(cache?.put(name, new Response(file)).catch(() => {}));
    return content;
  }
  throw loadError("damaged");
}

/** `bundles.py` describes the format. */
export function unpacked(pack: Bytes): Map<string, Bytes> {
  let end = pack.indexOf(10) + 1;
  const sizes: Record<string, number> = JSON.parse(new TextDecoder().decode(pack.subarray(0, end)));
  return new Map(
    Object.entries(sizes).map(([path, size]) => {
      end += size;
      return [path, pack.subarray(end - size, end)];
    }),
  );
}
