/* Keeping candidates, best first.
 *
 * Each kept match splits a gap, and a later candidate counts only as far as it lies in one gap.
 * To find that gap, a marker stands at every `shortest`th character of a, and `owners` names the
 * gap that each is in. Any match of `shortest` or more covers a marker.
 */
#include "aligner.h"

typedef struct {
    int32_t origin, spacing;
} Markers;

static int32_t first_marker_from(Markers markers, int32_t a)
{
    return (a - markers.origin + markers.spacing - 1) / markers.spacing;
}

static void push_gap(Aligner *aligner, Markers markers, Gap gap)
{
    int32_t end = first_marker_from(markers, gap.a_end);
    for (int32_t marker = first_marker_from(markers, gap.a_start); marker < end; marker++)
        aligner->owners[marker] = aligner->gap_count;
    aligner->gaps[aligner->gap_count++] = gap;
}

/* The wider side inherits the markers, so none changes its owner more than log n times. */
static void keep(Aligner *aligner, Markers markers, Gap *gap, lcs_match match)
{
    Gap before = gap_before(*gap, match), after = gap_after(*gap, match);
    bool before_is_wider = before.a_end - before.a_start > after.a_end - after.a_start;
    *gap = before_is_wider ? before : after;
    push_gap(aligner, markers, before_is_wider ? after : before);
    aligner->kept[aligner->kept_count++] = match;
}

static lcs_match clip(lcs_match match, const Gap *gap)
{
    int32_t start = larger(0, larger(gap->a_start - match.a, gap->b_start - match.b));
    int32_t end = smaller(match.length, smaller(gap->a_end - match.a, gap->b_end - match.b));
    return (lcs_match){match.a + start, match.b + start, end - start};
}

/* No kept match is shorter than the candidate, so the candidate cannot reach into two gaps. */
static void consider(Aligner *aligner, Markers markers, lcs_match candidate)
{
    int32_t end = first_marker_from(markers, candidate.a + candidate.length);
    for (int32_t marker = first_marker_from(markers, candidate.a); marker < end; marker++) {
        Gap *gap = &aligner->gaps[aligner->owners[marker]];
        lcs_match rest = clip(candidate, gap);
        if (rest.length < markers.spacing)
            continue;
        if (rest.length == candidate.length)
            keep(aligner, markers, gap, candidate);
        else
            heap_push(&aligner->candidates, rest);
        return;
    }
}

void choose_candidates(Aligner *aligner, Gap gap, int32_t shortest)
{
    Markers markers = {gap.a_start, shortest};
    gap.longest = shortest - 1;
    push_gap(aligner, markers, gap);
    while (aligner->candidates.count)
        consider(aligner, markers, heap_pop(&aligner->candidates));
}
