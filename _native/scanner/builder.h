/* The parser's stack of open elements, while a page is outlined. */
#pragma once
#include "names.h"
#include "outline.h"

enum { STRUCTURAL = TAG_HTML | TAG_HEAD | TAG_BODY };

enum { MAX_NAME = 96 }; /* Short of where the parser cuts a name. */

/* Past this depth, the parser's search for an element that is not open takes too long. */
enum { DEEP = 256, MISSES = 64 };

/* An end tag that closes nothing while the innermost element is one from `low` to `high`. */
struct miss {
    const byte *name;
    uint32_t length, low, high;
};

struct builder {
    struct outline *outline;
    uint32_t open; /* The innermost open element. Its ancestors are the parser's stack. */
    uint32_t depth;
    uint32_t last_closed, last_shielded;
    uint64_t closed_early; /* The `bit` of each element that a start tag has closed. */
    const byte *last_break;
    size_t ignored_tags; /* Each html, head or body tag that is ignored cancels one such end tag. */
    /* How many nodes there were when the body ended. It stays open here, since what follows it is
       moved into it. */
    size_t after_body;
    uint64_t wasted_steps;
    struct miss misses[MISSES];
    bool starts_again; /* Since a late tag has turned up. */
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

HOT unsigned slot_of(const struct builder *b, const struct tag *tag)
{
    return rule_slot(b->outline->dialect, tag->key, tag->name, tag->length);
}

HOT struct tag read_name(const byte *start, const byte *name, const byte *end)
{
    const byte *name_end = find_name_end(name, end, '>');
    size_t length = name_end - name < MAX_NAME ? (size_t)(name_end - name) : MAX_NAME;
    return (struct tag){start, name, name_end, length, tag_key(name, length, end)};
}

/* A tag that the page does not have, in the place of the markup from `at` to `end`. */
HOT struct tag made_up_tag(const char *name, const byte *at, const byte *end)
{
    const byte *letters = (const byte *)name;
    size_t length = strlen(name);
    return (struct tag){at, letters, end, length, tag_key(letters, length, letters + length)};
}

HOT bool is_named(const struct builder *b, uint32_t index, const struct tag *tag)
{
    const struct node *node = node_at(b, index);
    return node->key == tag->key && node->name_length == tag->length &&
           same_past_key(b->outline->page + node->start + 1, tag->name, tag->length);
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
    node->is_closed = node->childless = childless;
    node->rearranged = node->has_shield = false;
    b->open = childless ? b->open : index;
    b->depth += !childless;
    return true;
}

HOT void close_element(struct builder *b, const byte *at)
{
    struct node *node = node_at(b, b->open);
    node->end = offset(b, at);
    node->last = (uint32_t)b->outline->nodes.count - 1;
    node->is_closed = true;
    b->last_closed = b->open;
    b->open = node->parent;
    b->depth--;
}

/* Adds the html, head and body elements that a tag with these flags, or text, implies. */
bool imply_parents(struct builder *b, unsigned flags, const byte *at);

/* Text directly in the html or head element starts the body, unless there is none. */
bool start_body_at_text(struct builder *b, const byte *at, const byte *end);

/* Reads an html, head or body start tag from after its name. Gives where to go on, or NULL. */
const byte *start_structure(struct builder *b, struct tag tag, unsigned rule);

bool end_structure(struct builder *b, const struct tag *tag, unsigned flags);

/* An end tag that does not simply close the innermost element. */
bool end_outer_element(struct builder *b, const struct tag *tag);

/* Counts a search of the stack that found nothing. False once there were too many. */
bool waste_steps(struct builder *b, uint32_t steps);

/* Counts the parser's walks along a tag's attributes. False once there were too many. */
bool weigh_attributes(struct builder *b, const byte *at, const byte *tag_end);

/* In the mended page, puts `text` in the place of the markup from `at` to `end`. */
bool respell(struct builder *b, const byte *at, const byte *end, const char *text);

/* In the mended page, puts a tag of the page at `at`, too. */
bool spell_copy(struct builder *b, const byte *at, struct span tag);

/* In the mended page, puts the element's end tag at `at`. */
bool spell_end_tag(struct builder *b, const byte *at, uint32_t element);

/* Whether the innermost element is a heading that stays open, though this tag would close it. */
bool shield_heading(struct builder *b, const struct tag_rule *rule, const byte *at);

/* Reads an end tag as `<br>`. */
bool add_break(struct builder *b, const struct tag *tag);

/* Whether text on both sides of an ignored tag may run together. */
bool is_within_line(const struct builder *b, const struct tag *tag);
