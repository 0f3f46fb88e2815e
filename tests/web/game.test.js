import assert from "node:assert/strict";
import { test } from "node:test";

import { Game } from "../../src/kuwinda/web/game/game.js";
import { Trail } from "../../src/kuwinda/web/game/trail.js";

/** A board of three rows of three, whose cells are numbered in row order. */
const board = (edges, more) => ({
  centres: [0.5, 1.5, 2.5].flatMap((y) => [0.5, y, 1.5, y, 2.5, y]),
  edges: edges.flat(),
  tunnels: {},
  seams: [],
  items: [],
  start: 0,
  finish: 8,
  ...more,
});

/** The passages along a path of cells. */
const along = (...cells) => cells.slice(1).map((cell, place) => [cells[place], cell]);

function played(board, ...cells) {
  const game = new Game(board);
  for (const cell of cells) assert.ok(game.step(cell), `to ${cell}`);
  return game;
}

const DISCS = [
  { cell: 3, beyond: 5, centre: [-0.4, 1.5], radius: 0.45 },
  { cell: 5, beyond: 3, centre: [3.4, 1.5], radius: 0.45 },
];
const WRAPPED = board(along(0, 1, 4, 3, 5, 8), { period: [3, 0], seams: DISCS });

for (const { cell, centre } of DISCS) {
  test(`a tap on the disc by cell ${cell} takes the dot over the seam, and not backwards`, () => {
    for (const before of [[1], [1, 4], [1, 4, 3]]) {
      const game = played(WRAPPED, ...before);
      game.goTo(centre);
      assert.deepEqual(game.path, [0, 1, 4, 3, 5, 8]);
    }
  });
}

test("a drag goes through a tunnel that reaches half of the way round", () => {
  const game = new Game(board([[0, 2]], { period: [4, 0], tunnels: { 0: [2], 2: [0] } }));
  game.trace([2.5, 0.5]);
  assert.equal(game.here, 2);
});

const QUIZ = board([...along(0, 1, 2, 5, 8), ...along(0, 3, 6, 7, 8)], {
  items: [
    { cell: 1, role: "right" },
    { cell: 3, role: "wrong" },
  ],
  rule: { moves: { "0,0,3": -1 }, finishes: [0], refusal: "wrong", is_lenient: true },
});

test("a wrong answer is objected to at once, and forgiven when the player goes back", () => {
  assert.equal(played(QUIZ, 3).refusal, "wrong");
  assert.equal(played(QUIZ, 3, 6, 7, 8).won, false);
  const game = played(QUIZ, 3, 0, 1, 2, 5, 8);
  assert.deepEqual([game.refusal, game.won, game.passed(game.rightAnswers)], [false, true, [1]]);
});

test("a rule that Play has never heard of is followed from its moves alone", () => {
  const exits = [[2], [], [0, 8], [], [], [], [], [], []];
  const jumps = board([], { rule: { moves: { "0,0,2": 1, "1,2,0": -1 }, finishes: [1], exits } });
  const game = played(jumps, 2);
  assert.equal(game.step(0), false);
  game.goTo([2.5, 2.5]);
  assert.ok(game.won);
});

test("the trail takes a round corner by its arc, and the dot rests on that", () => {
  const bend = board(along(0, 1, 4));
  const trail = new Trail(bend, { centres: null, doors: {} }, new Game(bend).exits);
  const numbers = trail.line([0, 1, 4]).match(/[\d.]+/g);
  assert.deepEqual(
    numbers.map((text) => +Number(text).toFixed(6)),
    [0.5, 0.5, 1, 0.5, 0.5, 0.5, 0, 0, 1, 1.5, 1, 1.5, 1.5],
  );
  const [x, y] = trail.spot(1);
  assert.ok(Math.abs(Math.hypot(x - 1, y - 1) - 0.5) < 1e-9);
  assert.equal(new Trail(bend).line([0, 1, 4]), "M0.5,0.5 L1.5,0.5 L1.5,1.5");
});

test("the trail leaves by one edge and comes back by the other", () => {
  assert.equal(new Trail(WRAPPED).line([3, 5]), "M0.5,1.5 L0,1.5M3,1.5L2.5,1.5");
});
