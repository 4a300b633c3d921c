import pytest

from tests.support.tables import open_venue


@pytest.fixture
async def venue(database, anyio_backend):
    async with open_venue(database) as opened:
        yield opened
