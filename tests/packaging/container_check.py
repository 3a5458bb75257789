"""Builds the container image with buildah, plays a game on it, and finds the game after a restart.

It needs root, buildah and debootstrap, but no container engine. It downloads packages, so pytest
does not collect it.
"""

import argparse
import json
import os
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager, nullcontext
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from tests.operations.visiting import PASSWORD, Browser
from tests.support.serving import PATIENCE_SECONDS, ROOT, alive, launch, play_a_game

IMAGE = "localhost/triviasite"
DEBIAN = "bookworm"
DOCKER_STOP_SECONDS = 10


def say(text):
    sys.stdout.write(f"{text}\n")
    sys.stdout.flush()


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def debian_mirror():
    targets = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian"]
    mirrors = output(*targets, "Label: Debian").split()
    return mirrors[0] if mirrors else sys.exit("apt knows no Debian mirror. Give --mirror.")


def pip_mounts(folder):
    """Options that let the build's pip use this machine's index and certificates."""
    listed = output(sys.executable, "-m", "pip", "config", "list").splitlines()
    config = {key: value.strip("'") for key, value in (line.split("=", 1) for line in listed)}
    index, certificates = (
        config.get(f":env:.{key}") or config.get(f"global.{key}") for key in ("index-url", "cert")
    )
    file = folder / "pip.conf"
    file.write_text("[global]\ncert = /run/pip.pem\n" + (f"index-url = {index}\n" if index else ""))
    certificates = certificates or ssl.get_default_verify_paths().cafile
    return [f"--volume={file}:/etc/pip.conf:ro", f"--volume={certificates}:/run/pip.pem:ro"]


class Image:
    """The image, in a store of its own inside `folder`."""

    def __init__(self, folder):
        self.folder = folder
        store = [f"--root={folder}/store", f"--runroot={folder}/run", "--storage-driver=vfs"]
        self.buildah = ["buildah", *store]

    def bootstrap(self, mirror):
        """Make a base like Debian's own image, unless an earlier run left one."""
        name, tree = f"localhost/debootstrap:{DEBIAN}", self.folder / "debian"
        if name not in output(*self.buildah, "images", "--format={{.Name}}:{{.Tag}}").split():
            say("Making a base with debootstrap.")
            output("debootstrap", "--variant=minbase", DEBIAN, tree, mirror or debian_mirror())
            for package in tree.glob("var/cache/apt/archives/*.deb"):
                package.unlink()
            with self.container("scratch") as container:
                output(*self.buildah, "add", "--quiet", container, tree, "/")
                output(*self.buildah, "commit", "--quiet", container, name)
            shutil.rmtree(tree)
        return name

    def build(self, base):
        # The default format would drop the health check.
        options = ["--format=docker", "--isolation=chroot", f"--build-arg=BASE={base}"]
        build = [*self.buildah, "build", *options, *pip_mounts(self.folder), f"--tag={IMAGE}", ROOT]
        subprocess.run(build, check=True)
        output(*self.buildah, "rmi", "--prune")

    def config(self):
        found = json.loads(output(*self.buildah, "inspect", "--type=image", IMAGE))
        return found["Docker"]["config"]

    @contextmanager
    def container(self, image=IMAGE):
        name = output(*self.buildah, "from", "--pull-never", image)
        try:
            yield name
        finally:
            output(*self.buildah, "rm", name)

    def fill_volume(self, volume):
        """Do as an engine does with a new named volume: copy the image's folder and its owner."""
        with self.container() as name:
            output("cp", "--archive", f"{output(*self.buildah, 'mount', name)}/data", volume)


