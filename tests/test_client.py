import pytest

from pegboard.client import Client


@pytest.mark.parametrize("pasted", ["{id}", " {url}\n", "{url}/", "{url}?from=a/chat", "{url}#top"])
def test_a_link_is_joined_however_it_was_passed_on(server, pasted):
    with Client(server.url) as site:
        ann = site.create("top3", "Ann")
        assert site.join(pasted.format(id=ann.table, url=ann.url), "Bo").table == ann.table
