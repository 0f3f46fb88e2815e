// Starts Pyodide with Kuwinda in it, from parts that have been downloaded already.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { ABSENT, LOCK } from "./site.js";

export async function startPython({ module, stdlib, core }) {
  // Pyodide would fetch and compile these two again for each worker. This way it can fetch nothing.
  self.fetch = async (address) => new Response(String(address).endsWith(".zip") ? stdlib : "");
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const pyodide = await loadPyodide({
    indexURL: "./",
    lockFileContents: LOCK,
    createPyodideModule,
  });
  const unpack = async (zip) =>
    pyodide.unpackArchive(await zip.arrayBuffer(), "zip", { extractDir: "/site" });

  await unpack(core);
  pyodide.pyimport("sys").path.insert(0, "/site");
  const shell = pyodide.pyimport("kuwinda.page.shell").Shell(pyodide.toPy(ABSENT));

  async function install(bundle, zip) {
    shell.has_arrived(bundle);
    await unpack(zip);
    pyodide.pyimport("importlib").invalidate_caches();
  }
  return { pyodide, shell, install };
}
