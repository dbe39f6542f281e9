import pytest

from structominer.learning import learn, to_source


def _run_source(cls):
    namespace = {}
    exec(to_source(cls), namespace)
    return namespace[cls.__name__]


@pytest.fixture(scope="session")
def reprinted():
    """Makes the class that a class's printed source defines."""
    return _run_source


@pytest.fixture(scope="session")
def transfer():
    """Learns one field from (page, value) pairs, and gives its value on one more page."""

    def run(*examples, to, name="value", **options):
        cls = learn([(page, {name: value}) for page, value in examples], **options)
        document = cls(to, strict=False)
        assert _run_source(cls)(to, strict=False) == document
        return document[name]

    return run
