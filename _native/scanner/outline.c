/* Reads a page token by token. The usual tags are handled here, and the others by the rules. */
#include "builder.h"

enum { LONG_TAG = 4096 }; /* In bytes. A shorter one cannot have too many attributes. */
enum { LAST_CHECKPOINT = 1 << 19 };

static const byte *read_up_to(struct builder *b, const byte *at, const byte *checkpoint);

HOT void add_run(struct builder *b, const byte *at, const byte *end)
{
    struct outline *outline = b->outline;
    if (!outline->wants_text)
        return;
    if (!RESERVE(outline->runs, 1)) {
        b->outcome = OUT_OF_MEMORY;
        return;
    }
    outline->runs.items[outline->runs.count] =
        (struct text_run){current(b), offset(b, at), offset(b, end)};
    outline->runs.count += at < end;
}

/* Gives where the text starts that belongs to the current element. */
static const byte *apply_text_rules(struct builder *b, const byte *at, const byte *end)
{
    const byte *first = skip_spaces(at, end);
    if (context(b) & BEFORE_BODY) {
        if (starts_with(first, end, "&#") || starts_with(first, end, "&Tab;") ||
            starts_with(first, end, "&NewLine;"))
            mark_irregular(b); /* It may stand for a space. */
        if (first < end)
            imply_body(b, first);
        return first;
    }
    if (context(b) & HOLDS_TABLE_PARTS) {
        if (first < end)
            mark_irregular(b);
    } else if (!(context(b) & HOLDS_FOREIGN)) {
        reconstruct_formatting(b, at);
    }
    return at;
}

HOT void add_text(struct builder *b, const byte *at, const byte *end)
{
    uint64_t unusual = (context(b) & (BEFORE_BODY | HOLDS_TABLE_PARTS)) | b->pending;
    add_run(b, unusual && at < end ? apply_text_rules(b, at, end) : at, end);
}

/* libxml2 compares each attribute of a tag with those before it. */
static void count_attributes(struct builder *b, const struct tag *tag)
{
    enum { COMPARISONS_A_STEP = 64 };
    uint64_t count = 0;
    const byte *at = tag->name + tag->length;
    for (struct span name; (at = next_attribute(at, tag->end, b->end, &name));)
        count++;
    count_steps(b, count * count / COMPARISONS_A_STEP);
}

/* A browser that runs scripts reads it as raw text, so nothing inside affects the rest. */
static const byte *read_noscript(struct builder *b, const struct tag *tag)
{
    const byte *page_end = b->end, *end = find_raw_text_end(tag->end, page_end, tag->rule);
    size_t level = b->stack.count;
    b->end = end;
    read_up_to(b, tag->end, end);
    b->end = page_end;
    pop_through(b, level, end);
    return end;
}

static const byte *read_raw_text(struct builder *b, const struct tag *tag, const byte *at)
{
    const byte *end = find_raw_text_end(at, b->end, tag->rule);
    add_run(b, at, end);
    return end;
}

/* Reads an element's content right after its start tag, if that content is not markup. */
static const byte *enter_element(struct builder *b, const struct tag *tag)
{
    if (context(b) & IS_MARKER) {
        b->formatting.items[b->formatting.count++] = MARKER;
        b->pending = 0;
    }
    if (tag->rule->kind == KIND_NOSCRIPT)
        return read_noscript(b, tag);
    const byte *at = skip_first_newline(b->outline, current(b));
    return tag->rule->flags & TAG_RAW_TEXT ? read_raw_text(b, tag, at) : at;
}

static uint64_t context_for(const struct builder *b, enum action action,
                            const struct tag_rule *rule)
{
    if (action == INSERT_FOREIGN)
        return foreign_context(b, rule);
    /* The html and body elements stay open for the comments after their end tags. */
    bool stays_open = rule->kind == KIND_HTML || rule->kind == KIND_BODY;
    return ALWAYS | SERIALIZED | (stays_open ? HAS_END_RULES : 0);
}

