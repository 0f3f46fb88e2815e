"""No client can hold the server up, whether it leaves, stalls or asks for endless work."""

import re
import select
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import httpx
import psutil
import pytest
from running import wait_until

LONG = "/maze.dxf?width=500&grid=hex&wall_width=2"  # many seconds
LARGE = "/maze.svg?width=200"  # quick, but it needs a worker


@contextmanager
def own_server(settings=""):
    code = f"from kuwinda.server import app, serving, uploads\n{settings}\n"
    code += "serving.serve('127.0.0.1', 0, open_browser=False)"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                assert [client.get(LARGE).status_code for _ in range(2)] == [200, 200]
                children = psutil.Process(server.pid).children()
                yield client, [child for child in children if "spawn_main" in str(child.cmdline())]
        finally:
            server.terminate()


def begin(client, head):
    connection = socket.create_connection((client.base_url.host, client.base_url.port))
    connection.sendall(head.replace("\n", "\r\n").encode())
    return connection


def is_over(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow
def test_work_ends_when_its_client_leaves():
    with own_server() as (client, workers):
        assert len(workers) == 2
        before = [worker.cpu_times().user for worker in workers]
        with ExitStack() as leaving:
            for _ in range(3):  # and one waits its turn
                leaving.enter_context(begin(client, f"GET {LONG} HTTP/1.1\nHost: a\n\n"))
            for worker, used in zip(workers, before, strict=True):
                wait_until(lambda: worker.cpu_times().user > used + 0.1)  # noqa: B023
        wait_until(lambda: all(map(is_over, workers)))
        assert client.get(LARGE).status_code == 200


@pytest.mark.slow
def test_the_pages_books_tell_their_progress_and_leave_a_worker_free():
    head = "GET /page/{}?count=150&level=6&size=40x40&instructions=true HTTP/1.1\nHost: a\n{}\n"
    with own_server() as (client, workers):

        def progress():
            return client.get("/page/progress?job=mine").json()

        assert progress() is None
        with begin(client, head.format("book", "X-Job: mine\n")) as book:
            wait_until(progress)
            with begin(client, head.format("book-preview", "")) as preview:
                done, total = progress()
                wait_until(lambda: progress()[0] > done)
                assert client.get(LARGE).status_code == 200
                assert progress()[0] < total and not select.select([book, preview], [], [], 0)[0]
        wait_until(lambda: progress() is None and any(map(is_over, workers)))


@pytest.mark.slow
def test_workers_that_died_while_idle_fail_no_request():
    with own_server() as (client, workers):
        for worker in workers:
            worker.kill()
        assert [client.get(LARGE).status_code for _ in range(3)] == [200] * 3


@pytest.mark.slow
def test_stalled_uploads_hold_up_no_other_and_are_given_up(client):
    head = "POST /maze.svg HTTP/1.1\nHost: a\nContent-Length: 99\n\n##"
    with ExitStack() as stack:
        stalled = [stack.enter_context(begin(client, head)) for _ in range(8)]
        assert client.post("/maze.svg", content=b"##").status_code == 200
        assert not select.select(stalled, [], [], 0)[0]
    with own_server("uploads.STALL_SECONDS = 0.2") as (hasty, _), begin(hasty, head) as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"


@pytest.mark.slow
def test_work_that_takes_too_long_is_ended():
    with own_server("app.REQUEST_SECONDS = 4") as (client, workers):
        response = client.get(LONG)
        assert (response.status_code, response.json()["error"][:24]) == (
            503,
            "this took over 4 seconds",
        )
        wait_until(lambda: any(map(is_over, workers)))
