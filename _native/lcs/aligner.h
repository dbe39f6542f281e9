/* The state of one alignment, and the steps that work on it.
 *
 * Finding one longest match and starting again on each side is quadratic when the splits are
 * lopsided. So each pass over a gap resolves a whole band of lengths:
 *
 *   collect.c  lists every match in the band, from a sparse sample of grams;
 *   choose.c   keeps them in the order that one-at-a-time searching would have;
 *   ties.c     resolves a single length that has too many matches to list;
 *   align.c    picks the bands, from long to short.
 */
#ifndef LCS_ALIGNER_H
#define LCS_ALIGNER_H

#include "api.h"
#include "heap.h"
#include "index.h"
#include "text.h"

/* What lies between two kept matches: a stretch of each text, ends excluded. */
typedef struct {
    int32_t a_start, a_end, b_start, b_end;
    int32_t longest; /* no match in here is longer */
    int32_t crowded; /* grams of this length are thought to repeat too often to list, or 0 */
} Gap;

/* Grams taken every `step` characters of a and every `step + 1` of b line up once in every
 * `step * (step + 1)` characters of a match. With a `step` of 0 every gram is taken. */
typedef struct {
    int32_t gram, step;
} Sampling;

typedef struct {
    Text a, b;
    Index index;
    Heap candidates;
    int32_t *owners; /* scratch space of choose.c */
    Gap *gaps;       /* a stack of the gaps that are still to be searched */
    int32_t gap_count;
    lcs_match *kept;
    int32_t kept_count;
} Aligner;

static inline int32_t sampling_period(Sampling sampling)
{
    return larger(1, sampling.step * (sampling.step + 1));
}

/* The sampling finds every match of at least this length. */
static inline int32_t guaranteed_length(Sampling sampling)
{
    return sampling.gram + sampling_period(sampling) - 1;
}

static inline int32_t gap_size(Gap gap)
{
    return gap.a_end - gap.a_start + gap.b_end - gap.b_start;
}

static inline Gap gap_before(Gap gap, lcs_match match)
{
    gap.a_end = match.a;
    gap.b_end = match.b;
    return gap;
}

static inline Gap gap_after(Gap gap, lcs_match match)
{
    gap.a_start = match.a + match.length;
    gap.b_start = match.b + match.length;
    return gap;
}

/* The most candidates that collect_candidates lists for a gap of this size. */
int32_t candidate_limit(int32_t size);

/* List the gap's matches of the guaranteed length or more. False if there are too many. */
bool collect_candidates(Aligner *aligner, Gap gap, Sampling sampling);

/* Keep the best candidates down to `shortest`, and push the gaps between them. */
void choose_candidates(Aligner *aligner, Gap gap, int32_t shortest);

/* Keep matches of exactly `gap.longest` from left to right, and push the gaps between them. */
void resolve_ties(Aligner *aligner, Gap gap);

#endif