static bool slash_closes(const struct builder *b, enum action action, const struct tag_rule *rule)
{
    bool is_structure =
        rule->kind == KIND_HTML || rule->kind == KIND_HEAD || rule->kind == KIND_BODY;
    return action == INSERT_FOREIGN || (b->outline->is_xhtml && !is_structure);
}

/* Like the other readers, this returns the position after what it has read. */
HOT const byte *read_start_tag(struct builder *b, const byte *at)
{
    struct tag tag = read_tag_name(b, at, at + 1);
    const struct tag_rule *rule = tag.rule;
    enum action action = INSERT;
    if ((context(b) | b->pending) & rule->triggers) {
        struct tag copy = tag; /* So that `tag` can stay in registers. */
        action = apply_start_rules(b, &copy);
        if (action == IGNORE || b->outcome != DONE) {
            read_attributes(NULL, &copy.end, b->end);
            return copy.end;
        }
    }
    enum tag_ending ending = read_attributes(b->outline, &tag.end, b->end);
    if (ending >= TAG_CUT_OFF) {
        b->outcome = ending == TAG_OUT_OF_MEMORY ? OUT_OF_MEMORY : DONE;
        return b->end;
    }
    if (tag.end - at > LONG_TAG)
        count_attributes(b, (struct tag[]){tag});
    uint32_t index = add_element(b, &tag);
    struct node *node = node_at(b, index);
    bool childless = rule->flags & TAG_VOID || action == INSERT_EMPTY ||
                     (ending == TAG_SELF_CLOSED && slash_closes(b, action, rule));
    node->childless = childless;
    node->is_foreign = action == INSERT_FOREIGN;
    if (childless)
        return tag.end;
    uint64_t inside =
        action == INSERT ? context_inside(context(b), rule) : context_for(b, action, rule);
    push(b, index, inside);
    if (inside & IS_FORMATTING)
        add_formatting(b, index);
    else if (rule->flags & (TAG_RAW_TEXT | TAG_MARKER | TAG_DROPS_NEWLINE))
        return enter_element(b, (struct tag[]){tag});
    return tag.end;
}

static const byte *read_any_end_tag(struct builder *b, const byte *at)
{
    struct tag tag = read_tag_name(b, at, at + 2);
    if (read_attributes(NULL, &tag.end, b->end) != TAG_CUT_OFF)
        apply_end_rules(b, &tag);
    return tag.end;
}

/* Nearly every end tag is the innermost element's, so its length need not be searched for. */
HOT const byte *read_end_tag(struct builder *b, const byte *at)
{
    uint32_t index = current(b);
    size_t length = node_at(b, index)->name_length;
    bool is_last_formatting = b->formatting.items[b->formatting.count - 1] == index;
    uint64_t has_rules =
        HAS_END_RULES | IS_MARKER | PARENT_DETACHED | (is_last_formatting ? 0 : IS_FORMATTING);
    if (context(b) & has_rules || length > 8 || b->end - at < 11 || at[2 + length] != '>' ||
        tag_key(at + 2, length, b->end) != node_at(b, index)->key)
        return read_any_end_tag(b, at);
    close_node(b, index, at);
    b->stack.count--;
    b->formatting.count -= is_last_formatting;
    return at + length + 3;
}

static const byte *read_comment(struct builder *b, const byte *at)
{
    const byte *end = find_comment_end(at, b->end);
    end += end < b->end;
    if (context(b) & IS_FOREIGN && starts_with(at, end, "<![CDATA["))
        mark_irregular(b);
    read_doctype(b, at, end);
    return end;
}

/* Reads up to `checkpoint` or a little further, unless the outcome is settled before. */
static const byte *read_up_to(struct builder *b, const byte *at, const byte *checkpoint)
{
    while (at < checkpoint && b->outcome == DONE && make_room(b)) {
        const byte *markup = find_byte(at, b->end, '<');
        add_text(b, at, markup);
        if (markup == b->end || b->outcome != DONE)
            return markup;
        enum token token = token_at(markup, b->end);
        if (token == START_TAG)
            at = read_start_tag(b, markup);
        else if (token == END_TAG)
            at = read_end_tag(b, markup);
        else if (token == COMMENT)
            at = read_comment(b, markup);
        else
            add_text(b, markup, at = markup + 1);
    }
    return at;
}

