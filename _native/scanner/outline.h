/* The shape of the tree that the parser will build of the mended page, as offsets into the page. */
#pragma once
#include "api.h"
#include "bytes.h"
#include "list.h"

/* Nodes are numbered in document order. */
enum { DOCUMENT_NODE, ROOT_NODE };

/* A page within so many levels of the parser's limit may or may not be too deep for it. */
enum { DEPTH_MARGIN = 4 };

struct span {
    const byte *start, *end;
};

struct node {
    uint64_t key;
    uint32_t start; /* Its start tag: none if it is implied, and an end tag for some breaks. */
    uint32_t content;
    uint32_t end; /* Where the token that closes it starts. */
    uint32_t parent;
    uint32_t last;           /* Its last descendant, or itself. */
    uint32_t attributes_end; /* Its attributes start where the previous node's end. */
    uint16_t rule;
    uint8_t name_length;
    bool is_closed;
    bool childless;  /* Void, or written as `<name/>`. */
    bool has_shield;
    bool rearranged; /* By flattening, so that its markup no longer gives its content. */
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
    const struct dialect *dialect;
    const byte *page, *end;
    uint64_t wanted_attributes;   /* A bit for the `attribute_bucket` of each. */
    uint32_t last_attributes[64]; /* Of each bucket, counted from 1. */
    bool wants_text;
    bool is_legacy;         /* See `prune`. */
    /* Tags that come after their element was implied, and give it their attributes. */
    struct span late_html, late_body;
    uint32_t head, body;    /* 0 for none. */
    uint32_t depth;         /* Of the deepest element. */
    const byte *body_end;   /* The tag that ends the body, or NULL. */
    bool has_late_elements; /* After that tag. */
    bool has_shields;
    bool is_unclear;        /* Whether the parser may build another tree than this. */
    buffer *mended;         /* If given, it gets the page up to `mended_to`, with its mends. */
    const byte *mended_to;
    /* At a pause, elements that are still open reach to the page's end. */
    size_t first_pause;
    bool (*is_enough)(struct outline *outline, const byte *at);
    LIST(struct node) nodes;
    LIST(struct attribute) attributes;
    LIST(struct text_run) runs;
};

HOT uint32_t flags_of(const struct outline *outline, uint32_t node)
{
    return outline->dialect->rules[outline->nodes.items[node].rule].flags;
}

HOT struct span start_tag_of(const struct outline *outline, uint32_t index)
{
    const struct node *node = &outline->nodes.items[index];
    if (node->start < node->content)
        return (struct span){outline->page + node->start, outline->page + node->content};
    return index == ROOT_NODE       ? outline->late_html
           : index == outline->body ? outline->late_body
                                    : (struct span){NULL, NULL};
}

/* Fills in the lists. Free them with `free_outline`, whatever the outcome. */
enum outcome read_outline(struct outline *outline);
void free_outline(struct outline *outline);

/* Gives a page that is too deep the shape that it is parsed in. */
enum outcome flatten_outline(struct outline *outline);
