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
        "Go East twice, then south 2 times, and finally west.",
        "2 steps right, down x2, one left",
        "1. Right\n2. Right\n3. Down\n4. Down\n5. Left",
        "Step 1: right to (0,1). Step 2: right to (0,2). Step 3: down\nStep 4: down\nStep 5: left",
        '{"moves": ["R", "R", "D", "D", "L"]}',
        "I'll go from S to F. DDDDDDRR hits a wall.\n\n**Answer:** `RRDDL`. That answer is right.",
        "The path from (0,0) to (2,1) is RRDDL, which is 5 moves.",
        "\\boxed{RRDDL}",
        "Answer: RRDDL (R = right, D = down)",
        "**Answer:** RRDDL\n\nDown from the start is a wall, as are up, left, up, up and up.",
        "Answer: From the top left, go right, right, down, down and left.",
        r"\boxed{\text{R} \rightarrow \text{R} \rightarrow D^2 \rightarrow L}",
        "1. Right (no wall)\n\n2. Right (no wall)\n\n3. Down (2 times)\n\n4. Left (reach F)",
        "| Step | Move |\n|-|-|\n| 1 | R |\n| 2 | R |\n| 3 | D |\n| 4 | D |\n| 5 | L |",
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
    assert check.length == 5


@pytest.mark.parametrize(
    ("answer", "valid", "solved", "problem"),
    [
        ("RD", False, False, "move 2, down from (0, 1), hits a wall"),
        ("U", False, False, "move 1, up from (0, 0), hits a wall"),
        ("(0,0) (0,2)", False, False, "move 1, from (0, 0) to (0, 2), is not along a passage"),
        ("RRD", True, False, "it ends at (1, 2), not at the finish, (2, 1)"),
        ("Answer: RRDDL\n\nthen L", True, False, "it ends at (2, 0), not at the finish, (2, 1)"),
        ("RRDDLLR", True, True, "it takes 7 moves, where 5 would do"),
        ("RRDDL? No. Answer: none", False, False, "no moves or cells were found in the answer"),
        ("Answer: D\n\nRRDDL fails.", False, False, "move 1, down from (0, 0), hits a wall"),
        ("I cannot tell.", False, False, "no moves or cells were found in the answer"),
    ],
)
def test_a_wrong_answer_is_told_where_it_fails(answer, valid, solved, problem):
    check = MAZE.check(answer)
    assert (check.valid, check.solved, check.shortest) == (valid, solved, False)
    assert check.problem == problem


