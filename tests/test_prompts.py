import re

import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kuwinda import KuwindaError, from_tiles, generate, load

MAZE = from_tiles([[0, 0, 0], [1, 1, 0], [0, 0, 0]], walls=1).with_ends(start=(0, 0), finish=(2, 1))
CELLS = "(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1)"


@pytest.mark.parametrize(
    "answer",
    [
        "RRDDL",
        "rrddl",
        "R, R, D, D, L",
        "R R D D L.",
        "RR DD L",
        "R2 D2 L1",
        "2R2DL",
        "EESSW",
        "→→↓↓←",
        "R → R → D → D → L",
        "right, right, down, down, left",
        "East twice, then south 2 times, and west.",
        "2 steps right, down x2, one left",
        "1. Right\n2. Right\n3. Down\n4. Down\n5. Left",
        "Step 1: right\nStep 2: right\nStep 3: down\nStep 4: down\nStep 5: left",
        '{"answer": ["R", "R", "D", "D", "L"]}',
        "\\boxed{RRDDL}",
        "**Answer:** RRDDL\n\nDown from the start is a wall, as are up, left, up, up and up.",
        r"\boxed{\text{R} \rightarrow \text{R} \rightarrow D^2 \rightarrow L}",
        "Answer:\n1. Right\n\n2. Right\n\n3. Down (2 times)\n\n4. Left\n\nDone.",
        "Answer: ➡️➡️⬇️⬇️⬅️",
        CELLS,
        f"[{CELLS[8:]}]",
        CELLS.replace("), ", ") → "),
        " ".join(MAZE.to_tokens()),
        ["right", "right", "down", "down", "left"],
        MAZE.solve(),
        MAZE.solve().tolist(),
    ],
)
def test_a_right_answer_passes_however_it_is_written(answer):
    check = MAZE.check(answer)
    assert (check.problem, check.valid, check.solved, check.shortest) == (None, True, True, True)
    assert check and (check.length, check.score) == (5, 1)


@pytest.mark.parametrize(
    ("answer", "valid", "solved", "problem"),
    [
        ("RD", False, False, "move 2, down from (0, 1), hits a wall"),
        ("U", False, False, "move 1, up from (0, 0), hits a wall"),
        ("(0,0) (0,2)", False, False, "move 1, from (0, 0) to (0, 2), is not along a passage"),
        ("RRD", True, False, "it ends at (1, 2), not at the finish, (2, 1)"),
        ("Answer: RRDDL\nthen L", True, False, "it ends at (2, 0), not at the finish, (2, 1)"),
        ("RRDDLLR", True, True, "it takes 7 moves, where 5 would do"),
        ("RRDDL? No. Answer: none", False, False, "the answer is not only moves or cells"),
        ("Answer: D\n\nRRDDL fails.", False, False, "move 1, down from (0, 0), hits a wall"),
        (None, False, False, "there is no reply"),
        ("", False, False, "no moves or cells were found in the answer"),
    ],
)
def test_a_wrong_answer_is_told_where_it_fails(answer, valid, solved, problem):
    check = MAZE.check(answer)
    assert (check.valid, check.solved, check.shortest) == (valid, solved, False)
    assert check.problem == problem
    assert not check and check.score == (5 / 7 if solved else 0)


