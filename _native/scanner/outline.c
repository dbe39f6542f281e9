/* Follows libxml2's tree building, and gives up where the tree would be of an unusual shape. */
#include "tokens.h"

enum {
    MAX_NAME = 96, /* Short of where the parser cuts a name. */
    STRUCTURAL = TAG_HTML | TAG_HEAD | TAG_BODY
};

struct builder {
    struct outline *outline;
    uint32_t open; /* The innermost open element. Its ancestors are the parser's stack. */
    uint32_t depth;
    size_t ignored_tags; /* Each html, head or body tag that is ignored cancels one such end tag. */
    /* How many nodes there were when the body ended. It stays open here, since what follows it is
       moved into it. */
    size_t after_body;
    enum outcome outcome;
};

struct tag {
    const byte *start, *name, *end;
    size_t length;
    uint64_t key;
};

static bool fail(struct builder *b, enum outcome outcome) {
    b->outcome = outcome;
    return false;
}

HOT struct node *node_at(const struct builder *b, uint32_t index) {
    return &b->outline->nodes.items[index];
}

HOT const struct tag_rule *rule_of(const struct builder *b, uint32_t index) {
    return &b->outline->dialect->rules[node_at(b, index)->rule];
}

HOT uint32_t offset(const struct builder *b, const byte *at) {
    return (uint32_t)(at - b->outline->page);
}

HOT bool add_element(struct builder *b, const struct tag *tag, unsigned rule, bool childless) {
    if (b->depth >= b->outline->depth) b->outline->depth = b->depth + 1;
    if (!RESERVE(b->outline->nodes, 1)) return fail(b, OUT_OF_MEMORY);
    uint32_t index = (uint32_t)b->outline->nodes.count++, content = offset(b, tag->end);
    struct node *node = node_at(b, index);
    node->key = tag->key;
    node->start = offset(b, tag->start);
    node->content = node->end = content;
    node->parent = b->open;
    node->last = index;
    node->attributes_end = (uint32_t)b->outline->attributes.count;
    node->rule = (uint16_t)rule;
    node->name_length = (uint8_t)tag->length;
    node->childless = childless;
    node->rearranged = false;
    b->open = childless ? b->open : index;
    b->depth += !childless;
    return true;
}

HOT void close_element(struct builder *b, const byte *at) {
    struct node *node = node_at(b, b->open);
    node->end = offset(b, at);
    node->last = (uint32_t)b->outline->nodes.count - 1;
    b->open = node->parent;
    b->depth--;
}

static bool imply(struct builder *b, const char *name, const byte *at) {
    const byte *letters = (const byte *)name;
    struct tag tag = {at, letters, at, 4, tag_key(letters, 4, letters + 4)};
    return add_element(b, &tag, rule_slot(b->outline->dialect, tag.key, letters, 4), false);
}

/* Adds the html, head and body elements that a tag with these flags, or text, implies. */
static bool imply_parents(struct builder *b, unsigned flags, const byte *at) {
    struct outline *outline = b->outline;
    if (flags & TAG_HTML) return true;
    if (b->depth == 0 && !imply(b, "html", at)) return false;
    if (flags & TAG_FRAME || (flags & TAG_LEAVES_HEAD && b->open == outline->head))
        return fail(b, UNCLEAR_MARKUP);
    if (flags & STRUCTURAL || b->depth > 1) return true;
    if (flags & TAG_IMPLIES_HEAD && outline->head) return true;
    *(flags & TAG_IMPLIES_HEAD ? &outline->head : &outline->body) = (uint32_t)outline->nodes.count;
    return imply(b, flags & TAG_IMPLIES_HEAD ? "head" : "body", at);
}

static bool add_stray(struct builder *b, const struct tag *tag, bool closed_element) {
    if (!RESERVE(b->outline->strays, 1)) return fail(b, OUT_OF_MEMORY);
    b->outline->strays.items[b->outline->strays.count++] =
        (struct stray_tag){offset(b, tag->start), offset(b, tag->end), closed_element};
    return true;
}

