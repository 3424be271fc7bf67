// Writes the page's text files into a folder. build.py names it, and first writes facts.json.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const read = (name) => readFileSync(name, "utf8");
const facts = JSON.parse(read("facts.json"));
const define = Object.fromEntries(
  Object.entries(facts).map(([name, value]) => [name, JSON.stringify(value)]),
);

function bundle(entry, format) {
  const options = { define, format, bundle: true, minify: true, target: "es2022", write: false };
  return buildSync({ entryPoints: [entry], ...options }).outputFiles[0].text;
}

/** `library/files.ts` looks for the stamp, which shows that a file is whole and of this version. */
function write(name, text, stamped = (stamp) => `// ${stamp}`) {
  const last = stamped(`end of ${name} ${facts.VERSION}`);
  writeFileSync(`${process.argv[2]}/${name}`, `${text}\n${last}\n`);
}

// The page is one file, so that the board needs one request, and its parts cannot be of two versions.
const script = bundle("src/main.tsx", "esm");
const parts = {
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  style: bundle("src/styles/all.css"),
  icon: `data:image/svg+xml,${encodeURIComponent(read("icon.svg").trim())}`,
};
const page = read("index.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
write("index.html", page, (stamp) => `<template id="${stamp}"></template>`);
write("notices.txt", read("notices.txt"), (stamp) => `(${stamp})`);
write("pawnstorm.js", bundle("src/library/pawnstorm.ts", "esm"));
write("worker.js", bundle("src/library/worker.ts", "iife"));
write("offline.js", bundle("src/library/offline.ts", "iife"));

const records = read("src/library/declared.ts").replace(
  /^\/\/.*\n\n|export const ROUTES[\s\S]*/g,
  "",
);
const api = read("src/library/api.ts").replace(/^import .*\n\n/m, "");
write("pawnstorm.d.ts", `${api}\n${records}`);
