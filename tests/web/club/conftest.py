import pytest

from tests.support.club import people_at


@pytest.fixture
def person(server):
    with people_at(server) as bring:
        yield bring


@pytest.fixture
def ann(person):
    return person("Ann")


@pytest.fixture
def bo(person):
    return person("Bo")