class Container:
    def __init__(self, image, name, volume, **variables):
        self.config = image.config()
        self.volume = volume
        # buildah would otherwise mount a volume of its own over this one.
        output(*image.buildah, "config", "--volume=/data-", name)
        options = [f"--volume={volume}:/data", *(f"--env={k}={v}" for k, v in variables.items())]
        self.prefix = [*image.buildah, "run", "--isolation=chroot", *options, name, "--"]

    def run(self, *command):
        return subprocess.run(
            [*self.prefix, *command],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            check=False,
        )

    def must_run(self, *command):
        done = self.run(*command)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def is_healthy(self, port):
        kind, *command, address = self.config["Healthcheck"]["Test"]
        assert (kind, address) == ("CMD", "127.0.0.1:8000")
        return self.run(*command, f"127.0.0.1:{port}").returncode == 0

    @contextmanager
    def serving(self, port):
        """Run the image's own command, and then stop it as `docker stop` does."""
        # The container shares this machine's network, so later options move it to loopback.
        moved = ["--host=127.0.0.1", f"--port={port}", f"--published-port={port}"]
        command = [*self.config["Entrypoint"], *self.config["Cmd"], *moved]
        with launch([*self.prefix, *command], self.volume) as site:
            site.wait_until_ready()
            (first,) = (each for each in site.processes() if each.cmdline()[1:] == command[1:])
            processes = [first, *first.children(recursive=True)]
            assert all(0 not in each.uids() for each in processes), "A process runs as root."
            yield site
            first.terminate()
            assert site.process.wait(DOCKER_STOP_SECONDS) == 0
            assert not alive(processes)
            assert "Traceback" not in site.output


@contextmanager
def failing_server():
    """The port of a server that answers every request with an error."""
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def check_the_image(container):
    assert list(container.config["Volumes"]) == ["/data"]
    assert container.must_run("id", "-u").strip() == "10001"
    container.must_run("python3", "-c", "import authlib, psycopg, redis")
    private = ["-name", ".git", "-o", "-name", ".env", "-o", "-name", "secret_key"]
    assert not container.must_run("find", "/opt", "/data", *private)
    with failing_server() as port:
        assert not container.is_healthy(port)
    say("The image has one volume and its extras, is not root, and its health check can fail.")


def check(image, volume, **variables):
    image.fill_volume(volume)
    port = free_port()
    with Browser(f"http://127.0.0.1:{port}") as browser:
        with image.container() as name:
            container = Container(image, name, volume, **variables)
            check_the_image(container)
            with container.serving(port) as site:
                assert container.is_healthy(port)
                fields = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
                browser.press(browser.open(site.admin_link), **fields)
                game = play_a_game(browser).url
                container.must_run("triviasite", "backup", "site.zip")
        say("The printed link made an admin, who played a game. SIGTERM stopped the site.")

        with image.container() as name:
            container = Container(image, name, volume, **variables)
            with container.serving(port) as site:
                assert not site.admin_link
                assert "Game over" in browser.open(game).text
                later = play_a_game(browser).url
                container.must_run("triviasite", "restore", "--force", "site.zip")
                browser.press(browser.open("/accounts/login/"), username="Ada", password=PASSWORD)
                assert "Game over" in browser.open(game).text
                assert browser.get(later).status_code == 404
        say("A new container on the same volume had the game, and restored the backup.")


def main():
    parser = argparse.ArgumentParser(prog="scripts/check-container", description=__doc__)
    parser.add_argument("--mirror", help="The Debian mirror for debootstrap (default: apt's).")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="Keep the base for the next run.")
    options = parser.parse_args()
    for program in ["buildah", "debootstrap"]:
        if not shutil.which(program):
            sys.exit(f"This needs {program}, which is not on the PATH.")
    if os.geteuid() != 0:
        sys.exit("This needs root, to own the image's files and run as its user.")
    with nullcontext(options.keep) if options.keep else tempfile.TemporaryDirectory() as folder:
        Path(folder).mkdir(mode=0o700, parents=True, exist_ok=True)
        image = Image(Path(folder).resolve())
        image.build(image.bootstrap(options.mirror))
        with tempfile.TemporaryDirectory() as volumes:
            check(image, Path(volumes) / "data")


if __name__ == "__main__":
    main()
