/* Searches each gap in passes, and chooses the band of match lengths for each pass. */
#include "aligner.h"

#include <stdlib.h>

static bool aligner_init(Aligner *aligner, const uint32_t *a, int32_t a_length, const uint32_t *b,
                         int32_t b_length, int32_t shortest)
{
    /* Each kept match adds one gap, and uses up `shortest` characters or more. */
    size_t most_gaps = (size_t)(smaller(a_length, b_length) / shortest) + 1;
    aligner->gaps = calloc(most_gaps, sizeof(Gap));
    aligner->owners = calloc((size_t)(a_length / shortest) + 1, sizeof(int32_t));
    aligner->candidates.items =
        calloc((size_t)candidate_limit(a_length + b_length), sizeof(lcs_match));
    return aligner->gaps && aligner->owners && aligner->candidates.items &&
           text_init(&aligner->a, a, a_length) && text_init(&aligner->b, b, b_length) &&
           index_init(&aligner->index, b_length);
}

static void aligner_free(Aligner *aligner)
{
    free(aligner->gaps);
    free(aligner->owners);
    free(aligner->candidates.items);
    text_free(&aligner->a);
    text_free(&aligner->b);
    index_free(&aligner->index);
}

/* The sparsest sampling that finds every match of `reach`, with grams of `gram` or more. */
static Sampling sampling_for(int32_t gram, int32_t reach)
{
    Sampling sampling = {0, 0};
    while ((sampling.step + 1) * (sampling.step + 2) <= reach - gram + 1)
        sampling.step++;
    sampling.gram = reach - sampling_period(sampling) + 1;
    return sampling;
}

/* Take a wide band while matches are rare. If a length had too many, bisect above it. */
static Sampling next_sampling(Gap gap, int32_t shortest)
{
    if (gap.crowded) {
        int32_t range = gap.longest - gap.crowded;
        int32_t reach = larger(shortest, gap.crowded + 1 + range / 2);
        return sampling_for(gap.crowded + 1 + range / 3, reach);
    }
    int32_t reach = larger(shortest, gap.longest / 4);
    return sampling_for(reach - reach / 3, reach);
}

/* The gram length at which a part of a gap is expected to have too many matches. A small part
 * starts afresh. A large one gets a slightly wider band, as the matches just kept are gone. */
static int32_t expected_crowding(Gap part, Gap whole)
{
    if (!whole.crowded || gap_size(part) < gap_size(whole) / 4)
        return 0;
    if (gap_size(part) == gap_size(whole))
        return part.longest < part.crowded ? 0 : part.crowded;
    int32_t range = larger(0, whole.longest - whole.crowded);
    return larger(0, part.longest - range - range / 4 - 1);
}

/* One pass: push the gaps that remain of this one, each with a narrower range of lengths. */
static void search_gap(Aligner *aligner, Gap gap, int32_t shortest)
{
    int32_t first_part = aligner->gap_count;
    if (gap.longest <= larger(gap.crowded, shortest)) {
        resolve_ties(aligner, gap);
    } else {
        Sampling sampling = next_sampling(gap, shortest);
        if (collect_candidates(aligner, gap, sampling)) {
            choose_candidates(aligner, gap, guaranteed_length(sampling));
        } else {
            gap.crowded = sampling.gram;
            aligner->gaps[aligner->gap_count++] = gap;
        }
    }
    for (int32_t part = first_part; part < aligner->gap_count; part++)
        aligner->gaps[part].crowded = expected_crowding(aligner->gaps[part], gap);
}

static int by_position(const void *x, const void *y)
{
    return ((const lcs_match *)x)->a - ((const lcs_match *)y)->a;
}

int32_t lcs_align(const uint32_t *a, int32_t a_length, const uint32_t *b, int32_t b_length,
                  int32_t shortest, lcs_match *kept)
{
    Aligner aligner = {.kept = kept};
    if (!aligner_init(&aligner, a, a_length, b, b_length, shortest)) {
        aligner_free(&aligner);
        return -1;
    }
    aligner.gaps[aligner.gap_count++] =
        (Gap){.a_end = a_length, .b_end = b_length, .longest = INT32_MAX};
    while (aligner.gap_count) {
        Gap gap = aligner.gaps[--aligner.gap_count];
        int32_t room = smaller(gap.a_end - gap.a_start, gap.b_end - gap.b_start);
        gap.longest = smaller(gap.longest, room);
        if (gap.longest >= shortest)
            search_gap(&aligner, gap, shortest);
    }
    aligner_free(&aligner);
    qsort(kept, (size_t)aligner.kept_count, sizeof *kept, by_position);
    return aligner.kept_count;
}
