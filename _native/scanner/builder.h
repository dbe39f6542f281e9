/* The state of the HTML standard's tree construction, while a page is outlined.

   The builder follows the rules that only ever append to the tree. Where a browser would move nodes
   (the adoption agency, foster parenting), it marks the page as irregular and leaves them in place.
   It implies no tbody or colgroup, and it parses the content of a noscript as a separate fragment.
 */
#pragma once
#include "context.h"
#include "tokens.h"

enum { MAX_NAME = 96 }; /* Short of where libxml2 cuts a name. */
enum { MARKER = 0 };    /* In the list of formatting elements. */

struct open_element {
    uint64_t context;
    uint32_t node, depth;
};

enum document_mode { NO_DOCTYPE_YET, QUIRKS, NO_QUIRKS, UNKNOWN_DOCTYPE };

struct builder {
    struct outline *outline;
    const byte *end;                 /* Of the page, or of the noscript that is being read. */
    LIST(struct open_element) stack; /* The document is at level 0. */
    LIST(uint32_t) formatting;       /* The standard's list of active formatting elements. */
    uint64_t pending;                /* `FORMATTING_PENDING`, or 0. */
    uint32_t form;                   /* The standard's form element pointer, or 0. */
    uint32_t first_splittable;       /* No earlier formatting element can be split at a block. */
    const byte *head_end;            /* The head's end tag, unless the head went on after it. */
    enum document_mode mode;
    bool has_left_head, has_body_tag;
    bool starts_again; /* A late html or body tag makes the scan restart. */
    uint64_t steps;
    enum outcome outcome;
};

struct tag {
    const byte *start, *name, *end; /* The end is the name's, until the attributes are read. */
    size_t length;
    uint64_t key;
    const struct tag_rule *rule;
};

/* What the rules decide to do with a start tag. */
enum action { IGNORE, INSERT, INSERT_EMPTY, INSERT_FOREIGN, INSERT_AS_WRITTEN };

HOT struct node *node_at(const struct builder *b, uint32_t index)
{
    return &b->outline->nodes.items[index];
}

HOT size_t top_level(const struct builder *b) { return b->stack.count - 1; }
HOT uint32_t current(const struct builder *b) { return b->stack.items[top_level(b)].node; }
HOT uint64_t context(const struct builder *b) { return b->stack.items[top_level(b)].context; }

HOT const struct tag_rule *rule_of(const struct builder *b, uint32_t index)
{
    return &b->outline->tags->rules[node_at(b, index)->rule];
}

HOT enum tag_kind kind_at(const struct builder *b, size_t level)
{
    const struct open_element *open = &b->stack.items[level];
    return open->context & IS_FOREIGN ? KIND_OTHER : (enum tag_kind)rule_of(b, open->node)->kind;
}

HOT enum tag_kind current_kind(const struct builder *b) { return kind_at(b, top_level(b)); }

HOT uint32_t offset(const struct builder *b, const byte *at)
{
    return (uint32_t)(at - b->outline->page);
}

HOT struct tag with_rule(const struct builder *b, struct tag tag)
{
    const struct tag_table *tags = b->outline->tags;
    tag.rule = &tags->rules[rule_slot(tags, tag.key, tag.name, tag.length)];
    return tag;
}

HOT struct tag read_tag_name(const struct builder *b, const byte *start, const byte *name)
{
    const byte *end = find_name_end(name, b->end, '>');
    size_t length = end - name < MAX_NAME ? (size_t)(end - name) : MAX_NAME;
    return with_rule(b,
                     (struct tag){start, name, end, length, tag_key(name, length, b->end), NULL});
}

HOT bool is_named(const struct builder *b, uint32_t index, const struct tag *tag)
{
    const struct node *node = node_at(b, index);
    return node->key == tag->key && node->name_length == tag->length &&
           same_past_key(b->outline->page + node->start + 1, tag->name, tag->length);
}

HOT void mark_irregular(struct builder *b)
{
    b->outline->is_irregular |= !(context(b) & IN_NOSCRIPT);
}

/* Makes room for all that one token can add, but for reconstructed elements. */
HOT bool make_room(struct builder *b)
{
    enum { MAX_ADDED = 8 };
    if (RESERVE(b->outline->nodes, MAX_ADDED) && RESERVE(b->stack, MAX_ADDED) &&
        RESERVE(b->formatting, MAX_ADDED))
        return true;
    b->outcome = OUT_OF_MEMORY;
    return false;
}

