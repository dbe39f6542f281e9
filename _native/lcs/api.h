/* The template learner: what two texts have in common, longest piece first.
 *
 * This header is also the cffi declaration. Nothing here keeps state between calls.
 */
#ifndef LCS_API_H
#define LCS_API_H

#include <stdint.h>

/* `length` code points that stand at `a` in the first text and at `b` in the second. */
typedef struct {
    int32_t a, b, length;
} lcs_match;

/* Take the longest common substring (on a tie the leftmost in `a`, then in `b`), keep it if it
 * has at least `shortest` code points, and repeat on both sides of it.
 *
 * Lengths are below 2^28 and `shortest` is at least 1. `kept` has room for
 * min(a_length, b_length) / shortest matches, and receives them from left to right.
 * Returns their number, or -1 if memory ran out.
 */
int32_t lcs_align(const uint32_t *a, int32_t a_length, const uint32_t *b, int32_t b_length,
                  int32_t shortest, lcs_match *kept);

#endif
