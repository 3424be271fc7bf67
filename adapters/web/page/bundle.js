// Run by build.py, which first writes facts.json.
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";

buildSync({
  entryPoints: ["src/main.ts", "src/worker.ts", "src/offline.ts"],
  define: { BUILD: readFileSync("facts.json", "utf8") },
  bundle: true,
  minify: true,
  target: "es2021",
  outdir: "dist",
});