/* Counts work that the page's size does not bound, and refuses the page if there is too much. */
HOT void count_steps(struct builder *b, uint64_t steps)
{
    enum { FREE_STEPS = 1 << 25, STEPS_A_BYTE = 16 };
    b->steps += steps;
    if (b->steps > FREE_STEPS + STEPS_A_BYTE * (uint64_t)(b->outline->end - b->outline->page))
        b->outcome = TOO_COMPLEX;
}

HOT uint64_t context_inside(uint64_t outer, const struct tag_rule *rule)
{
    return (outer & ~rule->clears) | rule->sets;
}

/* Appends an element, which is closed until it is pushed. */
HOT uint32_t add_element(struct builder *b, const struct tag *tag)
{
    struct outline *outline = b->outline;
    uint32_t index = (uint32_t)outline->nodes.count++, content = offset(b, tag->end);
    outline->nodes.items[index] =
        (struct node){.key = tag->key,
                      .start = offset(b, tag->start),
                      .content = content,
                      .end = content,
                      .parent = current(b),
                      .last = index,
                      .original = index,
                      .attributes_end = (uint32_t)outline->attributes.count,
                      .rule = (uint16_t)(tag->rule - outline->tags->rules),
                      .name_length = (uint8_t)tag->length,
                      .is_closed = true};
    outline->uses_rule[tag->rule - outline->tags->rules] = true;
    return index;
}

HOT void push(struct builder *b, uint32_t index, uint64_t inside)
{
    uint32_t depth = b->stack.items[top_level(b)].depth + 1;
    if (depth > b->outline->depth)
        b->outline->depth = depth;
    b->stack.items[b->stack.count++] = (struct open_element){inside, index, depth};
    node_at(b, index)->is_closed = false;
}

HOT void close_node(struct builder *b, uint32_t index, const byte *at)
{
    struct node *node = node_at(b, index);
    node->end = offset(b, at);
    node->last = (uint32_t)b->outline->nodes.count - 1;
    node->is_closed = true;
}

/* stack.c. A search gives the element's level, or 0 if there is none. */
void pop(struct builder *b, const byte *at);
void pop_through(struct builder *b, size_t level, const byte *at);
void pop_implied(struct builder *b, const char *but_for, const byte *at);
size_t find_named(struct builder *b, const struct tag *tag, uint64_t barriers);
size_t find_kind(struct builder *b, enum tag_kind kind);
size_t find_node(struct builder *b, uint32_t node, uint64_t barriers);
/* Takes an element off the stack. It ends when the elements that are open inside it have. */
void detach(struct builder *b, size_t level, const byte *at);
/* Opens an element for which the page has no start tag at `at`, with the attributes of `like`. */
uint32_t imply(struct builder *b, const char *name, const byte *at, struct span like);

/* structure.c: the doctype, and the html, head and body elements. */
void read_doctype(struct builder *b, const byte *at, const byte *end);
void imply_body(struct builder *b, const byte *at);
void finish_without_body(struct builder *b);
enum action start_before_body(struct builder *b, const struct tag *tag);
enum action start_misplaced_structure(struct builder *b, const struct tag *tag);
enum action start_serialized(struct builder *b, const struct tag *tag);
bool end_before_body(struct builder *b, const struct tag *tag); /* False if that is all. */

/* formatting.c */
void add_formatting(struct builder *b, uint32_t index);
void update_pending(struct builder *b);
void reconstruct_formatting(struct builder *b, const byte *at);
bool end_formatting(struct builder *b, const struct tag *tag); /* False if none has that name. */
void close_earlier_link(struct builder *b, const struct tag *tag);

/* tables.c */
enum action start_table_part(struct builder *b, const struct tag *tag);
enum action start_between_table_parts(struct builder *b, const struct tag *tag);
void end_table_part(struct builder *b, const struct tag *tag);

/* foreign.c. Both give false for a tag that is left to the rules of HTML. */
bool start_in_foreign(struct builder *b, const struct tag *tag);
bool end_in_foreign(struct builder *b, const struct tag *tag);
uint64_t foreign_context(const struct builder *b, const struct tag_rule *rule);

/* start_tags.c and end_tags.c */
enum action apply_start_rules(struct builder *b, const struct tag *tag);
enum action start_in_body(struct builder *b, const struct tag *tag);
void apply_end_rules(struct builder *b, const struct tag *tag);
