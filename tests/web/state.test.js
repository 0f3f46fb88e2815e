// The page's state, with the table that Python really sends and a browser that is only a history.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { readForm, writeForm } from "../../src/kuwinda/web/page/forms.js";
import { State } from "../../src/kuwinda/web/page/state.js";

const TABLE = `
from kuwinda.page import controls, handlers
print(controls.options(handlers.Request([])).body.decode())`;
const table = JSON.parse(execFileSync("python3", ["-c", TABLE], { encoding: "utf8" }));
const PLAIN = "?width=7&height=6&seed=7";

function open(link) {
  const entries = [{ state: null, link }];
  const entry = (state, _, link) => ({ state: structuredClone(state), link });
  const browser = {
    innerWidth: 1200,
    get location() {
      return new URL(entries.at(-1).link, "http://localhost/");
    },
    history: {
      get state() {
        return entries.at(-1).state;
      },
      pushState: (...args) => entries.push(entry(...args)),
      replaceState: (...args) => entries.splice(-1, 1, entry(...args)),
    },
  };
  const state = new State(table, browser);
  return { state, browser, back: () => (entries.pop(), state.read()) };
}

/** Answer the state's question as if Python had found these needs unmet. */
function judge(state, unmet = {}) {
  if (state.unjudged) state.useVerdict(state.unjudged, { ...table.verdicts[0][1], unmet });
}

test("a plain maze needs no verdict but those in the table", () => {
  const { state } = open("?");
  const steps = [{ width: "9" }, { solution: "true" }, { ends: "" }, { mode: "play" }];
  for (const changes of [...steps, { mode: "", start: "0,0", finish: "1,1" }]) {
    state.change(changes);
    assert.equal(state.unjudged ?? state.draft.unfitted, undefined);
  }
});

test("each kind keeps its choices, through a reload too", () => {
  const { state, browser } = open(`${PLAIN}&braid=0.5`);
  const plain = state.values;
  assert.equal(state.chooseKind("times"), true);
  state.change({ quiz: "add 10", title: "Sums" });
  const sums = state.values;
  assert.equal(sums.braid, undefined);
  const reloaded = new State(table, browser);
  assert.equal(reloaded.chooseKind("plain"), false);
  assert.deepEqual(reloaded.values, plain);
  reloaded.chooseKind("times");
  assert.deepEqual(reloaded.values, sums);
});

test("the paper and the language go with the user to every kind", () => {
  const { state } = open(PLAIN);
  state.chooseKind("round");
  state.change({ page: "letter", lang: "sw" });
  state.chooseKind("plain");
  assert.deepEqual([state.values.page, state.values.lang], ["letter", "sw"]);
});

test("Back undoes a reset", () => {
  const { state, back } = open(PLAIN);
  state.chooseKind("spelling");
  state.change({ trail: "simba" });
  state.reset();
  assert.deepEqual([state.kind, state.values.trail], ["plain", undefined]);
  back();
  assert.deepEqual([state.kind, state.values.trail], ["spelling", "simba"]);
});

test("a link may name only a kind, and an unknown one is a plain maze", () => {
  assert.equal(open("?kind=times").state.values.practice, "times 2,5,10");
  assert.equal(open("?kind=constructor").state.kind, "plain");
});

test("switching the ends off keeps a quiz", () => {
  const { state } = open(`${PLAIN}&quiz=times+7`);
  state.change({ ends: "" });
  assert.equal(state.values.quiz, "times 7");
});

test("what waited for the ends is named, and the solution brings it back", () => {
  const { state } = open(`${PLAIN}&start_icon=mouse`);
  state.change({ ends: "" });
  assert.deepEqual(state.newlySetAside, [{ name: "start_icon", other: "ends" }]);
  state.change({ solution: "true" });
  assert.equal(state.values.start_icon, "mouse");
});

test("an option with an unmet need is named once, and kept but not sent", () => {
  const { state } = open(`${PLAIN}&braid=0.5`);
  const reason = { en: "no loops" };
  state.change({ level: "2" });
  assert.deepEqual(state.unjudged, { level: "2" });
  judge(state, { braid: reason, rooms: reason });
  assert.deepEqual(state.newlySetAside, [{ name: "braid", reason }]);
  assert.equal(state.query().braid, undefined);
  state.change({ seed: "8" });
  assert.deepEqual(state.newlySetAside, []);
  state.change({ level: "" });
  assert.equal(state.query().braid, "0.5");
});

test("a width becomes the rings that hold as many cells, and comes back", () => {
  const { state } = open("?width=40&height=30&seed=7");
  state.change({ grid: "polar" });
  assert.equal(state.values.width, "20");
  state.change({ width: "5" });
  state.change({ grid: "" });
  assert.deepEqual([state.values.width, state.values.height], ["40", "30"]);
});

test("rings become a square of as many cells", () => {
  const { state } = open("?width=10&grid=polar&seed=7");
  state.change({ grid: "hex" });
  assert.deepEqual([state.values.width, state.values.height], ["18", "18"]);
});

test("a long value goes after the hash, and is read from either place", () => {
  const icon = `data:image/png;base64,${"A+/".repeat(9000)}`;
  const { browser } = open(`${PLAIN}&${new URLSearchParams({ start_icon: icon })}`);
  assert.ok(browser.location.search.length < 100);
  const { state } = open(browser.location.href);
  assert.equal(state.values.start_icon, icon);
});

test("a link's chain is kept for its own word alone", () => {
  const { state } = open("?mask_text=Ali&width=40&islands=chain&seed=7");
  assert.deepEqual([state.values.islands, state.draft.unfitted], ["chain", undefined]);
  state.change({ mask_text: "Lily" });
  assert.deepEqual([state.values.islands, state.draft.unfitted], [undefined, "mask_text"]);
});

test("a value is shown in the form that fits it, and written back the same", () => {
  for (const [name, text, expected] of [
    ["quiz", "times 2,5,10", "times"],
    ["quiz", "times of day,noon\n2+2,4", "questions"],
    ["trail", "3..36 by 3", "steps"],
    ["trail", "a..z", "alphabet"],
    ["trail", "1 and 20", "words"],
    ["page", "8.5x11", "inches"],
    ["between", "0,0:9,8", "cells"],
  ]) {
    const { form, texts } = readForm(table.maze.find((row) => row.name === name).forms, text);
    assert.deepEqual([form.name, writeForm(form, texts)], [expected, text]);
  }
});