SMALL = generate(3, 2, seed=1).with_ends("corners")  # its solution is RRD
STRICT_ANSWERS = [
    "Answer: RRD",
    "Answer: [[0,0],[0,1],[0,2],[1,2]]",
    "Down is a wall.\nAnswer: R, R, D.\n",
    "<think>Maybe DRR? No. Answer: DDD</think>Answer:\nR R D",
    "Answer: (0,0), (0,1), (0,2), (1,2)",
    "Answer: [(0, 0), (0, 1), (0, 2), (1, 2)]",
    "Answer: DRR\nWait, that hits a wall.\nAnswer: RRD",
]
LOOSE_ANSWERS = [
    "Using U, D, L, R for up, down, left, right, the path is RRD.",
    "Answer: RRD\nI'm confident the answer is correct.",
    "Answer: RRD\nI am sure that the answer is right",
    "Answer: R, R, D (3 moves)",
    "Answer: right, right, down (3 steps total)",
    "Answer: RRD (right, right, down)",
    "Answer: RRD (right twice then down)",
    "Answer: RRD - right, right, down",
    "Answer: R (right), R (right), D (down)",
    "Answer: right (2 steps), down (1 step)",
    "Answer: RRD\n\nThis does not cross any walls, and there is no shorter path.",
    "Answer: RRD\n\nCheck: (0,0) -> (0,1) -> (0,2) -> (1,2). Let me know if that helps!",
    "Answer: RRD, because down is blocked. The other ways are dead ends.",
    "Answer: From (0,0) to (1,2), the moves are RRD",
    "DRR fails, so the answer is RRD.",
    "DDDD fails. RRD works.",
    "The answer is DRR. Checking once more.\nFinal answer: RRD",
    "DDDD fails.\n### Final Answer\nRRD",
    "DDDD is one idea.\r\n\r\n## Answer\r\n\r\nRRD",
    "DDDD is one idea.\n\n**Final Answer**\n\n**RRD**",
    "**Answer**: __RRD__",
    "> *Answer:* `R` `R` `D`",
    "Answer:\n```text\nRRD\n```",
    "Answer:\n```python\n['R', 'R', 'D']\n```",
    "Answer: ~~DRR~~ RRD",
    "Answer:\n- Right\n- Right\n- Down",
    "Answer:\n1. **Right** to (0, 1)\n2. **Right** to (0, 2)\n3. **Down** to (1, 2)",
    "1) R\n2) R\n3) D",
    "First, go right. Then go right again. Finally, head down.",
    "S → R → R → D → F",
    "Answer：→ → ↓",
    r"\boxed{(0,\,0),(0,\,1),(0,\,2),(1,\,2)}",
    r"$$\boxed{\text{RRD}}$$",
    r"\[ \boxed{\mathrm{R},\ \mathrm{R},\ \mathrm{D}} \]",
    r"\boxed{\text{Answer: } R\,R\,D}",
    r"\textbf{Answer:} \(R \to R \to D\)",
    r"\boxed{\rightarrow \rightarrow \downarrow}",
    r"\boxed{R \times 2, D}",
    r"\boxed{R^{2} D}",
    r"\boxed{\left(0, 0\right) \to \left(0, 1\right) \to \left(0, 2\right) \to \left(1, 2\right)}",
    "Answer: RRD\n\nThe final answer is $\\boxed{RRD}$. I hope it is correct.",
    '{"answer": "RRD", "length": 3}',
    '{"reasoning": "DDDD is blocked.\\nGo round.", "final_answer": ["R", "R", "D"]}',
    '```json\n{"start": [0, 0], "path": [[0, 0], [0, 1], [0, 2], [1, 2]]}\n```',
    '[{"row": 0, "col": 1}, {"row": 0, "col": 2}, {"row": 1, "col": 2}]',
    '[{"direction": "right", "steps": 2}, {"direction": "down", "steps": 1}]',
    "<answer>RRD</answer>",
    "<thinking>DDDD? No.</thinking>\n<answer>\nright\nright\ndown\n</answer>",
    "<final_answer>R,R,D</final_answer>",
    "Answer: rrd",
    "Answer: RRD\n\nExplanation: we cannot go down at first. Let me know if you don't follow.",
    "Answer: (0,1) (0,2) (1,2)",
    SMALL.solve(),
]
NON_ANSWERS = {
    "never closed": [
        "<think>maybe RRD, or not, let me",
        "<think>Answer: RRD",
        "[THINK]RRD",
        "<|begin_of_thought|>RRD",
        "<think>a</think>Answer: RRD<thinking>",
    ],
    "no moves or cells": [
        "<think>Answer: RRD</think>",
        "RRD\nAnswer: no solution",
        "Answer: RRD\nFinal answer:",
        "RRD <answer></answer>",
        "Answer: ~~RRD~~",
        "Answer: anything but RRD",
        "Answer: unknown\nRRD",
    ],
    "there is none": ["Answer: no solution\nAnswer: RRD"],
    "does not stand by": [
        "RRD is wrong; no solution.",
        "There is no solution. RRD",
        "RRD hits a wall.",
        "The answer is not RRD.",
        "I don't think the answer is RRD.",
        "Wrong answer: RRD",
        "Answer: RRD (this is wrong)",
        "Answer: RRD. Wait, no.",
        "Answer: RRD\nThat doesn't work.",
        "Answer: RRD\n\nThe answer is incorrect.",
        "Answer: RRD\n\nRRD fails.",
        "Answer: RRD\n\nActually, the maze is unsolvable.",
        "\\boxed{RRD} Scratch that.",
        '{"moves": "RRD", "valid": false}',
        "Answer: RRD or DRR",
        "Answer: RRD. Or D.",
        "Maybe RRD",
        "RRD looks promising. Let me check whether",
        "Answer: RRD. No, D.",
        "Answer: RRD ❌",
        "Answer: RRD...",
        "Answer: RRD\nThat is not right.",
        "Answer: RRD\nIs that right?",
        "Answer: RRD\nThis is wrong, I need another path.",
        "Is it RRD?",
        "Let me try RRD and see",
        "Answer: RRD\nBut I'm not sure.",
    ],
    "more than one path": [
        "Answer: DRR\nAnswer: RRD",
        "Answer: RR\nAnswer: RRD",
        "Final answer: DRR\nFinal answer: RRD",
        r"\boxed{DRR} \boxed{RRD}",
        "<answer>RDR</answer><answer>RRD</answer>",
        "Answer: RRD\n\nDRR",
        "Answer: RRD / DRR",
        "Answer: RRD and after that left",
        "Answer: RRD (then go left)",
        "Answer: RRD (down, right, right)",
        "Answer: RRD\n\n(0,0) (1,0) (1,1) (1,2)",
        "It is DRR. It is RDR. It is RRD.",
    ],
}


@pytest.mark.parametrize("answer", STRICT_ANSWERS)
def test_the_form_that_the_prompts_ask_for_passes_a_strict_check(answer):
    assert SMALL.check(answer, strict=True).problem is None
    assert SMALL.check(answer).shortest


@pytest.mark.parametrize("answer", LOOSE_ANSWERS)
def test_the_other_forms_that_models_use_pass_unless_the_check_is_strict(answer):
    assert SMALL.check(answer).problem is None
    assert not SMALL.check(answer, strict=True).valid


@pytest.mark.parametrize(
    ("answer", "reason"),
    [(answer, reason) for reason, answers in NON_ANSWERS.items() for answer in answers],
)
def test_a_non_answer_fails_though_it_holds_the_solution(answer, reason):
    check = SMALL.check(answer)
    assert not check.valid and reason in check.problem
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