static const byte *start_structure(struct builder *b, struct tag tag, unsigned rule, bool closed_element) {
    struct outline *outline = b->outline;
    unsigned flags = outline->dialect->rules[rule].flags;
    bool is_ignored = flags & TAG_HTML ? b->depth > 0 : flags & TAG_HEAD ? b->depth != 1 : outline->body != 0;
    enum tag_ending ending = read_attributes(outline, &tag.end, !is_ignored);
    if (ending == TAG_OUT_OF_MEMORY) return fail(b, OUT_OF_MEMORY), NULL;
    if (ending != TAG_OPEN || b->after_body) return fail(b, UNCLEAR_MARKUP), NULL;
    if (is_ignored) {
        b->ignored_tags++;
        return add_stray(b, &tag, closed_element) ? tag.end : NULL;
    }
    if (!(flags & TAG_HTML)) {
        uint32_t *place = flags & TAG_HEAD ? &outline->head : &outline->body;
        if (*place || b->depth != 1) return fail(b, UNCLEAR_MARKUP), NULL;
        *place = (uint32_t)outline->nodes.count;
    }
    return add_element(b, &tag, rule, false) ? tag.end : NULL;
}

static bool end_structure(struct builder *b, const struct tag *tag, unsigned flags) {
    struct outline *outline = b->outline;
    if (b->ignored_tags) {
        b->ignored_tags--;
    } else if (!outline->body) {
        if (flags & TAG_HTML && b->depth) return fail(b, UNCLEAR_MARKUP);
        while (flags & TAG_HEAD && b->depth > 1) close_element(b, tag->start);
    } else if (flags & TAG_HTML || (flags & TAG_BODY && !b->after_body)) {
        while (b->open != outline->body) close_element(b, tag->start);
        if (!b->after_body) b->after_body = outline->nodes.count;
        return true;
    }
    return add_stray(b, tag, false);
}

/* Text directly in the html or head element starts the body, unless it is blank. */
static bool start_body_at_text(struct builder *b, const byte *at, const byte *end) {
    if (at == end || (b->depth > 1 && b->open != b->outline->head)) return true;
    if (*at == '&') return fail(b, UNCLEAR_MARKUP); /* A reference may stand for a space. */
    if (b->depth > 1) close_element(b, at);
    return imply_parents(b, 0, at);
}

HOT bool add_run(struct builder *b, const byte *at, const byte *end) {
    struct outline *outline = b->outline;
    if (!outline->wants_text) return true;
    if (!RESERVE(outline->runs, 1)) return fail(b, OUT_OF_MEMORY);
    outline->runs.items[outline->runs.count] =
        (struct text_run){b->open, offset(b, at), offset(b, end)};
    outline->runs.count += at < end;
    return true;
}

HOT bool add_text(struct builder *b, const byte *at, const byte *end) {
    if (!b->outline->body) {
        at = skip_spaces(at, end);
        if (!start_body_at_text(b, at, end)) return false;
    }
    return add_run(b, at, end);
}

HOT struct tag read_name(const byte *start, const byte *name, const byte *end) {
    const byte *name_end = find_name_end(name, end, '>');
    size_t length = (size_t)(name_end - name);
    return (struct tag){start, name, name_end, length, tag_key(name, length, end)};
}

/* Reads a start tag, and any raw text after it. Gives where to go on, or NULL to give up. */
HOT const byte *start_tag(struct builder *b, const byte *at) {
    struct outline *outline = b->outline;
    struct tag tag = read_name(at, at + 1, outline->end);
    if (tag.length >= MAX_NAME) return fail(b, UNCLEAR_MARKUP), NULL;
    unsigned slot = rule_slot(outline->dialect, tag.key, tag.name, tag.length);
    const struct tag_rule *rule = &outline->dialect->rules[slot];
    uint32_t was_open = b->open;
    while (rule->closes & rule_of(b, b->open)->bit) close_element(b, at);
    if (!outline->body && !imply_parents(b, rule->flags, at)) return NULL;
    if (rule->flags & STRUCTURAL) return start_structure(b, tag, slot, b->open != was_open);

    enum tag_ending ending = read_attributes(outline, &tag.end, true);
    if (ending == TAG_OUT_OF_MEMORY) return fail(b, OUT_OF_MEMORY), NULL;
    if (ending == TAG_CUT_OFF) return tag.end;
    bool childless = (ending == TAG_SELF_CLOSED) | (rule->flags & TAG_VOID);
    if (!add_element(b, &tag, slot, childless)) return NULL;
    if (!(rule->flags & TAG_RAW_TEXT) || childless) return tag.end;
    const byte *text_end = find_raw_text_end(tag.end, outline->end, rule);
    return add_run(b, tag.end, text_end) ? text_end : NULL;
}

