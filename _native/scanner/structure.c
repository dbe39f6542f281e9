/* The html, head and body elements, which the parser implies, and ignores out of place. */
#include "builder.h"
#include "tokens.h"

static bool imply(struct builder *b, const char *name, const byte *at, struct span late)
{
    const byte *attributes = late.start ? late.start + 1 + strlen(name) : NULL;
    if (attributes && read_attributes(b->outline, &attributes, late.end) == TAG_OUT_OF_MEMORY)
        return fail(b, OUT_OF_MEMORY);
    struct tag tag = made_up_tag(name, at, at);
    return add_element(b, &tag, slot_of(b, &tag), false) &&
           (!attributes || spell_copy(b, at, late));
}

bool imply_parents(struct builder *b, unsigned flags, const byte *at)
{
    struct outline *outline = b->outline;
    if (flags & TAG_HTML)
        return true;
    if (b->depth == 0 && !imply(b, "html", at, outline->late_html))
        return false;
    outline->is_unclear |= (flags & TAG_FRAME) != 0;
    if (b->open == outline->head && !(flags & (TAG_FITS_HEAD | TAG_FRAME | STRUCTURAL)))
        close_element(b, at);
    if (flags & STRUCTURAL || b->depth > 1 || (flags & TAG_IMPLIES_HEAD && outline->head))
        return true;
    if (flags & TAG_IMPLIES_HEAD) {
        outline->head = (uint32_t)outline->nodes.count;
        return imply(b, "head", at, (struct span){NULL, NULL});
    }
    /* It is spelt out, since the parser leaves in the head any tag that it does not know. */
    outline->body = (uint32_t)outline->nodes.count;
    return imply(b, "body", at, outline->late_body) &&
           (outline->late_body.start || outline->is_unclear || respell(b, at, at, "<body>"));
}

/* A browser gives an implied html or body element the attributes of its tag, however late. */
static bool take_late_tag(struct builder *b, const struct tag *tag, unsigned flags)
{
    struct outline *outline = b->outline;
    struct span *late = flags & TAG_HTML ? &outline->late_html : &outline->late_body;
    if (late->start == tag->start)
        return respell(b, tag->start, tag->end, flags & TAG_HTML ? "<html>" : "<body>");
    bool has_attributes = (size_t)(tag->end - tag->name) > tag->length + 1;
    uint32_t element = flags & TAG_HTML ? ROOT_NODE : outline->body;
    if (!has_attributes || start_tag_of(outline, element).start)
        return true;
    *late = (struct span){tag->start, tag->end};
    b->starts_again = true;
    return false;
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
    if (!weigh_attributes(b, tag.name + tag.length, tag.end))
        return NULL;
    outline->is_unclear |= ending != TAG_OPEN || b->after_body;
    if (is_ignored) {
        b->ignored_tags += !b->after_body;
        if (!(flags & TAG_HEAD) && !outline->is_unclear && !take_late_tag(b, &tag, flags))
            return NULL;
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
    b->outline->is_unclear |= *at == '&'; /* A reference may stand for a space. */
    return imply_parents(b, 0, at);
}
