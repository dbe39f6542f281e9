/* Reshapes an outline as `structominer/page/flattening.py` reshapes a page that is too deep. */
#include "outline.h"

struct level {
    uint32_t depth, height;
    uint32_t tall_child; /* The first, before which the element is closed; or 0. */
    uint32_t anchor;     /* The ancestor, or itself, that takes in what is moved up; or 0. */
};

static void measure(const struct outline *outline, struct level *levels)
{
    const struct node *nodes = outline->nodes.items;
    const struct dialect *dialect = outline->dialect;
    for (uint32_t i = ROOT_NODE; i < outline->nodes.count; i++) {
        const struct level *parent = &levels[nodes[i].parent];
        levels[i].depth = parent->depth + 1;
        uint32_t spare = dialect->rules[nodes[i].rule].bit ? dialect->spare_levels : 0;
        bool is_anchor = !parent->anchor && levels[i].depth >= dialect->outer_levels + spare;
        levels[i].anchor = is_anchor ? i : parent->anchor;
    }
    for (uint32_t i = (uint32_t)outline->nodes.count - 1; i > DOCUMENT_NODE; i--) {
        struct level *parent = &levels[nodes[i].parent];
        if (levels[i].height >= parent->height)
            parent->height = levels[i].height + 1;
        bool can_be_cut = parent->anchor && parent->anchor != nodes[i].parent;
        if (can_be_cut && levels[i].height >= dialect->inner_levels)
            parent->tall_child = i;
    }
}

static enum outcome move_to_anchors(struct outline *outline, const struct level *levels)
{
    struct node *nodes = outline->nodes.items;
    const struct tag_rule *rules = outline->dialect->rules;
    for (uint32_t i = ROOT_NODE; i < outline->nodes.count; i++) {
        uint32_t cut = levels[nodes[i].parent].tall_child, anchor = levels[i].anchor;
        if (cut && i >= cut) {
            if (rules[nodes[i].rule].closes & rules[nodes[anchor].rule].bit)
                return UNCLEAR_MARKUP;
            nodes[i].parent = anchor;
            for (; !nodes[anchor].rearranged; anchor = nodes[anchor].parent)
                nodes[anchor].rearranged = true;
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
    return DONE;
}

enum outcome flatten_outline(struct outline *outline)
{
    /* The parser has late elements one level higher than the outline has, and shields besides. */
    if (outline->depth < outline->dialect->parser_depth + DEPTH_MARGIN ||
        outline->has_late_elements || outline->has_shields)
        return UNCLEAR_MARKUP;
    struct level *levels = calloc(outline->nodes.count, sizeof *levels);
    if (!levels)
        return OUT_OF_MEMORY;
    measure(outline, levels);
    enum outcome outcome = move_to_anchors(outline, levels);
    free(levels);
    return outcome;
}
