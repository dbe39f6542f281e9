/* The tree that a browser builds of a page, as offsets into the page. */
#pragma once
#include "api.h"
#include "bytes.h"
#include "list.h"

/* Nodes are numbered in document order. */
enum { DOCUMENT_NODE, ROOT_NODE };

struct span {
    const byte *start, *end;
};

#define NO_SPAN ((struct span){NULL, NULL})

struct node {
    uint64_t key;
    uint32_t start; /* Equal to `content` if the page has no start tag for it. */
    uint32_t content;
    uint32_t end; /* Where the token that closes it starts. */
    uint32_t parent;
    uint32_t last;           /* Its last descendant, or itself. */
    uint32_t attributes_end; /* Its attributes start where the previous node's end. */
    uint32_t original;       /* The element of which it is a reconstructed copy, or itself. */
    uint16_t rule;
    uint8_t name_length;
    bool is_closed : 1;
    bool childless : 1;    /* Void, or closed by its `/>`. */
    bool is_foreign : 1;   /* In SVG or MathML. */
    bool is_flattened : 1; /* Whether its descendants were moved up into it. */
};

struct attribute {
    uint32_t key, node, start, end;
    uint32_t previous; /* In its bucket, counted from 1. */
};

/* Text with no tag or comment inside it. */
struct text_run {
    uint32_t node, start, end;
};

struct outline {
    const struct tag_table *tags;
    const byte *page, *end;
    uint64_t wanted_attributes;   /* A bit for the `attribute_bucket` of each. */
    uint32_t last_attributes[64]; /* Of each bucket, counted from 1. */
    bool uses_rule[RULE_SLOTS];   /* Whether any element has the rule in that slot. */
    bool wants_text;
    bool is_legacy; /* See `prune`. */
    /* Tags that come after their element was implied, and give it their attributes. */
    struct span late_html, late_body;
    uint32_t head, body; /* 0 for none. */
    uint32_t depth;      /* Of the deepest element. */
    enum stage stage;
    bool is_xhtml;
    uint32_t first_placeholder; /* Of a streamed segment, or 0. */
    bool
        is_irregular; /* Whether a browser would move nodes, which the outline only approximates. */
    uint32_t
        first_movable; /* At a checkpoint, the first node that later markup could still move. */
    /* At a checkpoint, elements that are still open reach to the page's end. */
    size_t first_checkpoint;
    bool (*can_stop)(struct outline *outline, const byte *at);
    LIST(struct node) nodes;
    LIST(struct attribute) attributes;
    LIST(struct text_run) runs;
    LIST(struct mark) marks;
};

HOT uint32_t flags_of(const struct outline *outline, uint32_t node)
{
    return outline->tags->rules[outline->nodes.items[node].rule].flags;
}

HOT struct span start_tag_of(const struct outline *outline, uint32_t index)
{
    const struct node *node = &outline->nodes.items[outline->nodes.items[index].original];
    if (node->start < node->content)
        return (struct span){outline->page + node->start, outline->page + node->content};
    return index == ROOT_NODE       ? outline->late_html
           : index == outline->body ? outline->late_body
                                    : NO_SPAN;
}

/* Past the line break that a browser drops at the start of a `pre` or the like, if there is one. */
HOT const byte *skip_first_newline(const struct outline *outline, uint32_t index)
{
    const struct node *node = &outline->nodes.items[index];
    const byte *at = outline->page + node->content;
    if (flags_of(outline, index) & TAG_DROPS_NEWLINE && !node->is_foreign && !node->childless) {
        at += at < outline->end && *at == '\r';
        at += at < outline->end && *at == '\n';
    }
    return at;
}

/* Fills in the lists. Free them with `free_outline`, whatever the outcome. */
enum outcome read_outline(struct outline *outline);
void free_outline(struct outline *outline);

/* Whether the tag whose name ends at `at` has an id like React's `B:0`, with `kind` in it. */
bool find_streaming_id(const byte *at, const byte *end, const char *kind, struct span *id);

bool add_mark(struct outline *outline, struct mark mark);

/* The view for an outcome that has marks. */
struct view report_marks(struct outline *outline, enum outcome outcome);

/* Makes siblings of the middle of each chain of ancestors that is too long for libxml2. */
enum outcome flatten_outline(struct outline *outline);
