/* Follows libxml2's tree building, and gives up where the tree would be of an unusual shape. */
#include "builder.h"
#include "tokens.h"

enum { MAX_NAME = 96 }; /* Short of where the parser cuts a name. */

HOT bool add_run(struct builder *b, const byte *at, const byte *end)
{
    struct outline *outline = b->outline;
    if (!outline->wants_text)
        return true;
    if (!RESERVE(outline->runs, 1))
        return fail(b, OUT_OF_MEMORY);
    outline->runs.items[outline->runs.count] =
        (struct text_run){b->open, offset(b, at), offset(b, end)};
    outline->runs.count += at < end;
    return true;
}

HOT bool add_text(struct builder *b, const byte *at, const byte *end)
{
    if (!b->outline->body) {
        at = skip_spaces(at, end);
        if (!start_body_at_text(b, at, end))
            return false;
    }
    return add_run(b, at, end);
}

HOT struct tag read_name(const byte *start, const byte *name, const byte *end)
{
    const byte *name_end = find_name_end(name, end, '>');
    size_t length = (size_t)(name_end - name);
    return (struct tag){start, name, name_end, length, tag_key(name, length, end)};
}

/* Reads a start tag, and any raw text after it. Gives where to go on, or NULL to give up. */
HOT const byte *start_tag(struct builder *b, const byte *at, const byte *name)
{
    struct outline *outline = b->outline;
    struct tag tag = read_name(at, name, outline->end);
    if (tag.length >= MAX_NAME)
        return stop(b, UNCLEAR_MARKUP);
    unsigned slot = rule_slot(outline->dialect, tag.key, tag.name, tag.length);
    const struct tag_rule *rule = &outline->dialect->rules[slot];
    uint32_t was_open = b->open;
    while (rule->closes & rule_of(b, b->open)->bit)
        close_element(b, at);
    if (!outline->body && !imply_parents(b, rule->flags, at))
        return NULL;
    if (rule->flags & STRUCTURAL)
        return start_structure(b, tag, slot, b->open != was_open);

    enum tag_ending ending = read_attributes(outline, &tag.end, outline->end);
    if (ending == TAG_OUT_OF_MEMORY)
        return stop(b, OUT_OF_MEMORY);
    if (ending == TAG_CUT_OFF)
        return tag.end;
    bool childless = (ending == TAG_SELF_CLOSED) | (rule->flags & TAG_VOID);
    if (!add_element(b, &tag, slot, childless))
        return NULL;
    if (!(rule->flags & TAG_RAW_TEXT) || childless)
        return tag.end;
    const byte *text_end = find_raw_text_end(tag.end, outline->end, rule);
    return add_run(b, tag.end, text_end) ? text_end : NULL;
}

HOT bool is_named(const struct builder *b, uint32_t index, const struct tag *tag)
{
    const struct node *node = node_at(b, index);
    return node->key == tag->key && node->name_length == tag->length &&
           same_past_key(b->outline->page + node->start + 1, tag->name, tag->length);
}

static bool is_ascii(const byte *at, size_t length)
{
    while (length--)
        if (*at++ >= 0x80)
            return false;
    return true;
}

/* An end tag that does not simply close the innermost element. */
static bool end_outer_element(struct builder *b, const struct tag *tag)
{
    /* Names that differ here may be equal once they are cut short or their bytes are repaired. */
    if (tag->length >= MAX_NAME || !is_ascii(tag->name, tag->length))
        return fail(b, UNCLEAR_MARKUP);
    const struct dialect *dialect = b->outline->dialect;
    const struct tag_rule *rule =
        &dialect->rules[rule_slot(dialect, tag->key, tag->name, tag->length)];
    if (rule->flags & STRUCTURAL)
        return end_structure(b, tag, rule->flags);
    uint32_t index = b->open;
    for (; index != DOCUMENT_NODE && !is_named(b, index, tag); index = node_at(b, index)->parent)
        if (rule_of(b, index)->rank > rule->rank)
            return add_stray(b, tag, false);
    while (index != DOCUMENT_NODE && b->open >= index)
        close_element(b, tag->start);
    return true;
}

static const byte *any_end_tag(struct builder *b, const byte *at)
{
    /* It is respelt before parsing. */
    if (is_break_end_tag(at, b->outline->end))
        return start_tag(b, at, at + 2);
    struct tag tag = read_name(at, at + 2, b->outline->end);
    if (read_attributes(NULL, &tag.end, b->outline->end) == TAG_CUT_OFF)
        return tag.end;
    if (b->depth > 2 && is_named(b, b->open, &tag))
        close_element(b, at);
    else if (!end_outer_element(b, &tag))
        return NULL;
    return tag.end;
}

/* Nearly every end tag is the innermost element's, so its length need not be searched for. */
HOT const byte *end_tag(struct builder *b, const byte *at, const byte *end)
{
    const struct node *open = node_at(b, b->open);
    size_t length = open->name_length;
    if (b->depth <= 2 || length > 8 || end - at < 11 || at[2 + length] != '>' ||
        tag_key(at + 2, length, end) != open->key)
        return any_end_tag(b, at);
    close_element(b, at);
    return at + length + 3;
}

/* Reads whatever starts with the `<` at `at`. */
HOT const byte *read_markup(struct builder *b, const byte *at, const byte *end)
{
    /* Nothing that could matter fits into the last two bytes, but they may be text. */
    if (end - at > 2) {
        if (is_letter(at[1]))
            return start_tag(b, at, at + 1);
        if (at[1] == '/' && is_letter(at[2]))
            return end_tag(b, at, end);
        if (opens_comment(at))
            return skip_comment(at, end);
    } else if (!b->outline->body) {
        return stop(b, UNCLEAR_MARKUP);
    }
    return add_text(b, at, at + 1) ? at + 1 : NULL;
}

enum outcome read_outline(struct outline *outline)
{
    const byte *at = outline->page, *end = outline->end;
    size_t guess = (size_t)(end - at) / 128 + 16;
    if (starts_with(at, end, "\xEF\xBB\xBF"))
        return UNCLEAR_MARKUP;
    if (!RESERVE(outline->nodes, guess) || !RESERVE(outline->attributes, guess))
        return OUT_OF_MEMORY;
    struct builder b = {.outline = outline};
    /* The document has the rule of a tag without a name, which nothing closes. */
    outline->nodes.items[outline->nodes.count++] =
        (struct node){.rule = (uint16_t)rule_slot(outline->dialect, 0, at, 0)};
    while (at < end) {
        const byte *markup = find_byte(at, end, '<');
        if (!add_text(&b, at, markup))
            return b.outcome;
        if (markup == end)
            break;
        at = read_markup(&b, markup, end);
        if (!at)
            return b.outcome;
    }
    if (!outline->body)
        return UNCLEAR_MARKUP;
    outline->has_late_elements = b.after_body && b.after_body < outline->nodes.count;
    while (b.open != DOCUMENT_NODE)
        close_element(&b, end);
    close_element(&b, end);
    return PRUNED;
}

void free_outline(struct outline *outline)
{
    free(outline->nodes.items);
    free(outline->attributes.items);
    free(outline->runs.items);
    free(outline->strays.items);
}
