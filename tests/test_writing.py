"""No write loses anything."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from running import COMMAND, refusal, run, wait_until

import kuwinda
from kuwinda.fonts import FONTS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices and signals")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link"])
def test_a_name_for_standard_output_adds_to_what_the_shell_opened(name):
    Path("link").symlink_to("/dev/stdout")
    Path("log").write_text("before\n")
    with Path("log").open("a") as log:
        arguments = ["make", "2", "--seed", "1", "--format", "txt", "-o", name]
        subprocess.run([*COMMAND, *arguments], stdout=log, check=True)
    assert Path("log").read_text() == f"before\n{kuwinda.generate(2, seed=1)}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("make 5 --mask lv-tiles.png -o lv.tmx", "lv-tiles.png is an input"),
        ("make 5 -o z-tiles.png -o z.tmx", "same name, z-tiles.png"),
        ("make 5 -o z.tmj --answer-output z-tiles.png", "same name, z-tiles.png"),
        ("make 5 --mask m-2.png --count 3 -o m-{n}.png", "m-2.png is an input"),
        ("make 5 --count 11 -o a{n:1}.svg -o a1{n:1}.svg", "same name, a11.svg"),
        ("draw tiles.csv -o ./tiles.csv", "tiles.csv is an input"),
        ("book --count 1 --size 5 --mask b-1.json -o b.pdf", "b-1.json is an input"),
        ("book --count 1 --font b-answers.pdf --answers separate -o b.pdf", "is an input"),
    ],
)
def test_no_file_is_written_over_an_input_or_another_output(arguments, message):
    for name in "lv-tiles.png", "m-2.png":
        Image.new("L", (9, 9)).save(name)
    kuwinda.generate(3).save("tiles.csv")
    Path("b-1.json").write_text("##\n##")
    Path("b-answers.pdf").write_bytes((FONTS / "NotoSans-Bold.ttf").read_bytes())
    before = files()
    assert message in refusal(arguments)
    assert files() == before


def test_two_maps_share_a_tileset_and_a_maze_file_can_be_given_ends():
    run("make 5 -o a.tmx -o a.tmj -o a.json")
    run("draw a.json --ends -o a.json")
    assert sorted(files()) == ["a-tiles.png", "a.json", "a.tmj", "a.tmx"]
    assert kuwinda.load("a.json").start


SAVE = "import kuwinda; kuwinda.generate(1900, grid='hex').save('old.svg')"


@pytest.mark.parametrize("number", [signal.SIGTERM, getattr(signal, "SIGHUP", None)])
@pytest.mark.parametrize(
    "command",
    [[*COMMAND, "make", "1900", "--grid", "hex", "-o", "old.svg"], [sys.executable, "-c", SAVE]],
    ids=["command", "python"],
)
def test_being_killed_leaves_the_old_file_and_no_other(command, number):
    Path("old.svg").write_text("precious")
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        wait_until(lambda: any(Path().glob(".*.partial")))
        process.send_signal(number)
        assert process.wait(60) in (-number, 128 + number)
    assert files() == {"old.svg": b"precious"}


@pytest.mark.parametrize(
    "arguments",
    [
        "make -o loop.svg",
        "make -o loop.svg/a.svg",
        "make -o loop.tmx",
        "make --mask loop.svg",
        "dataset -o loop.svg",
        "dataset --exclude loop.svg -o data",
    ],
)
def test_a_link_to_itself_is_refused(arguments):
    for name in "loop.svg", "loop-tiles.png":
        Path(name).symlink_to(name)
    assert "loop" in refusal(arguments)


@pytest.mark.skipif(getattr(os, "geteuid", lambda: 1)(), reason="only root can give files away")
def test_a_replaced_file_keeps_its_owner():
    Path("theirs.svg").touch()
    os.chown("theirs.svg", 1234, 5678)
    kuwinda.generate(3).save("theirs.svg")
    found = Path("theirs.svg").stat()
    assert (found.st_uid, found.st_gid) == (1234, 5678) and found.st_size


def test_a_file_is_on_disk_before_it_takes_its_name_and_then_its_folder_is(monkeypatch):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((os.fstat(fd), Path("a.txt").exists()))
    )
    kuwinda.generate(3).save("a.txt")
    assert [(found.st_ino, found.st_size, named) for found, named in synced] == [
        (path.stat().st_ino, path.stat().st_size, path.is_dir()) for path in (Path("a.txt"), Path())
    ]


@pytest.mark.slow
def test_a_tilde_that_no_shell_expanded_is_the_home_folder(monkeypatch, tmp_path):
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    Path("home/mask").write_text("###\n#.#")
    run("make --mask ~/mask -o ~/a.json")
    run("draw ~/a.json -o ~/a.tmx")
    run("book --count 1 --mask none,~/mask -o ~/b.pdf")
    run("dataset 3 --count 2 -o ~/data")
    assert len(kuwinda.Dataset("~/data")) == 2
    assert "is an input" in refusal("make --mask home/mask --format txt -o ~/mask")
    assert [path.name for path in Path().iterdir()] == ["home"]
