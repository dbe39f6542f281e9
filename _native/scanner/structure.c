/* The html, head and body elements, which the parser implies, and ignores out of place. */
#include "builder.h"
#include "tokens.h"

bool imply(struct builder *b, const char *name, const byte *at, const byte *end)
{
    const byte *letters = (const byte *)name;
    size_t length = strlen(name);
    struct tag tag = {at, letters, end, length, tag_key(letters, length, letters + length)};
    unsigned slot = slot_of(b, &tag);
    const struct tag_rule *rule = &b->outline->dialect->rules[slot];
    close_for_start_tag(b, rule, at);
    bool needs_parents = !(rule->flags & STRUCTURAL) && !b->outline->body;
    return (!needs_parents || imply_parents(b, rule->flags, at)) &&
           add_element(b, &tag, slot, rule->flags & TAG_VOID);
}

bool imply_parents(struct builder *b, unsigned flags, const byte *at)
{
    struct outline *outline = b->outline;
    if (flags & TAG_HTML)
        return true;
    if (b->depth == 0 && !imply(b, "html", at, at))
        return false;
    if (flags & TAG_FRAME || (flags & TAG_LEAVES_HEAD && b->open == outline->head))
        outline->is_unclear = true;
    if (flags & STRUCTURAL || b->depth > 1)
        return true;
    if (flags & TAG_IMPLIES_HEAD && outline->head)
        return true;
    *(flags & TAG_IMPLIES_HEAD ? &outline->head : &outline->body) = (uint32_t)outline->nodes.count;
    return imply(b, flags & TAG_IMPLIES_HEAD ? "head" : "body", at, at);
}

const byte *start_structure(struct builder *b, struct tag tag, unsigned rule)
{
    struct outline *outline = b->outline;
    unsigned flags = outline->dialect->rules[rule].flags;
    bool is_ignored = flags & TAG_HTML   ? b->depth > 0
                      : flags & TAG_HEAD ? b->depth != 1
                                         : outline->body != 0;
    enum tag_ending ending = read_attributes(is_ignored ? NULL : outline, &tag.end, outline->end);
    if (ending == TAG_OUT_OF_MEMORY)
        return stop(b, OUT_OF_MEMORY);
    outline->is_unclear |= ending != TAG_OPEN || b->after_body;
    if (is_ignored) {
        b->ignored_tags += !b->after_body;
        return waste_steps(b, b->depth) ? tag.end : NULL;
    }
    if (!(flags & TAG_HTML)) {
        uint32_t *place = flags & TAG_HEAD ? &outline->head : &outline->body;
        outline->is_unclear |= *place || b->depth != 1;
        while (b->depth > 1)
            close_element(b, tag.start);
        *place = (uint32_t)outline->nodes.count;
    }
    return add_element(b, &tag, rule, false) ? tag.end : NULL;
}

bool end_structure(struct builder *b, const struct tag *tag, unsigned flags)
{
    struct outline *outline = b->outline;
    if (b->ignored_tags) {
        b->ignored_tags--;
    } else if (!outline->body) {
        outline->is_unclear |= flags & TAG_HTML && b->depth;
        while (flags & TAG_HEAD && b->depth > 1)
            close_element(b, tag->start);
    } else if (flags & TAG_HTML || (flags & TAG_BODY && !b->after_body)) {
        while (b->depth > 2)
            close_element(b, tag->start);
        if (!b->after_body) {
            b->after_body = outline->nodes.count;
            outline->body_end = tag->start;
        }
    }
    return waste_steps(b, b->depth);
}

bool start_body_at_text(struct builder *b, const byte *at, const byte *end)
{
    if (at == end || (b->depth > 1 && b->open != b->outline->head))
        return true;
    /* A reference may stand for a space. */
    b->outline->is_unclear |= *at == '&' || b->outline->dialect->wraps_bare_text;
    if (b->depth > 1)
        close_element(b, at);
    return imply_parents(b, 0, at);
}
