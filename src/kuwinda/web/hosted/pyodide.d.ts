// What we use of Pyodide, and of page/shell.py through it. The build supplies the module.
import type { Answer } from "./messages.js";

interface Shell {
  has_arrived(bundle: string): void;
  answer(
    path: string,
    query: string,
    upload: { size: number; read(): ArrayBuffer } | undefined,
    report: (done: number, total: number) => void,
  ): { toJs(options: object): Answer; destroy(): void };
}

interface Modules {
  sys: { path: { insert(index: number, folder: string): void } };
  importlib: { invalidate_caches(): void };
  "kuwinda.page.shell": { Shell(absent: unknown): Shell };
}

export function loadPyodide(options: object): Promise<{
  pyimport<Name extends keyof Modules>(name: Name): Modules[Name];
  toPy(value: object): unknown;
  unpackArchive(data: ArrayBuffer, format: "zip", options: { extractDir: string }): void;
}>;
