// Runs job.py in Pyodide under Node. It reads the folder `in`, and writes to the folder `out`.
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide/pyodide.mjs";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/job", process.cwd());
try {
  pyodide.runPython(readFileSync("job.py", "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
