"""Install Pegboard as a user would, outside the checkout, and play on it: install.py wheel|git"""

import json
import re
import socket
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[1]
DIRECT = build_opener(ProxyHandler({}))


def install(source, folder):
    venv.create(folder / "venv", with_pip=True, symlinks=True)
    pip = [folder / "venv/bin/pip", "--quiet", "--disable-pip-version-check"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", ROOT], cwd=folder, check=True)
        [package] = folder.glob("pegboard-*.whl")
    else:
        package = f"git+{ROOT.as_uri()}"
    constraints = ["--constraint", ROOT / "constraints.txt"]
    subprocess.run([*pip, "install", "--no-compile", *constraints, package], check=True)
    return folder / "venv/bin/pegboard"


def fetch(url, body=None, **headers):
    headers["Content-Type"] = "application/json"
    request = Request(url, body and json.dumps(body).encode(), headers)
    with DIRECT.open(request, timeout=60) as answer:
        return answer.read()


def wait_for(site):
    for _ in range(600):
        try:
            return fetch(f"{site}/health")
        except (URLError, ConnectionError):
            time.sleep(0.2)
    sys.exit("The installed site did not start.")


def play(site, game, options):
    """Play a whole game against a bot that thinks, and give its record."""
    wanted = {"game": game, "name": "Ann", "seats": ["me", "bot:club"], "options": options}
    seat = json.loads(fetch(f"{site}/api/tables", wanted))
    table, token = f"{site}/api/tables/{seat['id']}", {"Authorization": f"Bearer {seat['token']}"}
    for file in set(re.findall(r'"(/static/[^"#]+)', fetch(seat["url"]).decode())):
        fetch(site + file)
    deadline = time.monotonic() + 300
    while (seen := json.loads(fetch(table, **token)))["status"] != "over":
        if time.monotonic() > deadline:
            sys.exit(f"The game of {game} did not end.")
        if legal := seen["legal"]:
            move = {"id": str(seen["decision"]), "decision": seen["decision"], "action": legal[0]}
            fetch(f"{table}/moves", move, **token)
        else:
            time.sleep(0.05)
    return fetch(f"{table}/record")


def try_out(pegboard, folder):
    def run(*arguments, given=None):
        command = [pegboard, *arguments]
        return subprocess.check_output(command, input=given, cwd=folder)

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = f"http://127.0.0.1:{port}"
    server = subprocess.Popen([pegboard, "serve", f"--port={port}", "--db=site.db"], cwd=folder)
    try:
        wait_for(site)
        assert b'lang="ko"' in fetch(site, **{"Accept-Language": "ko"})
        for game, options in ("cribbage", {"target": 61}), ("top3", {"attempts": 2}):
            replayed = json.loads(run("replay", "--json", "-", given=play(site, game, options)))
            assert replayed["over"]
            print(game, "ended", replayed["scores"])
    finally:
        server.terminate()
        server.wait()
    run("top3", "sheet", "--lang=ko", "-o", "sheet.pdf")
    assert (folder / "sheet.pdf").read_bytes().startswith(b"%PDF")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="pegboard-install-") as outside:
        try_out(install(sys.argv[1], Path(outside)), Path(outside))
