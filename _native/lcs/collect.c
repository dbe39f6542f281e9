/* Listing the long matches of a gap. It gives up if that takes more than linear time. */
#include "aligner.h"

/* Comparing this many characters costs about as much as looking at one pair of grams. */
enum { CHARS_PER_STEP = 32 };

int32_t candidate_limit(int32_t size)
{
    return 16 + size / 16;
}

static int32_t complexity_limit(int32_t size)
{
    return 32 + size / 4;
}

/* The whole match around a pair of grams. A match is reported by its first pair alone: later
 * ones, a period or more from its start, return only what they compared, with a negative `a`. */
static lcs_match extend(const Aligner *aligner, Gap gap, int32_t a, int32_t b, int32_t period)
{
    const uint32_t *in_a = aligner->a.chars + a, *in_b = aligner->b.chars + b;
    int32_t room = smaller(a - gap.a_start, b - gap.b_start);
    int32_t before = common_suffix(in_a, in_b, smaller(room, period));
    if (before == period)
        return (lcs_match){-1, -1, before};
    int32_t after = common_prefix(in_a, in_b, smaller(gap.a_end - a, gap.b_end - b));
    return (lcs_match){a - before, b - before, before + after};
}

bool collect_candidates(Aligner *aligner, Gap gap, Sampling sampling)
{
    Index *index = &aligner->index;
    Window gram = text_window(sampling.gram);
    int32_t period = sampling_period(sampling), reach = guaranteed_length(sampling);
    int32_t cost = complexity_limit(gap_size(gap)), room = candidate_limit(gap_size(gap));

    aligner->candidates.count = 0;
    index_fill(index, &aligner->b, gap.b_start, gap.b_end, gram, sampling.step + 1);
    uint64_t hashes[HASH_BATCH];
    int32_t step = larger(1, sampling.step);
    int32_t grams = (gap.a_end - gap.a_start - gram.length) / step + 1;
    for (int32_t i = 0, a = gap.a_start; i < grams; i++, a += step) {
        if (i % HASH_BATCH == 0)
            index_hash_ahead(index, &aligner->a, a, step, smaller(grams - i, HASH_BATCH), gram,
                             hashes);
        int32_t entry = index_slot(index, hashes[i % HASH_BATCH])->first;
        for (; entry; entry = index->next[entry]) {
            lcs_match match = extend(aligner, gap, a, index_position(index, entry), period);
            cost -= 1 + match.length / CHARS_PER_STEP;
            if (cost < 0 || aligner->candidates.count == room)
                return false;
            if (match.a >= 0 && match.length >= reach)
                heap_push(&aligner->candidates, match);
        }
    }
    return true;
}