SMALL = generate(3, 2, seed=1).with_ends("corners")  # its solution is RRD
LAST_ANSWERS = [
    "Answer: RRD",
    "Answer: [[0,0],[0,1],[0,2],[1,2]]",
    "Down is a wall.\nAnswer: R, R, D.\n",
    "The answer is a sequence of U, D, L, R.\nAnswer: RRD",
    "<think>Maybe DRR? No. Answer: DDD</think>Answer:\nR R D",
    "Answer: DDD</think>RRD",
    "Answer: RRD\n<think>Answer: DDD</think>",
    "Answer: DRR\nWait, that hits a wall. Answer: RRD",
    "Answer: no solution\nMy final answer: rrd",
    "Answer: (0,1) (0,2) (1,2)",
    "**Answer:** RRD<|im_end|>",
    "**Answer: RRD**</s>",
    "Answer: RRD<｜end▁of▁sentence｜>",
    "**Answer**: __RRD__",
    "__Answer:__ *RRD*",
    "> *Answer:* `R` `R` `D`",
    "Answer: R, R, D (3 moves)",
    "Answer: RRD, 3 moves.",
    "Answer: RRD\n\nTotal moves: 3",
    "Answer: 3 moves: RRD",
    "Answer: right, right, down (3 steps total)",
    "Answer: right (2 steps), down (1 step)",
    "DDDD fails.\n#### Final Answer\nRRD",
    "DDDD is one idea.\r\n\r\n## Answer\r\n\r\nRRD",
    "DDDD is one idea.\n\n**Final Answer**\n\n**RRD**",
    "#### Step 1\nDown is a wall.\n#### RRD",
    "Answer:\n```text\nRRD\n```",
    "Answer:\n```python\n['R', 'R', 'D']\n```",
    "Answer:\n```json\n[\n  [0, 0],\n  [0, 1],\n  [0, 2],\n  [1, 2]\n]\n```",
    "Answer: ~~DRR~~ RRD",
    "Answer:\n- Right\n- Right\n- Down",
    "1) R\n2) R\n3) D",
    "Answer：→ → ↓",
    "Answer: R -> R -> D",
    r"\boxed{(0,\,0),(0,\,1),(0,\,2),(1,\,2)}",
    r"So the answer is $$\boxed{\text{RRD}}$$.",
    r"\[ \boxed{\mathrm{R},\ \mathrm{R},\ \mathrm{D}} \]",
    r"\boxed{\text{Answer: } R\,R\,D}",
    r"\textbf{Answer:} \(R \to R \to D\)",
    r"\boxed{\rightarrow \rightarrow \downarrow}",
    r"\boxed{R \times 2, D}",
    r"\boxed{DRR} \boxed{R^{2} D}",
    r"\boxed{\left(0, 0\right) \to \left(0, 1\right) \to \left(0, 2\right) \to \left(1, 2\right)}",
    '{"answer": "RRD", "length": 3}',
    '```json\n{"reasoning": "Answer: D\\nNo.", "final_answer": ["R", "R", "D"]}\n```',
    '[{"row": 0, "col": 1}, {"row": 0, "col": 2}, {"row": 1, "col": 2}]',
    "<thinking>DDDD? No.</thinking>\n<answer>\nright\nright\ndown\n</answer>",
    "<answer>RDR</answer><final_answer>R,R,D</final_answer>",
    SMALL.solve(),
]
FOLLOWED_ANSWERS = [
    "Answer: RRD\nI am sure that the answer is right",
    "Answer: RRD\n\n#### Why\nWe cannot go down at first.",
    "Answer: RRD\n\n(0,0) (0,1) (0,2) (1,2)",
    "The final answer is $\\boxed{RRD}$. I hope it is correct.",
    '{"answer": "RRD", "reasoning": "Down is a wall."}',
    "<answer>RRD</answer> Das war leicht.",
    "Answer: RRD<think>But wait",
]
NON_ANSWERS = {
    "never closed": [
        "<think>maybe RRD, or not, let me",
        "<think>Answer: RRD",
        "[THINK]RRD",
        "<|begin_of_thought|>RRD",
    ],
    "no moves or cells": [
        "<think>Answer: RRD</think>",
        "Answer: RRD\nFinal answer:",
        "RRD <answer></answer>",
        "Answer: ~~RRD~~",
    ],
    "the answer is not only": [
        "RRD\nAnswer: no solution",
        "Answer: anything but RRD",
        "Answer: unknown\nRRD",
        "Answer: RRD (this is wrong)",
        "Answer: RRD. Wait, no.",
        "Answer: RRD or DRR",
        "Answer: RRD / DRR",
        "Answer: RRD?",
        "Answer: RRD ❌",
        "Answer: RRD...",
        "Answer: RRD ←",
        "Answer: RRD (down, right, right)",
        "Answer: RRD (0,0) (1,0)",
        "Answer: RRD\n#### none",
        r"\boxed{\neg RRD}",
        '{"answer": null, "tried": "RRD"}',
    ],
    'no "Answer:"': [
        "Anything but RRD.",
        "RRD ist falsch.",
        "The answer is not RRD.",
        "Wrong answer: RRD",
        "It is RRD.",
        '{"moves": "RRD", "valid": false}',
    ],
}


