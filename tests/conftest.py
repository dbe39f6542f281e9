from hypothesis import settings

from structominer.pruning import plan

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# So that the small pages of tests are pruned, too.
plan.BYTES_BEFORE_PLANNING = 0
