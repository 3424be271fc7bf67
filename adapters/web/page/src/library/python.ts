// Starts Pyodide from files that are already here, and gives it more.

import type { loadPyodide, PyodideAPI } from "pyodide";

type Files = Map<string, Uint8Array<ArrayBuffer>>;

const EMPTY_ZIP = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));

export interface Python {
  answer(text: string): string;
  add(files: Files): void;
  prepareForPdf(): void;
}

function write(system: PyodideAPI["FS"], files: Files): void {
  for (const [path, content] of files) {
    system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    system.writeFile(path, content);
  }
}

export async function startPython(pyodide: Files, engine: Files): Promise<Python> {
  for (const script of ["pyodide.asm.js", "pyodide.js"]) {
    new Function(new TextDecoder().decode(pyodide.get(script)))();
  }
  // Pyodide asks for its WebAssembly and its library by address. The library is among our files.
  const plainFetch = fetch.bind(self);
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (address, options) =>
    String(address).endsWith("/pyodide.asm.wasm")
      ? new Response(pyodide.get("pyodide.asm.wasm"), { headers })
      : String(address).endsWith("/python_stdlib.zip")
        ? new Response(EMPTY_ZIP)
        : plainFetch(address, options);
  // It only warns when its WebAssembly does not compile, and then waits for ever.
  const failure = new Promise<never>((_, reject) => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => {
      const made = instantiate(...given);
      made.catch(reject);
      return made;
    };
  });
  const loading = (self as unknown as { loadPyodide: typeof loadPyodide }).loadPyodide({
    indexURL: new URL(".", location.href).href,
    lockFileContents: PYODIDE_LOCK,
    fsInit: async (system) => write(system, engine),
  });
  const python = await Promise.race([loading, failure]);
  self.fetch = plainFetch;
  pyodide.clear();
  engine.clear();
  python.runPython("import gc; gc.disable()"); // the imports leave no garbage
  const bridge = python.pyimport("bridge");
  python.runPython("gc.freeze(); gc.enable()");
  return {
    answer: bridge.answer,
    prepareForPdf: bridge.prepare_for_pdf,
    add(files) {
      write(python.FS, files);
      bridge.notice_new_files();
    },
  };
}