@pytest.mark.parametrize("answer", LAST_ANSWERS)
def test_a_marked_answer_with_nothing_after_it_passes_a_strict_check(answer):
    assert SMALL.check(answer, strict=True).problem is None
    assert SMALL.check(answer)


@pytest.mark.parametrize("answer", FOLLOWED_ANSWERS)
def test_what_follows_an_answer_matters_only_to_a_strict_check(answer):
    assert SMALL.check(answer).problem is None
    assert SMALL.check(answer, strict=True).problem == "something follows the answer"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [(answer, reason) for reason, answers in NON_ANSWERS.items() for answer in answers],
)
def test_a_non_answer_fails_though_it_holds_the_solution(answer, reason):
    check = SMALL.check(answer)
    assert not check.valid and check.score == 0 and reason in check.problem
    assert not SMALL.check(answer, strict=True).valid


@pytest.mark.parametrize("options", [{"braid": 1}, {"rooms": 2}, {"weave": 1}, {"grid": "polar"}])
def test_every_shortest_path_passes(options):
    maze = generate(12, seed=2, **options).with_ends("corners")
    for path in networkx.all_shortest_paths(maze.to_networkx(), maze.start, maze.finish):
        assert maze.check(str(path)).shortest
        assert maze.check(f"Answer: {path}", strict=True).shortest
    if maze.grid == "square":
        assert maze.check(maze.moves()).length == len(maze.solve()) - 1
        assert maze.check(maze.moves()).shortest
        assert maze.check(f"Answer: {maze.moves()}\n\nThat visits {maze.solve().tolist()}").shortest


@given(st.text("RDULrdulSN0129 ,.()[]x→\nrightdownſİK", max_size=40))
def test_any_text_gets_a_verdict(text):
    check = MAZE.check(text)
    assert check.shortest <= check.solved <= check.valid


def test_counts_cannot_make_an_answer_endless():
    with pytest.raises(KuwindaError, match="the limit is"):
        MAZE.check("R999" * 3000)


def test_prompts_and_tokens_hold_the_whole_maze_and_no_answer(tmp_path):
    maze = generate(6, 5, seed=1, braid=0.5).with_ends("random")
    (tmp_path / "a.txt").write_text(maze.to_prompt().split("\n\n")[1])
    assert load("a.txt") == maze and maze.moves() not in maze.to_prompt()
    for text in maze.to_prompt("edges"), " ".join(maze.to_tokens()):
        pairs = re.findall(r"\((\d),(\d)\)(?:-| <--> )\((\d),(\d)\)", text)
        assert np.array_equal(np.array(pairs, int).reshape(-1, 2, 2), maze.edges())
    assert " ".join(generate(2, 1).with_ends("corners").to_tokens()) == (
        "<ADJLIST_START> (0,0) <--> (0,1) ; <ADJLIST_END> <ORIGIN_START> (0,0) <ORIGIN_END> "
        "<TARGET_START> (0,1) <TARGET_END> <PATH_START> (0,0) (0,1) <PATH_END>"
    )
    with pytest.raises(KuwindaError, match="kind edges"):
        generate(4, grid="hex").to_prompt()
