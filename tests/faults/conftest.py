import pytest


@pytest.fixture
def report(request):
    """Says what a fault did. `scripts/faults` shows it."""

    def say(crowd, fault):
        print(
            f"\n{request.node.name}: {fault}. {crowd.games:,} games were played to their end and"
            f" checked; {crowd.moves:,} moves acknowledged, {crowd.cut_short:,} cut off unanswered,"
            f" {crowd.refusals.total():,} refused for the moment; none lost, none applied twice."
        )

    return say
