/* SVG and MathML, in which `/>` closes an element and HTML's rules are suspended. */
#include "builder.h"

uint64_t foreign_context(const struct builder *b, const struct tag_rule *rule)
{
    uint64_t outer = context(b);
    bool is_math = outer & HOLDS_FOREIGN ? outer & IS_MATH : rule->kind == KIND_MATH;
    uint64_t inside = (outer & ~(uint64_t)OWN_BITS) | IS_FOREIGN | (is_math ? IS_MATH : 0);
    if (rule->flags & (is_math ? TAG_MATH_INTEGRATION : TAG_SVG_INTEGRATION))
        return (inside & ~CLEARED_BY_SCOPE) | IS_SCOPE | IS_SPECIAL;
    return inside | HOLDS_FOREIGN;
}

static void leave_foreign(struct builder *b, const byte *at)
{
    while (context(b) & HOLDS_FOREIGN)
        pop(b, at);
}

/* Here it holds markup, but libxml2 reads it as raw text. That is the same if it has no tags. */
static bool reads_as_raw_text(const struct builder *b, const struct tag *tag)
{
    const byte *at = tag->end;
    if (read_attributes(NULL, &at, b->end) != TAG_OPEN)
        return true;
    const byte *end = find_raw_text_end(at, b->end, tag->rule), *markup = find_byte(at, end, '<');
    bool is_code = tag->rule->flags & TAG_FITS_TABLE;
    if (is_code && starts_with(markup, end, "<![CDATA["))
        markup = find_byte(markup + 1, end, '<');
    return markup == end && tag->rule->flags & TAG_FITS_HEAD;
}

bool start_in_foreign(struct builder *b, const struct tag *tag)
{
    uint32_t flags = tag->rule->flags;
    if (flags & TAG_LEAVES_FOREIGN) {
        leave_foreign(b, tag->start);
        return false;
    }
    if (flags & TAG_RAW_TEXT ? !reads_as_raw_text(b, tag)
                             : flags & (TAG_SPECIAL | TAG_DROPPED) || tag->rule->kind == KIND_FONT)
        mark_irregular(b);
    if (flags & TAG_RARE && context(b) & IS_MATH)
        mark_irregular(b);
    return true;
}

bool end_in_foreign(struct builder *b, const struct tag *tag)
{
    if (tag->rule->kind == KIND_P || tag->rule->kind == KIND_BR) {
        leave_foreign(b, tag->start);
        return false;
    }
    size_t level = top_level(b);
    for (; b->stack.items[level].context & IS_FOREIGN; level--) {
        if (is_named(b, b->stack.items[level].node, tag)) {
            pop_through(b, level, tag->start);
            return true;
        }
    }
    count_steps(b, top_level(b) - level);
    return false;
}
