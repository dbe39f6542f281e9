/* Reshapes an outline that is too deep for libxml2. The outermost and the innermost levels keep
   their shape, so paths from the root still work, and so does every small structure. */
#include "outline.h"

struct level {
    uint32_t depth, height;
    uint32_t tall_child; /* The first child with `inner_levels` below it, where it is cut; or 0. */
    uint32_t anchor;     /* The ancestor-or-self that becomes the parent of what is cut; or 0. */
};

static void measure(const struct outline *outline, struct level *levels)
{
    const struct node *nodes = outline->nodes.items;
    for (uint32_t i = ROOT_NODE; i < outline->nodes.count; i++) {
        const struct level *parent = &levels[nodes[i].parent];
        levels[i].depth = parent->depth + 1;
        levels[i].anchor = levels[i].depth == outline->tags->outer_levels ? i : parent->anchor;
    }
    for (uint32_t i = (uint32_t)outline->nodes.count - 1; i > DOCUMENT_NODE; i--) {
        struct level *parent = &levels[nodes[i].parent];
        if (levels[i].height >= parent->height)
            parent->height = levels[i].height + 1;
        bool can_be_cut = parent->anchor && parent->anchor != nodes[i].parent;
        if (can_be_cut && levels[i].height >= outline->tags->inner_levels)
            parent->tall_child = i;
    }
}

static void move_to_anchors(struct outline *outline, const struct level *levels)
{
    struct node *nodes = outline->nodes.items;
    for (uint32_t i = ROOT_NODE; i < outline->nodes.count; i++) {
        uint32_t cut = levels[nodes[i].parent].tall_child;
        if (cut && i >= cut) {
            nodes[i].parent = levels[i].anchor;
            nodes[levels[i].anchor].is_flattened = true;
        }
        if (levels[i].tall_child) {
            nodes[i].last = levels[i].tall_child - 1;
            nodes[i].end = nodes[levels[i].tall_child].start;
        }
    }
    for (size_t i = 0; i < outline->runs.count; i++) {
        struct text_run *run = &outline->runs.items[i];
        if (run->start >= nodes[run->node].end)
            run->node = levels[run->node].anchor;
    }
}

enum outcome flatten_outline(struct outline *outline)
{
    struct level *levels = calloc(outline->nodes.count, sizeof *levels);
    if (!levels)
        return OUT_OF_MEMORY;
    measure(outline, levels);
    move_to_anchors(outline, levels);
    free(levels);
    return DONE;
}
