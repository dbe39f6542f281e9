/* Writes the kept elements as markup that parses into the same shape as the page did. */
#include "sets.h"

struct writer {
    const struct outline *outline;
    LIST(char) markup;
    size_t next_stray;
    enum outcome outcome;
};

static void write_bytes(struct writer *w, const void *bytes, size_t size) {
    if (!RESERVE(w->markup, size)) {
        w->outcome = OUT_OF_MEMORY;
        return;
    }
    memcpy(w->markup.items + w->markup.count, bytes, size);
    w->markup.count += size;
}

static void copy_span(struct writer *w, uint32_t start, uint32_t end) {
    write_bytes(w, w->outline->page + start, end - start);
}

static void write_bare_tag(struct writer *w, const char *opening, const struct node *node) {
    write_bytes(w, opening, strlen(opening));
    if (node->name_length <= sizeof node->key) write_bytes(w, &node->key, node->name_length);
    else copy_span(w, node->start + 1, node->start + 1 + node->name_length);
    write_bytes(w, ">", 1);
}

static void write_start_tag(struct writer *w, const struct node *node) {
    if (node->start == node->content) write_bare_tag(w, "<", node);
    else copy_span(w, node->start, node->content);
}

static void write_end_tag(struct writer *w, const struct node *node) {
    /* The page may end inside a comment or raw text, where an end tag would be content. */
    bool ends_page = w->outline->page + node->end == w->outline->end;
    if (!node->childless && !ends_page) write_bare_tag(w, "</", node);
}

static void copy_content(struct writer *w, const struct node *node) {
    uint32_t at = node->content;
    for (; w->next_stray < w->outline->strays.count; w->next_stray++) {
        const struct stray_tag *stray = &w->outline->strays.items[w->next_stray];
        if (stray->start >= node->end) break;
        if (stray->start < at) continue;
        if (stray->closed_element) w->outcome = UNCLEAR_MARKUP;
        copy_span(w, at, stray->start);
        write_bytes(w, "</>", 3); /* Ignored, but it keeps `&am` and `p;` apart. */
        at = stray->end;
    }
    copy_span(w, at, node->end);
}

/* Copies an element's content, and closes the descendants that were closed along with it. */
static void write_content(struct writer *w, uint32_t top) {
    const struct node *nodes = w->outline->nodes.items;
    copy_content(w, &nodes[top]);
    for (uint32_t inner = nodes[top].last; inner != top; inner = nodes[inner].parent)
        if (nodes[inner].end == nodes[top].end) write_end_tag(w, &nodes[inner]);
}

static void add_ancestors(const struct outline *outline, word *set) {
    const struct node *nodes = outline->nodes.items;
    FOR_EACH(member, set, (uint32_t)outline->nodes.count)
        for (uint32_t node = nodes[member].parent; !has(set, node); node = nodes[node].parent)
            add(set, node);
}

struct view write_view(const struct outline *outline, word *shells, const word *subtrees) {
    if (has(subtrees, DOCUMENT_NODE) || has(subtrees, ROOT_NODE) || has(subtrees, outline->body))
        return (struct view){NEEDS_WHOLE_PAGE, NULL, 0};
    const struct node *nodes = outline->nodes.items;
    uint32_t count = (uint32_t)outline->nodes.count, open = DOCUMENT_NODE;
    for (size_t i = 0; i < words_for(count); i++) shells[i] |= subtrees[i];
    add(shells, outline->head);
    add(shells, outline->body);
    add_ancestors(outline, shells);

    struct writer w = {.outline = outline};
    if (!RESERVE(w.markup, 8192)) return (struct view){OUT_OF_MEMORY, NULL, 0};
    for (uint32_t node = ROOT_NODE; (node = next_member(shells, node, count)) < count; node++) {
        for (; open != nodes[node].parent; open = nodes[open].parent) write_end_tag(&w, &nodes[open]);
        write_start_tag(&w, &nodes[node]);
        open = node;
        if (has(subtrees, node)) {
            write_content(&w, node);
            node = nodes[node].last;
        }
    }
    for (; open != DOCUMENT_NODE; open = nodes[open].parent) write_end_tag(&w, &nodes[open]);
    if (w.outcome == PRUNED) return (struct view){PRUNED, w.markup.items, w.markup.count};
    free(w.markup.items);
    return (struct view){w.outcome, NULL, 0};
}

void release(char *markup) { free(markup); }
