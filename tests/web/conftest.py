import httpx
import pytest

from pegboard.client import Client


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, timeout=60) as client:
        yield client


@pytest.fixture
def client(server):
    with Client(server.url) as opened:
        yield opened


@pytest.fixture
def pair(client):
    """Ann, who deals, and Bo, with six cards each."""
    ann = client.create("cribbage", "Ann", options={"dealer": 0, "target": 61})
    return ann, client.join(ann.url, "Bo")