HOT bool is_named(const struct builder *b, uint32_t index, const struct tag *tag) {
    const struct node *node = node_at(b, index);
    return node->key == tag->key && node->name_length == tag->length &&
           same_past_key(b->outline->page + node->start + 1, tag->name, tag->length);
}

static bool is_ascii(const byte *at, size_t length) {
    while (length--)
        if (*at++ >= 0x80) return false;
    return true;
}

/* An end tag that does not simply close the innermost element. */
static bool end_outer_element(struct builder *b, const struct tag *tag) {
    /* Names that differ here may be equal once they are cut short or their bytes are repaired. */
    if (tag->length >= MAX_NAME || !is_ascii(tag->name, tag->length)) return fail(b, UNCLEAR_MARKUP);
    const struct dialect *dialect = b->outline->dialect;
    const struct tag_rule *rule = &dialect->rules[rule_slot(dialect, tag->key, tag->name, tag->length)];
    if (rule->flags & STRUCTURAL) return end_structure(b, tag, rule->flags);
    uint32_t index = b->open;
    for (; index != DOCUMENT_NODE && !is_named(b, index, tag); index = node_at(b, index)->parent)
        if (rule_of(b, index)->rank > rule->rank) return add_stray(b, tag, false);
    while (index != DOCUMENT_NODE && b->open >= index) close_element(b, tag->start);
    return true;
}

static const byte *any_end_tag(struct builder *b, const byte *at) {
    struct tag tag = read_name(at, at + 2, b->outline->end);
    if (read_attributes(b->outline, &tag.end, false) == TAG_CUT_OFF) return tag.end;
    if (b->depth > 2 && is_named(b, b->open, &tag)) close_element(b, at);
    else if (!end_outer_element(b, &tag)) return NULL;
    return tag.end;
}

/* Nearly every end tag is the innermost element's, so its length need not be searched for. */
HOT const byte *end_tag(struct builder *b, const byte *at, const byte *end) {
    const struct node *open = node_at(b, b->open);
    size_t length = open->name_length;
    if (b->depth <= 2 || length > 8 || end - at < 11 || at[2 + length] != '>' ||
        tag_key(at + 2, length, end) != open->key)
        return any_end_tag(b, at);
    close_element(b, at);
    return at + length + 3;
}

/* Reads whatever starts with the `<` at `at`. */
HOT const byte *read_markup(struct builder *b, const byte *at, const byte *end) {
    /* Nothing that could matter fits into the last two bytes, but they may be text. */
    if (end - at > 2) {
        if (is_letter(at[1])) return start_tag(b, at);
        if (at[1] == '/' && is_letter(at[2])) return end_tag(b, at, end);
        if (at[1] == '/' || at[1] == '!' || at[1] == '?') return skip_comment(at, end);
    } else if (!b->outline->body) {
        return fail(b, UNCLEAR_MARKUP), NULL;
    }
    return add_text(b, at, at + 1) ? at + 1 : NULL;
}

enum outcome read_outline(struct outline *outline) {
    const byte *at = outline->page, *end = outline->end;
    size_t guess = (size_t)(end - at) / 128 + 16;
    if (starts_with(at, end, "\xEF\xBB\xBF")) return UNCLEAR_MARKUP;
    if (!RESERVE(outline->nodes, guess) || !RESERVE(outline->attributes, guess)) return OUT_OF_MEMORY;
    struct builder b = {.outline = outline};
    /* The document has the rule of a tag without a name, which nothing closes. */
    outline->nodes.items[outline->nodes.count++] =
        (struct node){.rule = (uint16_t)rule_slot(outline->dialect, 0, at, 0)};
    while (at < end) {
        const byte *markup = find_byte(at, end, '<');
        if (!add_text(&b, at, markup)) return b.outcome;
        if (markup == end) break;
        at = read_markup(&b, markup, end);
        if (!at) return b.outcome;
    }
    if (!outline->body) return UNCLEAR_MARKUP;
    outline->has_late_elements = b.after_body && b.after_body < outline->nodes.count;
    while (b.open != DOCUMENT_NODE) close_element(&b, end);
    close_element(&b, end);
    return PRUNED;
}

void free_outline(struct outline *outline) {
    free(outline->nodes.items);
    free(outline->attributes.items);
    free(outline->runs.items);
    free(outline->strays.items);
}
