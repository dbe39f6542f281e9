/* The html, head and body elements, which the parser implies, and ignores out of place. */
#include "builder.h"
#include "tokens.h"

static bool imply(struct builder *b, const char *name, const byte *at)
{
    const byte *letters = (const byte *)name;
    struct tag tag = {at, letters, at, 4, tag_key(letters, 4, letters + 4)};
    return add_element(b, &tag, rule_slot(b->outline->dialect, tag.key, letters, 4), false);
}

bool imply_parents(struct builder *b, unsigned flags, const byte *at)
{
    struct outline *outline = b->outline;
    if (flags & TAG_HTML)
        return true;
    if (b->depth == 0 && !imply(b, "html", at))
        return false;
    if (flags & TAG_FRAME || (flags & TAG_LEAVES_HEAD && b->open == outline->head))
        return fail(b, UNCLEAR_MARKUP);
    if (flags & STRUCTURAL || b->depth > 1)
        return true;
    if (flags & TAG_IMPLIES_HEAD && outline->head)
        return true;
    *(flags & TAG_IMPLIES_HEAD ? &outline->head : &outline->body) = (uint32_t)outline->nodes.count;
    return imply(b, flags & TAG_IMPLIES_HEAD ? "head" : "body", at);
}

const byte *start_structure(struct builder *b, struct tag tag, unsigned rule, bool closed_element)
{
    struct outline *outline = b->outline;
    unsigned flags = outline->dialect->rules[rule].flags;
    bool is_ignored = flags & TAG_HTML   ? b->depth > 0
                      : flags & TAG_HEAD ? b->depth != 1
                                         : outline->body != 0;
    enum tag_ending ending = read_attributes(is_ignored ? NULL : outline, &tag.end, outline->end);
    if (ending == TAG_OUT_OF_MEMORY)
        return stop(b, OUT_OF_MEMORY);
    if (ending != TAG_OPEN || b->after_body)
        return stop(b, UNCLEAR_MARKUP);
    if (is_ignored) {
        b->ignored_tags++;
        return add_stray(b, &tag, closed_element) ? tag.end : NULL;
    }
    if (!(flags & TAG_HTML)) {
        uint32_t *place = flags & TAG_HEAD ? &outline->head : &outline->body;
        if (*place || b->depth != 1)
            return stop(b, UNCLEAR_MARKUP);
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
        if (flags & TAG_HTML && b->depth)
            return fail(b, UNCLEAR_MARKUP);
        while (flags & TAG_HEAD && b->depth > 1)
            close_element(b, tag->start);
    } else if (flags & TAG_HTML || (flags & TAG_BODY && !b->after_body)) {
        while (b->open != outline->body)
            close_element(b, tag->start);
        if (!b->after_body)
            b->after_body = outline->nodes.count;
        return true;
    }
    return add_stray(b, tag, false);
}

bool start_body_at_text(struct builder *b, const byte *at, const byte *end)
{
    if (at == end || (b->depth > 1 && b->open != b->outline->head))
        return true;
    if (*at == '&')
        return fail(b, UNCLEAR_MARKUP); /* A reference may stand for a space. */
    if (b->depth > 1)
        close_element(b, at);
    return imply_parents(b, 0, at);
}
