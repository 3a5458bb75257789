"""`serve`, as real processes."""

import os
import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import pytest

from tests.operations.visiting import Browser
from tests.support.serving import (
    MANAGE,
    ROOT,
    alive,
    launch,
    manage,
    own_stores,
    play_a_game,
    serve,
    wait_for,
)

pytestmark = pytest.mark.slow

AVERAGE = "The average share of correct answers per game is"
CLUSTER_CHILDREN = 3  # The worker, the pusher and the monitor.


def browser(site, **options):
    return httpx.Client(base_url=site.url, follow_redirects=True, timeout=90, **options)


def stylesheet(client):
    return re.search(r'href="(/static/[^"]+\.css)"', client.get("/").text)[1]


def cluster_of(site):
    """The cluster's top process, once it has started all of its own."""

    def find():
        tops = [top for top in alive(site.process.children()) if top.children()]
        return len(tops) == 1 and len(tops[0].children()) == CLUSTER_CHILDREN and tops[0]

    return wait_for(find, "the task cluster")


def patched(code):
    """A program like manage.py that runs `code` first."""
    start = f"import sys; sys.path.insert(0, {str(ROOT)!r}); from triviasite.cli import main"
    return [sys.executable, "-c", f"{start}\n{code}\nmain()"]


@pytest.fixture(scope="module")
def shared_data(tmp_path_factory):
    """Starts a site on data that this module's tests share, since a first start is slower."""
    data_dir = tmp_path_factory.mktemp("data")
    with own_stores() as stores:
        yield partial(serve, data_dir, prepared=True, **stores)


def test_a_first_start_gives_a_playable_site_whose_cluster_fills_in_the_average():
    with serve() as site, browser(site) as client:
        assert client.get(site.admin_link).status_code == 200
        assert AVERAGE not in client.get("/").text
        play_a_game(client)
        wait_for(lambda: AVERAGE in client.get("/").text, "the average")
        assert "Traceback" not in site.output


def test_fifty_players_moving_at_once_all_finish(shared_data):
    def play(_):
        with browser(site, verify=False) as client:  # Loading certificates 50 times is slow.
            return play_a_game(client).status_code

    with shared_data("--workers=2") as site, ThreadPoolExecutor(50) as pool:
        assert list(pool.map(play, range(50))) == [200] * 50
        assert "locked" not in site.output


def test_the_admin_link_is_printed_until_an_admin_exists(tmp_path):
    with own_stores() as stores:
        with serve(tmp_path, "--no-tasks", prepared=True, **stores) as site:
            assert httpx.get(site.admin_link).status_code == 200
            made = site.manage("createsuperuser", "--noinput", "--username=Ada", "--email=a@b.org")
            assert made.returncode == 0, made.stderr
        with serve(tmp_path, "--no-tasks", **stores) as site:
            assert site.admin_link is None


def test_two_first_starts_at_once_migrate_and_seed_once(tmp_path):
    command = [*MANAGE, "serve", "--port=0", "--no-tasks"]
    count = (
        "from django_q.models import Schedule; from trivia.models import Question\n"
        "for model, fields in (Schedule, ['name']), (Question, ['text', 'correct']):\n"
        "    rows = list(model.objects.values_list(*fields)); print(len(rows), len(set(rows)))"
    )
    with (
        own_stores() as stores,
        launch(command, tmp_path, **stores) as first,
        launch(command, tmp_path, **stores) as second,
    ):
        first.wait_until_ready()
        second.wait_until_ready()
        counted = first.manage("shell", "--verbosity=0", "--command", count)
    schedules, names, questions, texts = map(int, counted.stdout.split())
    assert schedules == names > 0
    assert questions == texts > 0


def test_static_files_are_hashed_compressed_and_cached_for_good(shared_data):
    with shared_data("--no-tasks") as site, browser(site) as client:
        path = stylesheet(client)
        response = client.get(path)
    assert re.search(r"\.[0-9a-f]{12}\.css$", path)
    assert response.headers["Content-Encoding"] == "gzip"
    assert "immutable" in response.headers["Cache-Control"]
    assert not list(site.data_dir.glob("static/**/fontawesome*"))


def test_an_unknown_host_is_refused_with_advice(shared_data):
    with shared_data("--no-tasks") as site:
        assert httpx.get(site.url, headers={"Host": "quiz.example.org"}).status_code == 400
        assert site.output.count("set TRIVIA_SITE_URL") == 1
        assert "Traceback" not in site.output


def test_behind_a_proxy_the_site_address_decides_hosts_redirects_and_cookies(shared_data):
    public = "https://quiz.example.org"
    host = {"Host": "quiz.example.org"}
    https = {"X-Forwarded-Proto": "https"}
    with shared_data("--no-tasks", TRIVIA_SITE_URL=public, TRIVIA_PROXY_COUNT="1") as site:
        assert f"is running at {public}/" in site.output
        assert site.admin_link.startswith(public)
        assert httpx.get(f"{site.url}/healthz").status_code == 200
        assert httpx.get(site.url, headers=https).status_code == 400
        assert httpx.get(site.url, headers=host).headers["Location"] == f"{public}/"
        page = httpx.get(f"{site.url}/accounts/login/", headers=host | https)
    assert "Secure" in page.headers["Set-Cookie"]
    assert "Strict-Transport-Security" in page.headers


