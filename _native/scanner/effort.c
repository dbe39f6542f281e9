/* Refuses the pages on which the parser would spend quadratic time. */
#include "builder.h"
#include "tokens.h"

enum { FREE_STEPS = 1 << 25, STEPS_A_BYTE = 16, COMPARISONS_A_STEP = 64 };

static bool spend(struct builder *b, uint64_t steps)
{
    uint64_t size = (uint64_t)(b->outline->end - b->outline->page);
    b->wasted_steps += steps;
    return b->wasted_steps < FREE_STEPS + STEPS_A_BYTE * size || fail(b, TOO_TANGLED);
}

bool waste_steps(struct builder *b, uint32_t steps) { return b->depth <= DEEP || spend(b, steps); }

bool weigh_attributes(struct builder *b, const byte *at, const byte *tag_end)
{
    uint64_t count = 0;
    for (struct span name; (at = next_attribute(at, tag_end, b->outline->end, &name));)
        count++;
    return spend(b, count * count / COMPARISONS_A_STEP);
}
