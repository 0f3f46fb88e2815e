// What the page and its workers send to each other.

/** What a worker needs in order to start Python. */
export type Parts = { module: WebAssembly.Module; stdlib: Blob; core: Blob };
export type PythonRequest = { path: string; query: string; body?: Blob };
/** A response, or the name of a bundle that the request needs first. */
export type Answer =
  | { needs: string }
  | { status: number; headers: Record<string, string>; body: Uint8Array<ArrayBuffer> };

export type Call = { start: Parts } | { install: string; zip: Blob } | { answer: PythonRequest };
/** A call gets any number of reports of progress, and then a result or a failure. */
export type Reply = { done: number; total: number } | { result?: Answer } | { failure: string };

export type StorageCommand = "report" | "store" | "take-over";
/** How many of its version's bytes a service worker has stored. */
export type StorageReport = {
  version: string;
  state: "partial" | "storing" | "failed" | "whole";
  done: number;
  total: number;
};
