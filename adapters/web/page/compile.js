// Runs a Python script under Pyodide, with a folder as /scratch. build.py names the two.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, scratch] = process.argv.slice(2);
// Bytecode without column numbers is a tenth smaller.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/scratch", scratch);
try {
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
