/* Reports the places at which a page must be rewritten before it can be pruned. */
#include "tokens.h"

enum { LONGEST_SEGMENT_TAG = 128, SCRIPT_OPENING = 16 };

static struct range range_of(const struct outline *outline, struct span span)
{
    return (struct range){(uint32_t)(span.start - outline->page),
                          (uint32_t)(span.end - outline->page)};
}

static bool holds(struct span text, const char *word)
{
    return find_word(text.start, text.end, word) < text.end;
}

bool find_streaming_id(const byte *at, const byte *end, const char *kind, struct span *id)
{
    return find_attribute(at, end, "id", id) && holds(*id, kind);
}

bool add_mark(struct outline *outline, struct mark mark)
{
    if (!RESERVE(outline->marks, 1))
        return false;
    outline->marks.items[outline->marks.count++] = mark;
    return true;
}

static bool mark_element(struct outline *outline, enum mark_kind kind, const struct node *outer,
                         const struct node *inner, struct span id)
{
    const byte *end = outline->page + outer->end;
    if (starts_with(end, outline->end, "</"))
        end = find_byte(end, outline->end - 1, '>') + 1;
    return add_mark(outline, (struct mark){kind,
                                           {outer->start, (uint32_t)(end - outline->page)},
                                           {inner->content, inner->end},
                                           range_of(outline, id)});
}

static bool mark_streamed(struct outline *outline, uint32_t index)
{
    const struct node *node = &outline->nodes.items[index];
    const byte *tag = outline->page + node->start, *content = outline->page + node->content;
    const struct tag_rule *rule = &outline->tags->rules[node->rule];
    struct span id = {content, content};
    if (rule->flags & TAG_SCRIPT) {
        uint32_t size = node->end - node->content;
        struct span opening = {content, content + (size < SCRIPT_OPENING ? size : SCRIPT_OPENING)};
        return !holds(opening, "$R") || mark_element(outline, MARK_SCRIPT, node, node, id);
    }
    if (content - tag > LONGEST_SEGMENT_TAG || find_byte(tag, content, ':') == content)
        return true;
    const byte *attributes = tag + 1 + node->name_length;
    if (rule->kind == KIND_TEMPLATE)
        return !find_streaming_id(attributes, content, ":", &id) ||
               mark_element(outline, MARK_PLACEHOLDER, node, node, id);
    /* Rows and cells come in a hidden table of their own. */
    const struct node *outer = rule->kind > KIND_TABLE ? &outline->nodes.items[node->parent] : node;
    return !find_streaming_id(attributes, content, "S:", &id) ||
           mark_element(outline, MARK_SEGMENT, outer, node, id);
}

static bool mark_start_tag(struct outline *outline, uint32_t index)
{
    struct span tag = start_tag_of(outline, index);
    return !tag.start ||
           add_mark(outline, (struct mark){MARK_OUTER_TAG, .outer = range_of(outline, tag)});
}

struct view report_marks(struct outline *outline, enum outcome outcome)
{
    bool has_room = true;
    if (outcome != HAS_SPLITS)
        outline->marks.count = 0;
    if (outcome == IRREGULAR)
        has_room = mark_start_tag(outline, ROOT_NODE) && mark_start_tag(outline, outline->body);
    if (outcome == HAS_SEGMENTS)
        for (uint32_t i = outline->first_placeholder; has_room && i < outline->nodes.count; i++)
            has_room = mark_streamed(outline, i);
    struct view view = {has_room ? outcome : OUT_OF_MEMORY, (char *)outline->marks.items,
                        .size = outline->marks.count * sizeof(struct mark)};
    outline->marks.items = NULL;
    return view;
}
