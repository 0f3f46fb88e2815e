// The hosted page's queue of requests, with workers that answer when the test says so.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { Pool } from "../../src/kuwinda/web/hosted/pool.js";

const LOW = { priority: "low" };

function setUp(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const running = new Map(); // by path
  const seen = { started: 0, news: undefined, arrive: undefined };
  const newWorker = () => ({
    start: async () => seen.started++,
    answer({ path }, needs, onProgress) {
      this.path = path;
      return new Promise((resolve) => running.set(path, { needs, onProgress, resolve }));
    },
    end() {
      running.delete(this.path);
    },
  });
  const bundles = { retry() {}, get: () => new Promise((arrive) => (seen.arrive = arrive)) };
  const pool = new Pool(newWorker, bundles, (news) => (seen.news = news));
  return {
    seen,
    running,
    paths: () => [...running.keys()].sort(),
    async ask(path, init = {}) {
      const stop = new AbortController();
      const outcome = pool.run({ path }, { ...init, signal: stop.signal }).catch((error) => error);
      await settle();
      return { outcome, abort: () => stop.abort() };
    },
    async finish(path, answer = { status: 200, body: path }) {
      running.get(path).resolve(answer);
      running.delete(path);
      await settle();
    },
    async wait(milliseconds) {
      context.mock.timers.tick(milliseconds);
      await settle();
    },
  };
}

test("low requests share one worker, even after the other is replaced", async (context) => {
  const { ask, finish, paths, wait } = setUp(context);
  await ask("book", LOW);
  await ask("preview", LOW);
  const slow = await ask("slow maze");
  assert.deepEqual(paths(), ["book", "slow maze"]);
  slow.abort();
  await wait(5000);
  assert.deepEqual(paths(), ["book"]);
  await ask("play");
  await finish("book");
  assert.deepEqual(paths(), ["play", "preview"]);
});

test("an abort rejects at once, and the next book soon gets the worker", async (context) => {
  const { ask, paths, wait } = setUp(context);
  const first = await ask("first book", LOW);
  first.abort();
  assert.equal((await first.outcome).name, "AbortError");
  await ask("second book", LOW);
  await wait(500);
  assert.deepEqual(paths(), ["second book"]);
});

test("a caller that hears of progress gets no second bar", async (context) => {
  const { ask, running, seen } = setUp(context);
  const heard = [];
  const book = await ask("book", { onProgress: (...counts) => heard.push(counts) });
  running.get("book").onProgress(3, 20);
  assert.equal(seen.news.hasOwnBar, true);
  await ask("maze");
  running.get("maze").onProgress(1, 4);
  assert.deepEqual(seen.news, { isStarting: false, hasOwnBar: false, share: 0.25 });
  book.abort();
  running.get("book").onProgress(4, 20);
  assert.deepEqual(heard, [[3, 20]]);
});

test("a prefetch waits until something else has started Python", async (context) => {
  const { ask, paths, seen } = setUp(context);
  await ask("sheet", { ...LOW, isPrefetch: true });
  assert.deepEqual([seen.started, seen.news], [0, undefined]);
  await ask("maze");
  assert.deepEqual(paths(), ["maze", "sheet"]);
});

test("a request holds no worker, and has no time limit, while it downloads", async (context) => {
  const { ask, finish, paths, running, seen, wait } = setUp(context);
  const pdf = await ask("pdf");
  await finish("pdf", { needs: "fonts" });
  await wait(3600000);
  await ask("maze");
  assert.deepEqual([paths(), seen.started], [["maze"], 1]);
  seen.arrive();
  await finish("maze");
  assert.deepEqual(running.get("pdf").needs, ["fonts"]);
  await finish("pdf");
  assert.equal(await (await pdf.outcome).text(), "pdf");
});
