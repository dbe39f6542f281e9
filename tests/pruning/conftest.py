import pytest

from structominer.pruning import plan
from structominer.pruning.dialect import PARSER_IS_TESTED


@pytest.fixture(autouse=True, scope="module")
def prune_small_pages():
    if not PARSER_IS_TESTED:
        pytest.skip("pruning is off with this version of libxml2")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plan, "SMALLEST_PAGE", 0)
        yield
