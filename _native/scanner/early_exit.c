/* Tells whether a scan may stop before the end of the page. The rest may send the whole page to the
   conformant parser, so the view must hold nothing that this would move or spell otherwise. */
#include "sets.h"
#include "tokens.h"

/* `checked` and `checked=""` have different values in libxml2, and are serialized alike. */
static bool writes_empty_attribute(const struct selection *s, uint32_t index)
{
    if (!has(s->keep_attributes, index) && !has(s->keep_read_attributes, index))
        return false;
    const struct outline *outline = s->outline;
    struct span tag = start_tag_of(outline, index), name;
    const byte *at = tag.start ? find_name_end(tag.start + 2, tag.end, '>') : NULL;
    while (at && (at = next_attribute(at, tag.end, outline->end, &name))) {
        struct span value;
        read_attribute(name.start, outline->end, &name, &value);
        bool is_empty = value.start == value.end || value.start == name.start;
        if (is_empty && (has(s->keep_attributes, index) || is_read(s, index, name)))
            return true;
    }
    return false;
}

/* The spaces in the head, the escapes in an SVG style and `<?x?>` are not serialized as written. */
static bool is_text_final(const struct selection *s, uint32_t index)
{
    const struct outline *outline = s->outline;
    const struct node *node = &outline->nodes.items[index];
    if (!node->is_closed || index == outline->head ||
        (node->is_foreign && flags_of(outline, index) & TAG_RAW_TEXT))
        return false;
    const byte *end = outline->page + node->end;
    return !has(s->texts, index) || has(s->texts, node->parent) ||
           find_word(outline->page + node->content, end, "<?") == end;
}

bool may_yet_change(const struct selection *s)
{
    const struct outline *outline = s->outline;
    bool awaits_late_tag = !start_tag_of(outline, ROOT_NODE).start ||
                           (outline->body && !start_tag_of(outline, outline->body).start);
    if (awaits_late_tag)
        return true;
    FOR_EACH (node, s->written, (uint32_t)outline->nodes.count) {
        bool has_text = has(s->texts, node) || has(s->visible_text, node);
        if (node >= outline->first_movable || (has_text && !is_text_final(s, node)) ||
            writes_empty_attribute(s, node))
            return true;
    }
    return false;
}