def test_the_machines_own_addresses_are_printed_and_allowed(shared_data):
    program = patched(
        "import ifaddr; from trivia.management.serving import addresses\n"
        "ifaddr.get_adapters = lambda: [ifaddr.Adapter('', '', [ifaddr.IP('192.0.2.7', 24, '')])]\n"
        "listen = addresses.listen; addresses.listen = lambda host, port: listen('127.0.0.1', port)"
    )
    with shared_data("--host=0.0.0.0", "--no-tasks", program=program) as site:
        loopback = re.search(r"Also at (http://127\.0\.0\.1:\d+/)", site.output)[1]
        assert site.url.startswith("http://192.0.2.7:")
        assert httpx.get(loopback, headers={"Host": "192.0.2.7"}).status_code == 200
        assert httpx.get(loopback, headers={"Host": "192.0.2.8"}).status_code == 400


def test_in_a_container_the_hosts_port_is_printed_with_advice_for_phones(shared_data):
    with shared_data("--published-port=8080", "--no-tasks") as site:
        assert site.url == "http://127.0.0.1:8080"
        assert site.admin_link.startswith(f"{site.url}/")
        assert "set TRIVIA_SITE_URL" in site.output


def test_in_a_container_the_lobby_trusts_the_site_address(shared_data):
    public = "http://192.0.2.7:8080"
    with shared_data("--published-port=8080", "--no-tasks", TRIVIA_SITE_URL=public) as site:
        assert site.url == public
        assert "TRIVIA_SITE_URL" not in site.output
        (listener,) = (each for each in site.process.net_connections() if each.status == "LISTEN")
        with Browser(f"http://127.0.0.1:{listener.laddr.port}") as host:
            host.headers.update({"Host": "192.0.2.7:8080", "Origin": public})
            host.sign_up()
            lobby = host.press(host.open("/host/"), rounds=3, reading=0, seconds="").text
    assert f"{public}/join/" in lobby
    assert "Phones cannot reach" not in lobby


def test_workers_and_no_tasks_decide_which_processes_run(shared_data):
    with shared_data("--workers=3", "--no-tasks") as site:
        serving = [child for child in site.processes()[1:] if child.net_connections("tcp")]
        assert len(serving) == 3
        assert not any(child.children() for child in site.processes()[1:])


@pytest.mark.parametrize(
    ("send", "number", "exit_code"),
    [
        pytest.param(os.killpg, signal.SIGINT, 0, id="Ctrl-C"),
        pytest.param(os.kill, signal.SIGTERM, 0, id="SIGTERM"),
        pytest.param(os.killpg, signal.SIGTERM, 0, id="SIGTERM to every process"),
        pytest.param(os.kill, signal.SIGKILL, -signal.SIGKILL, id="kill -9"),
    ],
)
def test_no_process_is_left_behind(shared_data, send, number, exit_code):
    with shared_data("--workers=2") as site:
        cluster_of(site)
        processes = site.processes()
        send(site.process.pid, number)
        assert site.process.wait(60) == exit_code
        wait_for(lambda: not alive(processes), "every process to end")
        assert "Traceback" not in site.output


def test_a_killed_web_worker_and_cluster_are_replaced_and_leave_nothing_behind():
    with serve(prepared=True) as site, browser(site) as client:
        cluster_of(site)
        before = site.processes()[1:]
        for child in site.process.children():
            child.kill()
        wait_for(lambda: not alive(before), "the old processes to end")
        play_a_game(client)
        wait_for(lambda: AVERAGE in client.get("/").text, "the new cluster")
        assert "The web worker died" in site.output
        assert "The task cluster died" in site.output


def test_it_works_where_processes_are_spawned_rather_than_forked():
    program = patched(
        "from trivia.management.serving import supervisor; supervisor.START_METHOD = 'spawn'"
    )
    with serve(program=program, prepared=True) as site, browser(site) as client:
        play_a_game(client)
        wait_for(lambda: AVERAGE in client.get("/").text, "the average")
        processes = site.processes()
        site.process.terminate()
        assert site.process.wait(60) == 0
        wait_for(lambda: not alive(processes), "every process to end")


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = manage(tmp_path, "serve", f"--port={port}")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert f"Port {port} is in use" in line


@pytest.mark.parametrize("option", ["--port=65536", "--published-port=0", "--workers=0", "--host="])
def test_a_bad_option_gets_one_line(tmp_path, option):
    result = manage(tmp_path, "serve", option)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert option.partition("=")[0] in line


def test_migrate_runserver_and_qcluster_work_without_serve(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    with own_stores() as stores:
        for command in "migrate", "seed_questions":
            assert manage(tmp_path, command, **stores).returncode == 0
        runserver = [*MANAGE, "runserver", "--noreload", address]
        with (
            launch(runserver, tmp_path, PYTHONUNBUFFERED="1", **stores) as site,
            launch([*MANAGE, "qcluster"], tmp_path, **stores),
        ):
            site.url = f"http://{address}"
            wait_for(lambda: site.url in site.output, "runserver")
            with browser(site) as client:
                assert client.get(stylesheet(client)).status_code == 200
                play_a_game(client)
                wait_for(lambda: AVERAGE in client.get("/").text, "the average")
