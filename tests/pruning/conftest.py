import pytest

from structominer.pruning.libxml2 import PARSER_IS_TESTED


@pytest.fixture(autouse=True, scope="module")
def parser_is_tested():
    if not PARSER_IS_TESTED:
        pytest.skip("pruning is off with this version of libxml2")
