/* Writes the kept elements as markup that libxml2 parses into the shape of the outline. */
#include "tokens.h"
#include "writer.h"

enum { MAX_LOOKAHEAD = 64 }; /* Past so many descendants, an svg keeps its tag unexamined. */

static void write_name(struct writer *w, const char *opening, const struct node *node)
{
    write_string(w, opening);
    const void *name = w->outline->page + node->start + 1;
    write_bytes(w, node->name_length <= sizeof node->key ? &node->key : name, node->name_length);
}

bool is_read(const struct selection *s, uint32_t index, struct span name)
{
    for (uint32_t i = 0; i < s->plan->attribute_count; i++) {
        const struct read_attribute *read = &s->plan->attributes[i];
        if (read->length == (size_t)(name.end - name.start) &&
            has(set_at(s, read->holders), index) &&
            same_letters(name.start, (const byte *)read->name, read->length))
            return true;
    }
    return false;
}

static void write_read_attributes(struct writer *w, const struct selection *s, uint32_t index,
                                  const byte *at, const byte *end)
{
    for (struct span name; (at = next_attribute(at, end, w->outline->end, &name));) {
        if (is_read(s, index, name)) {
            write_string(w, " ");
            write_span(w, name.start, at);
        }
    }
}

static void write_start_tag(struct writer *w, const struct selection *s, uint32_t index)
{
    const struct node *nodes = w->outline->nodes.items, *node = &nodes[index];
    struct span tag = start_tag_of(w->outline, index);
    write_name(w, "<", node);
    if (tag.start && (has(s->keep_attributes, index) || has(s->keep_read_attributes, index))) {
        const byte *attributes = tag.start + 1 + node->name_length;
        while (!ends_name(*attributes)) /* The rest of a name that is too long. */
            attributes++;
        if (!has(s->keep_attributes, index)) {
            write_read_attributes(w, s, index, attributes, tag.end);
        } else {
            write_span(w, attributes, tag.end - 1);
            /* libxml2 would take `/>` for the element's end. */
            if (tag.end[-2] == '/')
                write_string(w, " ");
        }
    }
    write_string(w, ">");
}

static void write_end_tag(struct writer *w, uint32_t index)
{
    const struct node *node = &w->outline->nodes.items[index];
    if (flags_of(w->outline, index) & TAG_VOID_IN_LIBXML2)
        return;
    write_name(w, "</", node);
    /* A line break that was dropped goes here, so that later lines keep their numbers. */
    if (skip_first_newline(w->outline, index) > w->outline->page + node->content)
        write_string(w, "\n");
    write_string(w, ">");
}

/* Wraps an element whose start tag would make libxml2 close the one around it. */
static void write_shield(struct writer *w, const char *opening, uint32_t index, uint32_t parent)
{
    const struct node *nodes = w->outline->nodes.items;
    const struct tag_table *tags = w->outline->tags;
    if (!(tags->rules[nodes[index].rule].closes & tags->rules[nodes[parent].rule].bit))
        return;
    write_string(w, opening);
    write_string(w, tags->shield);
    write_string(w, ">");
    w->has_shields = true;
}

/* Whether the element's content can take its place. */
static bool can_unwrap(const struct selection *s, uint32_t index)
{
    const struct node *node = &s->outline->nodes.items[index];
    uint32_t flags = flags_of(s->outline, index), lookahead = MAX_LOOKAHEAD;
    if (has(s->keep_tag, index) || has(s->keep_child_tags, node->parent) ||
        flags & (TAG_RAW_TEXT | TAG_UNRENDERED | TAG_NOTE))
        return false;
    uint32_t stop = flags & TAG_FOREIGN ? node->last + 1 : 0;
    for (uint32_t inner = index; (inner = next_member(s->written, inner + 1, stop)) < stop;)
        if (flags_of(s->outline, inner) & TAG_NOTE || !lookahead--)
            return false;
    return true;
}

/* Writes what an element holds from `at` to its child `next`, or to its end if that is no child. */
static void write_own_text(struct writer *w, const struct selection *s, uint32_t owner, uint32_t at,
                           uint32_t next)
{
    bool is_exact = has(s->texts, owner);
    if (!is_exact && (!has(s->visible_text, owner) || owner == ROOT_NODE))
        return;
    const struct node *nodes = w->outline->nodes.items;
    uint32_t end = next <= nodes[owner].last ? nodes[next].start : nodes[owner].end;
    const byte *start = w->outline->page + at;
    if (at == nodes[owner].content)
        start = skip_first_newline(w->outline, owner);
    write_text(w, owner, start, w->outline->page + end, is_exact);
}

/* A block that is unwrapped leaves a space at each edge. */
static void write_edge(struct writer *w, const struct selection *s, uint32_t index)
{
    if (has(s->visible_text, index) && flags_of(w->outline, index) & TAG_BLOCK)
        write_space(w);
}

/* The next element inside `parent` to write, after the text before it; or else `parent`. */
static uint32_t next_child(struct writer *w, const struct selection *s, uint32_t parent,
                           uint32_t at, uint32_t child)
{
    const struct node *nodes = w->outline->nodes.items;
    uint32_t stop = nodes[parent].last + 1;
    if (!has(s->texts, parent) && !has(s->visible_text, parent))
        return (child = next_member(s->written, child, stop)) < stop ? child : parent;
    for (;; at = nodes[child].end, child = nodes[child].last + 1) {
        write_own_text(w, s, parent, at, child);
        if (child >= stop || has(s->written, child))
            return child < stop ? child : parent;
    }
}

/* `hosts` gets, for each element, the nearest one at or above it whose tags are written. */
static void write_elements(struct writer *w, const struct selection *s, uint32_t *hosts)
{
    const struct node *nodes = w->outline->nodes.items;
    uint32_t open = hosts[DOCUMENT_NODE] = DOCUMENT_NODE,
             next = next_child(w, s, open, 0, ROOT_NODE);
    while (next != DOCUMENT_NODE && w->outcome == DONE) {
        if (next == open) {
            open = nodes[next].parent;
            if (hosts[next] == next) {
                write_end_tag(w, next);
                write_shield(w, "</", next, hosts[open]);
            } else {
                write_edge(w, s, next);
            }
            next = next_child(w, s, open, nodes[next].end, nodes[next].last + 1);
            continue;
        }
        hosts[next] = can_unwrap(s, next) ? hosts[open] : next;
        if (hosts[next] == next) {
            write_shield(w, "<", next, hosts[open]);
            write_start_tag(w, s, next);
        } else {
            write_edge(w, s, next);
        }
        open = next;
        next = next_child(w, s, open, nodes[open].content, open + 1);
    }
}

enum outcome write_view(const struct selection *selection, uint32_t *scratch, struct view *view)
{
    struct writer w = {.outline = selection->outline};
    size_t page_size = (size_t)(w.outline->end - w.outline->page);
    if (!RESERVE(w.markup, 1024 + (selection->plan ? 0 : page_size + page_size / 16)))
        return OUT_OF_MEMORY;
    write_elements(&w, selection, scratch);
    if (w.outcome != DONE) {
        free(w.markup.items);
        return w.outcome;
    }
    view->markup = w.markup.items;
    view->size = w.markup.count;
    view->has_shields = w.has_shields;
    return DONE;
}

void release(char *markup) { free(markup); }
