import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from readback import written
from running import COMMAND, refusal, run
from textbook import Stream

import kuwinda

posix = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices and signals")


@pytest.mark.parametrize(
    ("size", "shape"),
    [("6x4", (6, 4)), ("6X4", (6, 4)), ("6×4", (6, 4)), ("6 x 4", (6, 4)), ("6", (6, 6))],
)
def test_text_goes_to_stdout_and_the_id_to_stderr(size, shape):
    done, maze = run(["make", size, "--seed", "7"]), kuwinda.generate(*shape, seed=7)
    assert (done.stdout, done.stderr) == (f"{maze}\n", f"{maze.id}\n")


def test_a_terminal_without_box_drawing_gets_ascii():
    text = run("make 4", env={**os.environ, "PYTHONIOENCODING": "cp1252"}).stdout
    assert text.startswith("+--") and text.isascii()


def test_each_output_takes_the_options_that_it_uses():
    run("make 9 --seed 1 --grid hex --ends-rule longest --dpi 200 -o a.svg -o a.PNG")
    maze = kuwinda.generate(9, seed=1, grid="hex").with_ends("longest")
    assert Path("a.svg").read_bytes() == written(maze, "svg")
    assert Path("a.PNG").read_bytes() == written(maze, "png", dpi=200)


def test_a_count_gives_numbered_mazes_of_the_collection_with_their_answers():
    run("make 5 --seed 3 --count 10 -o maze-{n}.svg --answer-output answer-{n:3}.svg")
    seeds = Stream(Stream(3).draw())
    for number in range(1, 11):
        maze = kuwinda.generate(5, seed=seeds.draw()).with_ends()
        assert Path(f"maze-{number:02}.svg").read_bytes() == written(maze, "svg")
        assert Path(f"answer-{number:03}.svg").read_bytes() == written(maze, "svg", solution=True)


@pytest.mark.slow
def test_draw_and_stats_take_an_id_or_a_file():
    made = run("make 7 --mask ring --start 0,3 --finish 6,3 --solution -o - -o a.json")
    for source in made.stderr.strip(), "a.json":
        assert run(f"draw {source} --solution").stdout == made.stdout
        assert json.loads(run(f"stats {source} --json").stdout) == vars(
            kuwinda.load("a.json").stats()
        )


@pytest.mark.slow
def test_version_names_the_engine_and_help_has_examples():
    assert " engine" in run("--version").stdout
    for command in "", "make", "draw", "stats", "book", "dataset", "serve":
        assert f"  kuwinda {command}" in run(f"{command} --help").stdout.partition("Examples:")[2]


def test_making_a_maze_imports_nothing_heavy():
    imports = run("make 20", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()
    assert "numpy" in imports
    assert not {"PIL", "rich", "reportlab", "starlette", "fontTools"} & set(imports)


@pytest.mark.slow(keep=5)
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("make 0", "a size is whole numbers"),
        ("make -5x3", "a size is whole numbers"),
        ("make 2.5", "a size is whole numbers"),
        ("make 99999x99999", "limit is 1,000,000,000 cells"),
        ("make 30000 -o old.svg", "limit is 4,000,000 cells"),
        ("make --seed x", "seed must be"),
        ("make --sede 1", "--seed"),
        ("make --hunt-chance 2", "--hunt-chance must be"),
        ("make --background blurple -o old.svg", "must be a colour"),
        ("make --start 50,0 -o old.svg", "outside the maze"),
        ("make -o old.svg -o a.doc", "suffix must be"),
        ("make -o old.svg -o none/a.svg", "no folder none"),
        ("make -o old.svg --answer-output ./old.svg", "same name"),
        ("make --count 2 -o old.svg", "put {n} in old.svg"),
        ("make --title 迷 -o old.svg -o a.pdf", "has no '迷'"),
        ("make --mask old.svg -o old.svg", "is an input"),
        ("make 12x6-7", "try: kuwinda draw 12x6-7"),
        ("dataset 12x6-7 -o data", "is an ID, not a size"),
        ("book class.csv -o a.pdf", "give a class list as --pupils"),
        ("make --page-margin 0.5 -o a.pdf", "with its unit"),
        ("dataset --scheduler tcp://127.0.0.1:abc -o data", "is like tcp://HOST:8786"),
        ("draw nonsense", "not a maze ID"),
        ("stats none.json", "cannot read none.json"),
        ("mkae", "there is no command 'mkae'; did you mean make?"),
    ],
)
def test_bad_input_is_one_line_and_leaves_files_alone(arguments, message, tmp_path):
    Path("old.svg").write_text("precious")
    assert message in refusal(arguments)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.svg": "precious"}


@posix
def test_a_full_disk_leaves_the_old_file(tmp_path):
    import resource

    Path("old.svg").write_text("precious")
    line = refusal(
        "make 200 -o old.svg",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert "cannot write old.svg" in line
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.svg": "precious"}
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "make"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (
        2,
        "kuwinda: cannot write the output: no space left on device\n",
    )


@posix
def test_a_replaced_file_keeps_its_link_and_permissions():
    Path("real.txt").touch(0o600)
    Path("link.txt").symlink_to("real.txt")
    run("make 3 -o link.txt")
    assert Path("link.txt").is_symlink()
    assert (Path("real.txt").stat().st_mode & 0o777, Path("real.txt").read_text()[0]) == (
        0o600,
        "┌",
    )


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(
        [*COMMAND, "make", "500"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert process.stderr.read() == b""


@posix
def test_long_work_shows_a_bar_and_ctrl_c_ends_it_quietly(tmp_path):
    import pty

    ours, theirs = pty.openpty()
    command = [*COMMAND, "make", "20000", "--hunt", "random", "-o", "big.json"]
    with subprocess.Popen(
        command,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(theirs)
        shown = b""
        while b"Carving" not in shown:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
    assert b"Traceback" not in os.read(ours, 65536)
    assert not list(tmp_path.iterdir())
    os.close(ours)
