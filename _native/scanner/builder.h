/* The parser's stack of open elements, while a page is outlined. */
#pragma once
#include "outline.h"

enum { STRUCTURAL = TAG_HTML | TAG_HEAD | TAG_BODY };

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

static inline bool fail(struct builder *b, enum outcome outcome)
{
    b->outcome = outcome;
    return false;
}

/* As `fail`, for the functions that give where to go on reading. */
static inline const byte *stop(struct builder *b, enum outcome outcome)
{
    b->outcome = outcome;
    return NULL;
}

HOT struct node *node_at(const struct builder *b, uint32_t index)
{
    return &b->outline->nodes.items[index];
}

HOT const struct tag_rule *rule_of(const struct builder *b, uint32_t index)
{
    return &b->outline->dialect->rules[node_at(b, index)->rule];
}

HOT uint32_t offset(const struct builder *b, const byte *at)
{
    return (uint32_t)(at - b->outline->page);
}

HOT bool add_element(struct builder *b, const struct tag *tag, unsigned rule, bool childless)
{
    if (b->depth >= b->outline->depth)
        b->outline->depth = b->depth + 1;
    if (!RESERVE(b->outline->nodes, 1))
        return fail(b, OUT_OF_MEMORY);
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

HOT void close_element(struct builder *b, const byte *at)
{
    struct node *node = node_at(b, b->open);
    node->end = offset(b, at);
    node->last = (uint32_t)b->outline->nodes.count - 1;
    b->open = node->parent;
    b->depth--;
}

static inline bool add_stray(struct builder *b, const struct tag *tag, bool closed_element)
{
    if (!RESERVE(b->outline->strays, 1))
        return fail(b, OUT_OF_MEMORY);
    b->outline->strays.items[b->outline->strays.count++] =
        (struct stray_tag){offset(b, tag->start), offset(b, tag->end), closed_element};
    return true;
}

/* Adds the html, head and body elements that a tag with these flags, or text, implies. */
bool imply_parents(struct builder *b, unsigned flags, const byte *at);

/* Text directly in the html or head element starts the body, unless there is none. */
bool start_body_at_text(struct builder *b, const byte *at, const byte *end);

/* Reads an html, head or body start tag from after its name. Gives where to go on, or NULL. */
const byte *start_structure(struct builder *b, struct tag tag, unsigned rule, bool closed_element);

bool end_structure(struct builder *b, const struct tag *tag, unsigned flags);
