"""Install Pegboard as a user would, outside the checkout, and play on it.

install.py git       by pip from a git URL, with the versions in constraints.txt
install.py lowest    by uv from a wheel, with the lowest versions that pyproject.toml allows
"""

import json
import re
import subprocess
import sys
import tempfile
import time
import tomllib
import venv
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[1]
PIP, UV = (Path(sys.executable).with_name(name) for name in ("pip", "uv"))
DIRECT = build_opener(ProxyHandler({}))
SOCKET_CLIENT = """
import json, sys
from websockets.sync.client import connect
with connect(sys.argv[1], proxy=None) as socket:
    socket.send(json.dumps({"token": sys.argv[2]}))
    print(socket.recv(60))
"""


def lowest_versions():
    """Every requirement of the site, pinned to its lower bound. One without a bound fails."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    everything = [*project["dependencies"], *(each for extra in extras.values() for each in extra)]
    if unbounded := [each for each in everything if not re.search(r">=|^pegboard\[", each)]:
        sys.exit(f"These have no lower bound: {unbounded}")
    return [each.replace(">=", "==") for each in project["dependencies"] + extras["postgres"]]


def install(source, folder):
    venv.create(folder / "venv", symlinks=True)
    into = ["--quiet", "--python", folder / "venv/bin/python"]
    if source == "lowest":
        subprocess.run([UV, "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True)
        command = [UV, "pip", "install", *into, *folder.glob("pegboard-*.whl"), *lowest_versions()]
    else:
        command = [PIP, *into, "install", "--no-compile", f"git+{ROOT.as_uri()}"]
        command += ["--constraint", ROOT / "constraints.txt"]
    subprocess.run(command, check=True)
    return folder / "venv/bin/pegboard"


def fetch(url, body=None, **headers):
    headers["Content-Type"] = "application/json"
    request = Request(url, body and json.dumps(body).encode(), headers)
    with DIRECT.open(request, timeout=60) as answer:
        return answer.read()


def address_of(server):
    for line in server.stdout:
        if found := re.search(r"Pegboard is at (\S+)", line):
            return found[1]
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


def use_the_socket(python, site):
    seat = json.loads(fetch(f"{site}/api/tables", {"game": "top3"}))
    table = f"{site}/api/tables/{seat['id']}"
    assert b"<svg" in fetch(f"{table}/qr.svg")
    url = f"{table}/socket".replace("http", "ws", 1)
    heard = subprocess.check_output([python, "-c", SOCKET_CLIENT, url, seat["token"]])
    assert json.loads(heard)["seat"] == 0


def try_out(pegboard, folder):
    def run(*arguments, given=None):
        command = [pegboard, *arguments]
        return subprocess.check_output(command, input=given, cwd=folder)

    serve = [pegboard, "serve", "--port=0", "--db=site.db", "--metrics-token=secret"]
    server = subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, text=True)
    try:
        site = address_of(server)
        assert b'lang="ko"' in fetch(site, **{"Accept-Language": "ko"})
        for game, options in ("cribbage", {"target": 61}), ("top3", {"attempts": 2}):
            replayed = json.loads(run("replay", "--json", "-", given=play(site, game, options)))
            assert replayed["over"]
            print(game, "ended", replayed["scores"])
        use_the_socket(pegboard.with_name("python"), site)
        assert b"Ann" in fetch(
            f"{site}/api/account", {"name": "Ann", "password": "two for his heels"}
        )
        assert b"/api/tables" in fetch(f"{site}/api/openapi.json")
        assert b'route="/api/account"' in fetch(f"{site}/metrics", Authorization="Bearer secret")
        assert b"Ann" in run("host", "players", "--db=site.db")
        run("backup", "site.backup", "--db=site.db")
    finally:
        server.terminate()
        server.wait()
    run("restore", "site.backup", "--db=restored.db")
    saved_by_windows = "game: top3\r\nplayer: Zoë\r\n".encode("utf-16")
    assert json.loads(run("replay", "--json", "-", given=saved_by_windows))["scores"] == [0]
    for mistake in (["serve", "--prot=1"], ["host", "show", "--db=postgresql:///x?host=/nowhere"]):
        refused = subprocess.run([pegboard, *mistake], capture_output=True)
        assert (refused.returncode, len(refused.stderr.splitlines())) == (2, 1), refused.stderr
    run("top3", "sheet", "--lang=ko", "-o", "sheet.pdf")
    assert (folder / "sheet.pdf").read_bytes().startswith(b"%PDF")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="pegboard-install-") as outside:
        try_out(install(sys.argv[1], Path(outside)), Path(outside))
