/* Resolving all matches of a gap's greatest length in one sweep.
 *
 * Ties go to the leftmost, so nothing as long remains to the left of a kept match, and the search
 * only ever moves right, in both texts.
 */
#include "aligner.h"

/* Where the gram at `a` first stands in what is left of b, or -1. */
static int32_t find_in_b(Aligner *aligner, int32_t a, Window gram, int32_t b_start)
{
    Index *index = &aligner->index;
    Slot *slot = index_slot(index, text_hash(&aligner->a, a, gram));
    for (int32_t entry = slot->first; entry; entry = index->next[entry]) {
        int32_t b = index_position(index, entry);
        if (b < b_start)
            slot->first = entry; /* what lies before this entry is never walked again */
        else if (common_prefix(aligner->a.chars + a, aligner->b.chars + b, gram.length) ==
                 gram.length)
            return b;
    }
    return -1;
}

void resolve_ties(Aligner *aligner, Gap gap)
{
    Window gram = text_window(gap.longest);
    index_fill(&aligner->index, &aligner->b, gap.b_start, gap.b_end, gram, 1);
    gap.longest--;
    for (int32_t a = gap.a_start; a + gram.length <= gap.a_end;) {
        lcs_match match = {a, find_in_b(aligner, a, gram, gap.b_start), gram.length};
        if (match.b < 0) {
            a++;
            continue;
        }
        aligner->kept[aligner->kept_count++] = match;
        aligner->gaps[aligner->gap_count++] = gap_before(gap, match);
        gap = gap_after(gap, match);
        a = gap.a_start;
    }
    aligner->gaps[aligner->gap_count++] = gap;
}
