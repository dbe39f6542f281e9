/* End tags out of place. Where the parser would ignore one that a browser obeys, it is mended. */
#include "builder.h"

enum { DIV_RANK = 1 };

/* A walk from the innermost open element outwards. */
struct search {
    const struct tag *tag;
    const struct tag_rule *rule;
    uint32_t floor; /* No element up to this one is looked at. */
    uint32_t stop, steps;
};

/* The element that the parser ends, or 0. */
static uint32_t ended_by_parser(const struct builder *b, struct search *search)
{
    uint32_t index = b->open;
    for (; index > search->floor; index = node_at(b, index)->parent, search->steps++) {
        if (is_named(b, index, search->tag))
            return index;
        if (rule_of(b, index)->rank > search->rule->rank)
            break;
    }
    search->stop = index;
    return 0;
}

/* A browser lets a section's end tag pass any `div`, and a heading's end any heading. */
static uint32_t ended_by_browser(const struct builder *b, struct search *search)
{
    uint32_t flags = search->rule->flags, index = b->open;
    uint32_t scopes = TAG_SCOPE | (flags & TAG_ITEM ? TAG_LIST : 0);
    for (; index > search->floor; index = node_at(b, index)->parent, search->steps++) {
        const struct tag_rule *rule = rule_of(b, index);
        if (rule == search->rule || rule->flags & flags & TAG_HEADING)
            return index;
        if (rule->rank > DIV_RANK || rule->flags & scopes)
            break;
    }
    search->stop = index > search->stop ? index : search->stop;
    return 0;
}

/* Where a deep stack was last searched for a tag in vain, unless that is of no use here. */
static struct miss *last_miss(struct builder *b, const struct tag *tag)
{
    struct miss *miss = &b->misses[scramble(tag->key + tag->length) >> 58];
    uint32_t low = miss->low;
    bool still_holds = b->depth > DEEP && miss->length == tag->length &&
                       same_letters(miss->name, tag->name, tag->length) &&
                       !node_at(b, low)->is_closed;
    if (!still_holds)
        *miss = (struct miss){tag->name, (uint32_t)tag->length, DOCUMENT_NODE, DOCUMENT_NODE};
    return miss;
}

/* Whether the parser has already closed a section that a browser has still open. */
static bool was_closed_early(const struct builder *b, const struct tag_rule *rule)
{
    return (rule->flags & (TAG_SECTION | TAG_ITEM)) == TAG_SECTION && b->closed_early & rule->bit;
}

static bool ignore(struct builder *b, const struct tag *tag, const struct tag_rule *rule)
{
    /* A browser makes an empty paragraph of `</p>`. */
    bool ends_line = rule->flags & TAG_PARAGRAPH || was_closed_early(b, rule);
    b->closed_early &= ~rule->bit;
    if (ends_line && b->outline->body) {
        bool needs_break = is_within_line(b, tag);
        b->last_break = tag->end;
        if (needs_break)
            return add_break(b, tag);
    }
    return b->depth <= DEEP || respell(b, tag->start, tag->end, "</>");
}

bool end_outer_element(struct builder *b, const struct tag *tag)
{
    /* Names that differ here may be equal once they are cut short or their bytes are repaired. */
    b->outline->is_unclear |= tag->length == MAX_NAME || !is_ascii(tag->name, tag->length);
    const struct tag_rule *rule = &b->outline->dialect->rules[slot_of(b, tag)];
    if (rule->flags & STRUCTURAL)
        return end_structure(b, tag, rule->flags);
    if (tag->length == 2 && same_letters(tag->name, (const byte *)"br", 2))
        return add_break(b, tag);
    struct miss *miss = last_miss(b, tag);
    struct search search = {tag, rule, .floor = miss->high};
    uint32_t ended = ended_by_parser(b, &search);
    bool needs_mending = !ended && rule->flags & TAG_SECTION && !was_closed_early(b, rule);
    if (needs_mending)
        ended = ended_by_browser(b, &search);
    if (!ended) {
        miss->low = search.stop > miss->high ? search.stop : miss->low;
        miss->high = b->open;
        return waste_steps(b, search.steps) && ignore(b, tag, rule);
    }
    for (; b->open >= ended; close_element(b, tag->start))
        if (needs_mending && !spell_end_tag(b, tag->start, b->open))
            return false;
    return !needs_mending || respell(b, tag->start, tag->end, "");
}
