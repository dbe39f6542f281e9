/* Follows libxml2's tree building, and notes if the tree would be of an unusual shape. */
#include "builder.h"
#include "tokens.h"

enum { LONG_TAG = 4096 }; /* In bytes. A shorter one cannot have too many attributes. */
enum { LAST_PAUSE = 1 << 19 };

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
    } else if (b->after_body && b->depth == 2 && skip_spaces(at, end) < end) {
        b->outline->is_unclear |= b->outline->dialect->wraps_late_text;
    }
    return add_run(b, at, end);
}

/* Reads a start tag, and any raw text after it. Gives where to go on, or NULL to give up. */
HOT const byte *start_tag(struct builder *b, const byte *at)
{
    struct outline *outline = b->outline;
    struct tag tag = read_name(at, at + 1, outline->end);
    if (tag.length == MAX_NAME)
        outline->is_unclear = true;
    unsigned slot = slot_of(b, &tag);
    const struct tag_rule *rule = &outline->dialect->rules[slot];
    for (uint64_t bit; (bit = rule->closes & rule_of(b, b->open)->bit); b->closed_early |= bit) {
        if (rule_of(b, b->open)->flags & TAG_HEADING && shield_heading(b, rule, at))
            break;
        close_element(b, at);
    }
    if (!outline->body && !imply_parents(b, rule->flags, at))
        return NULL;
    if (rule->flags & STRUCTURAL)
        return start_structure(b, tag, slot);

    enum tag_ending ending = read_attributes(outline, &tag.end, outline->end);
    if (ending == TAG_OUT_OF_MEMORY)
        return stop(b, OUT_OF_MEMORY);
    if (tag.end - at > LONG_TAG && !weigh_attributes(b, tag.name + tag.length, tag.end))
        return NULL;
    if (ending == TAG_CUT_OFF)
        return tag.end;
    bool childless = (ending == TAG_SELF_CLOSED) | !!(rule->flags & (TAG_VOID | TAG_EMPTY));
    if (!add_element(b, &tag, slot, childless))
        return NULL;
    if (!(rule->flags & (TAG_RAW_TEXT | TAG_EMPTY)) || ending == TAG_SELF_CLOSED)
        return tag.end;
    if (childless)
        return spell_end_tag(b, tag.end, (uint32_t)outline->nodes.count - 1) ? tag.end : NULL;
    const byte *text_end = find_raw_text_end(tag.end, outline->end, rule);
    return add_run(b, tag.end, text_end) ? text_end : NULL;
}

static const byte *any_end_tag(struct builder *b, const byte *at)
{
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
            return start_tag(b, at);
        if (at[1] == '/' && is_letter(at[2]))
            return end_tag(b, at, end);
        if (opens_comment(at))
            return skip_comment(at, end);
    } else if (!b->outline->body) {
        b->outline->is_unclear = true;
    }
    return add_text(b, at, at + 1) ? at + 1 : NULL;
}

/* Empties an outline, but for the document node. */
static void reset(struct outline *outline)
{
    outline->nodes.count = 1;
    outline->attributes.count = outline->runs.count = 0;
    memset(outline->last_attributes, 0, sizeof outline->last_attributes);
    outline->head = outline->body = outline->depth = 0;
    outline->has_shields = false;
    outline->mended_to = outline->page;
    if (outline->mended)
        outline->mended->count = 0;
    /* The document has the rule of a tag without a name, which nothing closes. */
    outline->nodes.items[DOCUMENT_NODE] =
        (struct node){.rule = (uint16_t)rule_slot(outline->dialect, 0, outline->page, 0)};
}

/* Reads up to `pause` or a little further. Gives where to go on, or NULL to give up. */
static const byte *read_up_to(struct builder *b, const byte *at, const byte *pause)
{
    const byte *end = b->outline->end;
    while (at && at < pause) {
        const byte *markup = find_byte(at, end, '<');
        if (!add_text(b, at, markup))
            return NULL;
        at = markup < end ? read_markup(b, markup, end) : end;
    }
    return at;
}

static void extend_open_elements(const struct builder *b)
{
    for (uint32_t index = b->open;; index = node_at(b, index)->parent) {
        node_at(b, index)->end = offset(b, b->outline->end);
        node_at(b, index)->last = (uint32_t)b->outline->nodes.count - 1;
        if (index == DOCUMENT_NODE)
            break;
    }
}

enum { MOST_NODES_GUESSED = 1 << 19 };

enum outcome read_outline(struct outline *outline)
{
    const byte *at = outline->page, *end = outline->end;
    /* Room that is never touched costs nothing, while lists that grow make malloc hand its pages
       back after each scan, and fault them in again for the next. */
    size_t guess = (size_t)(end - at) / 32 + 64;
    guess = guess < MOST_NODES_GUESSED ? guess : MOST_NODES_GUESSED;
    if (end - at > INT32_MAX) /* Offsets have 32 bits. */
        return UNCLEAR_MARKUP;
    if (!RESERVE(outline->nodes, guess) || !RESERVE(outline->attributes, guess))
        return OUT_OF_MEMORY;
    reset(outline);
    outline->is_unclear = starts_with(at, end, "\xEF\xBB\xBF");
    struct builder b = {.outline = outline};
    at += outline->is_unclear ? 3 : 0;
    size_t size = (size_t)(end - outline->page);
    for (size_t pause = outline->first_pause; at < end; pause *= 2) {
        bool may_gain = pause && pause <= LAST_PAUSE && pause < size - size / 4;
        at = read_up_to(&b, at, may_gain ? outline->page + pause : end);
        if (!at)
            return b.starts_again ? read_outline(outline) : b.outcome;
        extend_open_elements(&b);
        if (at < end && outline->is_enough(outline, at))
            return b.outcome;
    }
    outline->is_unclear |= !outline->body;
    outline->has_late_elements = b.after_body && b.after_body < outline->nodes.count;
    return b.outcome;
}

void free_outline(struct outline *outline)
{
    free(outline->nodes.items);
    free(outline->attributes.items);
    free(outline->runs.items);
}
