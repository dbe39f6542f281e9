/* Writes the kept elements as markup that parses into the same shape as the page did. */
#include "sets.h"

struct writer {
    const struct outline *outline;
    LIST(char) markup;
    size_t next_stray;
    enum outcome outcome;
};

static void write_bytes(struct writer *w, const void *bytes, size_t size)
{
    if (!RESERVE(w->markup, size)) {
        w->outcome = OUT_OF_MEMORY;
        return;
    }
    memcpy(w->markup.items + w->markup.count, bytes, size);
    w->markup.count += size;
}

static void copy_span(struct writer *w, uint32_t start, uint32_t end)
{
    write_bytes(w, w->outline->page + start, end - start);
}

static void write_bare_tag(struct writer *w, const char *opening, const struct node *node)
{
    write_bytes(w, opening, strlen(opening));
    if (node->name_length <= sizeof node->key)
        write_bytes(w, &node->key, node->name_length);
    else
        copy_span(w, node->start + 1, node->start + 1 + node->name_length);
    if (node->childless)
        write_bytes(w, "/", 1);
    write_bytes(w, ">", 1);
}

static void write_start_tag(struct writer *w, const struct node *node, bool is_dressed)
{
    if (is_dressed && node->start < node->content)
        copy_span(w, node->start, node->content);
    else
        write_bare_tag(w, "<", node);
}

static void write_end_tag(struct writer *w, const struct node *node)
{
    /* The page may end inside a comment or raw text, where an end tag would be content. */
    bool ends_page = w->outline->page + node->end == w->outline->end;
    if (!node->childless && !ends_page)
        write_bare_tag(w, "</", node);
}

static void copy_content(struct writer *w, uint32_t at, uint32_t end)
{
    for (; w->next_stray < w->outline->strays.count; w->next_stray++) {
        const struct stray_tag *stray = &w->outline->strays.items[w->next_stray];
        if (stray->start >= end)
            break;
        if (stray->start < at)
            continue;
        if (stray->closed_element)
            w->outcome = UNCLEAR_MARKUP;
        copy_span(w, at, stray->start);
        write_bytes(w, "</>", 3); /* Ignored, but it keeps `&am` and `p;` apart. */
        at = stray->end;
    }
    copy_span(w, at, end);
}

/* Copies an element's content, and closes the descendants that were closed along with it. */
static void write_subtree(struct writer *w, uint32_t top)
{
    const struct node *nodes = w->outline->nodes.items;
    copy_content(w, nodes[top].content, nodes[top].end);
    for (uint32_t inner = nodes[top].last; inner != top; inner = nodes[inner].parent)
        if (nodes[inner].end == nodes[top].end)
            write_end_tag(w, &nodes[inner]);
}

/* Copies what an element holds from `at` to its child `next`, or to its end if that is no child. */
static void write_own_text(struct writer *w, uint32_t owner, uint32_t at, uint32_t next)
{
    const struct node *nodes = w->outline->nodes.items;
    copy_content(w, at, next <= nodes[owner].last ? nodes[next].start : nodes[owner].end);
}

/* Closes an element, and goes on with its parent's text if that is kept. Gives the parent. */
static uint32_t leave(struct writer *w, const set_word *texts, uint32_t index)
{
    const struct node *node = &w->outline->nodes.items[index];
    bool text_follows = has(texts, node->parent);
    bool starts_with_end_tag = text_follows &&
                               node->end < w->outline->nodes.items[node->parent].end &&
                               starts_with(w->outline->page + node->end, w->outline->end, "</");
    if (!starts_with_end_tag)
        write_end_tag(w, node);
    if (text_follows)
        write_own_text(w, node->parent, node->end, node->last + 1);
    return node->parent;
}

static void write_elements(struct writer *w, const struct selection *selection)
{
    const struct node *nodes = w->outline->nodes.items;
    uint32_t count = (uint32_t)w->outline->nodes.count, open = DOCUMENT_NODE;
    for (uint32_t node = ROOT_NODE; (node = next_member(selection->shown, node, count)) < count;
         node++) {
        while (open != nodes[node].parent)
            open = leave(w, selection->texts, open);
        write_start_tag(w, &nodes[node], has(selection->dressed, node));
        open = node;
        bool is_copied = has(selection->copied, node), has_text = has(selection->texts, node);
        if (nodes[node].rearranged && (is_copied || has_text))
            w->outcome = UNCLEAR_MARKUP;
        if (w->outcome != PRUNED)
            return;
        if (is_copied) {
            write_subtree(w, node);
            node = nodes[node].last;
        } else if (has_text) {
            write_own_text(w, node, nodes[node].content, node + 1);
        }
    }
    while (open != DOCUMENT_NODE)
        open = leave(w, selection->texts, open);
}

enum outcome write_view(const struct selection *selection, struct view *view)
{
    if (has(selection->copied, selection->outline->body))
        return NEEDS_WHOLE_PAGE;
    struct writer w = {.outline = selection->outline};
    if (!RESERVE(w.markup, 8192))
        return OUT_OF_MEMORY;
    write_elements(&w, selection);
    if (w.outcome != PRUNED) {
        free(w.markup.items);
        return w.outcome;
    }
    view->markup = w.markup.items;
    view->size = w.markup.count;
    return PRUNED;
}

void release(char *markup) { free(markup); }
