// The JavaScript port gives the vectors that docs/algorithm.md offers.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  EAST,
  SOUTH,
  ends,
  locks,
  maze,
  seed_from,
  solve,
  tiles,
  world,
} from "../../src/kuwinda/web/maze/kuwinda.mjs";

/** Reads a file of vectors, whose `passages` have so many hex digits for a cell. */
function vectors(name, digits = 1) {
  const lines = readFileSync(new URL(`../${name}`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  const cellsOf = (row) => row.match(RegExp(`.{${digits}}`, "g")).map((hex) => parseInt(hex, 16));
  return lines
    .map((line) => JSON.parse(line))
    .map((each) => ({ ...each, seed: BigInt(each.seed), passages: each.passages.map(cellsOf) }));
}

const sha256 = (text) => createHash("sha256").update(text).digest();

const DUNGEONS = vectors("golden/dungeons.jsonl");
const SQUARES = vectors("golden/vectors.jsonl", 2).filter(
  ({ options }) => options.grid === "square",
);

test("a seed gives the stored maze", () => {
  const plain = vectors("seed-vectors.jsonl").filter(({ hunt }) => hunt === "rows");
  assert.equal(plain.length, 25);
  for (const { width, height, seed, passages } of plain)
    assert.deepEqual(maze(width, height, seed), { passages, rooms: [] });
});

test("rooms, ends and keys lie where they are stored", () => {
  for (const { width, height, seed, passages, rooms, start, finish, ...stored } of DUNGEONS) {
    assert.deepEqual(maze(width, height, seed, rooms.length), { passages, rooms });
    assert.deepEqual(ends(passages), [start, finish]);
    assert.deepEqual(locks(passages, start, finish, stored.locks.length), stored.locks);
  }
});

test("loops, floors and locks are the stored ones", () => {
  for (const stored of vectors("golden/game-levels.jsonl", 2)) {
    const made = maze(stored.width, stored.height, stored.seed, stored.options);
    assert.deepEqual(made.passages.flat(2), stored.passages.flat());
    assert.deepEqual([made.rooms, made.locks], [stored.rooms, stored.locks]);
    const bothEnds = made.locks ? [made.start, made.finish] : ends(made.passages);
    assert.deepEqual(bothEnds, [stored.start, stored.finish]);
    if (made.locks)
      assert.equal(sha256(JSON.stringify(tiles(made))).toString("hex"), stored.tilemap);
  }
});

test("a solution takes the stairs", () => {
  const { passages } = maze(5, 4, 7, { floors: 3 });
  const way = solve(passages, ...ends(passages));
  assert.deepEqual([...new Set(way.map(([floor]) => floor))], [0, 1, 2]);
});

test("a seed from names is the start of their SHA-256, whatever their length", () => {
  assert.equal(seed_from("forest", 3, -2n), 5868496660312923102n);
  for (let length = 0; length < 200; length++) {
    const name = "x".repeat(length);
    assert.equal(seed_from(name), sha256(`s${length}:${name}`).readBigUInt64BE());
  }
});

test("the mazes of other algorithms get their stored ends too", () => {
  const undesigned = SQUARES.filter(
    ({ options }) => !["mask", "level", "weave", "reveal"].some((name) => name in options),
  );
  assert.ok(undesigned.length > 20);
  for (const vector of undesigned) assert.deepEqual(ends(vector.passages), vector.ends.auto);
});

test("a world's windows are the stored ones", () => {
  for (const { seed, options, top, left, height, width, passages } of vectors(
    "golden/worlds.jsonl",
  ))
    assert.deepEqual(world(seed, options)(BigInt(top), BigInt(left), height, width), passages);
});

test("a solution goes through passages, and the short way round a loop", () => {
  const ring = [
    [6, 10, 12],
    [3, 10, 9],
  ];
  assert.equal(solve(ring, [0, 1], [1, 0]).join(" "), "0,1 0,0 1,0");
  assert.equal(solve(ring, [0, 1], [1, 2]).join(" "), "0,1 0,2 1,2");
  assert.deepEqual(solve(ring, [1, 1], [1, 1]), [[1, 1]]);
});

test("a passage that leaves a window leads nowhere", () => {
  const window = [[EAST | SOUTH], [8]];
  assert.throws(() => solve(window, [0, 0], [1, 0]), /no way from 0,0 to 1,0/);
});

test("plain numbers do for BigInts", () => {
  assert.deepEqual(maze(5, 4, 7), maze(5, 4, 7n));
  assert.deepEqual(world(7)(-3, 2, 4, 4), world(7n)(-3n, 2n, 4, 4));
});

test("a bad value is refused by name", () => {
  const { passages } = maze(4, 3, 1);
  for (const [call, message] of [
    [() => maze(0, 3, 1), /^width must be a whole number from 1 .* not 0$/],
    [() => maze(3, 2.5, 1), /^height .* not 2.5$/],
    [() => maze("3", 2, 1), /^width .* not the text "3"$/],
    [() => maze(3, 3), /^seed .* not undefined$/],
    [() => maze(3, 3, -1n), /^seed/],
    [() => maze(3, 3, 2n ** 64n), /^seed/],
    [() => maze(3, 3, 2 ** 60), /as a BigInt$/],
    [() => maze(5, 5, 1, 9), /^at most 4 rooms fit$/],
    [() => maze(5, 5, 1, { lock: 1 }), /^the options are .* not lock$/],
    [() => maze(5, 5, 1, { braid: 50 }), /^braid .* from 0 to 1, not 50$/],
    [() => maze(5, 5, 1, { floors: 17 }), /^floors .* from 1 to 16/],
    [() => maze(1, 3, 1, { floors: 2 }), /at least 4 cells$/],
    [() => maze(5, 5, 1, { locks: 2 }), /try size 8x8$/],
    [() => maze(400, 400, 1, { locks: 2 }), /to 100000, not 160000$/],
    [() => tiles(passages), /^tiles takes a whole maze/],
    [() => seed_from("a", 0.5), /whole numbers, not 0.5$/],
    [() => seed_from(true), /whole numbers, not true$/],
    [() => solve(passages, [0, 0], [0, 4]), /^the finish's column .* from 0 to 3, not 4$/],
    [() => locks(passages, ...ends(passages), 20), /doors fit$/],
    [() => world(1, { chunk: 2 }), /^chunk .* from 4 to 256/],
    [() => world(1, { bias: "rings" }), /^bias must be horizontal or vertical/],
    [() => world(1, { hunt: "row" }), /^hunt must be rows/],
    [() => world(1)(0.5, 0, 2, 2), /^top/],
  ])
    assert.throws(call, { name: "RangeError", message });
});
