/* Tells whether a scan may stop before the end of the page. */
#include "sets.h"
#include "tokens.h"

/* Such an attribute may get an empty value if the page turns out to be irregular. */
static bool shows_bare_attribute(const struct selection *s, uint32_t index)
{
    const struct outline *outline = s->outline;
    struct span tag = start_tag_of(outline, index), name;
    const byte *at = tag.start ? find_name_end(tag.start + 2, tag.end, '>') : NULL;
    while (at && (at = next_attribute(at, tag.end, outline->end, &name)))
        if (skip_spaces(name.end, at) == at &&
            (has(s->keep_attributes, index) || is_read(s, index, name)))
            return true;
    return false;
}

bool may_yet_change(const struct selection *s)
{
    const struct outline *outline = s->outline;
    bool awaits_late_tag = !start_tag_of(outline, ROOT_NODE).start ||
                           (outline->body && !start_tag_of(outline, outline->body).start);
    if (awaits_late_tag)
        return true;
    FOR_EACH (node, s->written, (uint32_t)outline->nodes.count) {
        const struct node *element = &outline->nodes.items[node];
        if (node >= outline->first_movable)
            return true;
        /* The conformant parser has other spaces in the head, and other escapes in an SVG style. */
        bool is_settled = element->is_closed && node != outline->head &&
                          !(element->is_foreign && flags_of(outline, node) & TAG_RAW_TEXT);
        if (!is_settled && (has(s->texts, node) || has(s->visible_text, node)))
            return true;
        if ((has(s->keep_attributes, node) || has(s->keep_read_attributes, node)) &&
            shows_bare_attribute(s, node))
            return true;
    }
    return false;
}