/* Lets the open elements reach to the page's end, and finds the first that may yet be changed. */
static void extend_open_elements(const struct builder *b)
{
    struct outline *outline = b->outline;
    outline->first_movable = (uint32_t)outline->nodes.count;
    for (uint32_t index = current(b);; index = node_at(b, index)->parent) {
        node_at(b, index)->end = offset(b, outline->end);
        node_at(b, index)->last = (uint32_t)outline->nodes.count - 1;
        const struct tag_rule *rule = rule_of(b, index);
        if (rule->flags & TAG_FORMATTING || rule->kind >= KIND_TABLE)
            outline->first_movable = index;
        if (index == DOCUMENT_NODE)
            break;
    }
}

/* Empties the outline and the builder, but for the document. */
static void reset(struct builder *b)
{
    struct outline *outline = b->outline;
    *b = (struct builder){outline, outline->end, b->stack, b->formatting, .outcome = DONE};
    outline->nodes.count = b->stack.count = b->formatting.count = 1;
    outline->attributes.count = outline->runs.count = outline->marks.count = 0;
    memset(outline->last_attributes, 0, sizeof outline->last_attributes);
    outline->head = outline->body = outline->depth = outline->first_placeholder = 0;
    outline->is_irregular = false;
    outline->nodes.items[DOCUMENT_NODE] =
        (struct node){.rule = (uint16_t)rule_slot(outline->tags, 0, outline->page, 0)};
    uint64_t mode = outline->stage == REPARSED ? SERIALIZED : BEFORE_BODY;
    b->stack.items[0] = (struct open_element){ALWAYS | HAS_END_RULES | mode, DOCUMENT_NODE, 0};
    b->formatting.items[0] = MARKER;
}

static void read_page(struct builder *b)
{
    struct outline *outline = b->outline;
    const byte *at = outline->page, *end = outline->end;
    size_t size = (size_t)(end - at);
    reset(b);
    for (size_t checkpoint = outline->first_checkpoint; at < end; checkpoint *= 2) {
        bool may_gain = checkpoint && checkpoint <= LAST_CHECKPOINT && checkpoint < size - size / 4;
        at = read_up_to(b, at, may_gain ? outline->page + checkpoint : end);
        if (b->outcome != DONE)
            return;
        extend_open_elements(b);
        if (at < end && outline->can_stop(outline, at))
            return;
    }
    if (!outline->body && make_room(b))
        finish_without_body(b);
    extend_open_elements(b);
}

enum outcome read_outline(struct outline *outline)
{
    enum { MAX_NODES_GUESSED = 1 << 19, USUAL_DEPTH = 60 };
    /* Reserve plenty: untouched memory costs nothing, while lists that grow make malloc return
       its pages after each scan, and fault them in again for the next. */
    size_t guess = (size_t)(outline->end - outline->page) / 32 + 64;
    guess = guess < MAX_NODES_GUESSED ? guess : MAX_NODES_GUESSED;
    if (outline->end - outline->page > INT32_MAX) /* Offsets have 32 bits. */
        return TOO_COMPLEX;
    struct builder b = {.outline = outline, .outcome = OUT_OF_MEMORY};
    if (RESERVE(outline->nodes, guess) && RESERVE(outline->attributes, guess) &&
        RESERVE(b.stack, USUAL_DEPTH) && RESERVE(b.formatting, USUAL_DEPTH)) {
        do
            read_page(&b);
        while (b.starts_again);
    }
    free(b.stack.items);
    free(b.formatting.items);
    return b.outcome;
}

void free_outline(struct outline *outline)
{
    free(outline->nodes.items);
    free(outline->attributes.items);
    free(outline->runs.items);
    free(outline->marks.items);
}
