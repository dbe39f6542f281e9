/* Writes the kept elements as markup that parses into the same shape as the page does. */
#include "tokens.h"
#include "writer.h"

enum { MOST_GLANCES = 64 }; /* At the descendants of an element that could give way to them. */

static void write_name(struct writer *w, const char *opening, const struct node *node)
{
    write_string(w, opening);
    const void *name = w->outline->page + node->start + 1;
    write_bytes(w, node->name_length <= sizeof node->key ? &node->key : name, node->name_length);
}

static void write_end_tag(struct writer *w, const struct node *node)
{
    write_name(w, "</", node);
    write_string(w, ">");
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
    const struct node *node = &w->outline->nodes.items[index];
    struct span tag = start_tag_of(w->outline, index);
    const byte *start = tag.start, *end = tag.end;
    uint32_t flags = flags_of(w->outline, index);
    bool has_attributes = start && end - start > node->name_length + 2 && start[1] != '/';
    if (has_attributes && has(s->dressed, index)) {
        write_span(w, start, end);
    } else {
        write_name(w, "<", node);
        if (has_attributes && has(s->labelled, index))
            write_read_attributes(w, s, index, start + 1 + node->name_length, end);
        write_string(w, node->childless && !(flags & (TAG_VOID | TAG_EMPTY)) ? " />" : ">");
    }
    if (flags & TAG_EMPTY)
        write_end_tag(w, node);
    if (node->has_shield)
        write_string(w, w->outline->dialect->shield);
}

/* Whether the element's content can take its place inside `host`. */
static bool gives_way(const struct selection *s, uint32_t index, uint32_t host)
{
    const struct node *nodes = s->outline->nodes.items;
    const struct tag_rule *rules = s->outline->dialect->rules;
    uint32_t flags = flags_of(s->outline, index), glances = MOST_GLANCES;
    if (has(s->firm, index) || has(s->rigid, nodes[index].parent) ||
        flags & (TAG_RAW_TEXT | TAG_UNSEEN | TAG_NOTE))
        return false;
    uint64_t host_bit = rules[nodes[host].rule].bit;
    uint32_t notes = flags & TAG_FOREIGN ? TAG_NOTE : 0;
    uint32_t stop = host_bit || notes ? nodes[index].last + 1 : 0;
    for (uint32_t inner = index; (inner = next_member(s->shown, inner + 1, stop)) < stop;) {
        const struct tag_rule *rule = &rules[nodes[inner].rule];
        if (rule->closes & host_bit || rule->flags & notes || !glances--)
            return false;
    }
    return true;
}

/* Writes what an element holds from `at` to its child `next`, or to its end if that is no child. */
static void write_own_text(struct writer *w, const struct selection *s, uint32_t owner, uint32_t at,
                           uint32_t next)
{
    bool is_exact = has(s->texts, owner);
    if (!is_exact && (!has(s->prose, owner) || owner == ROOT_NODE))
        return;
    const struct node *nodes = w->outline->nodes.items;
    uint32_t end = next <= nodes[owner].last ? nodes[next].start : nodes[owner].end;
    if (nodes[owner].rearranged)
        w->outcome = UNCLEAR_MARKUP;
    else
        write_text(w, owner, w->outline->page + at, w->outline->page + end, is_exact);
}

/* A block that gives way leaves a space at each edge. */
static void write_edge(struct writer *w, const struct selection *s, uint32_t index)
{
    if (has(s->prose, index) && flags_of(w->outline, index) & TAG_BLOCK)
        write_space(w);
}

static void close_element(struct writer *w, const struct selection *s, uint32_t index, bool is_host)
{
    const struct node *node = &w->outline->nodes.items[index];
    /* The page may end inside a comment or raw text, where anything more would be content. */
    if (w->outline->page + node->end == w->outline->end)
        return;
    if (!is_host)
        write_edge(w, s, index);
    else if (!node->childless)
        write_end_tag(w, node);
}

/* The next element inside `parent` to write, after the text before it; or else `parent`. */
static uint32_t next_child(struct writer *w, const struct selection *s, uint32_t parent,
                           uint32_t at, uint32_t child)
{
    const struct node *nodes = w->outline->nodes.items;
    uint32_t stop = nodes[parent].last + 1;
    if (!has(s->texts, parent) && !has(s->prose, parent))
        return (child = next_member(s->shown, child, stop)) < stop ? child : parent;
    for (;; at = nodes[child].end, child = nodes[child].last + 1) {
        write_own_text(w, s, parent, at, child);
        if (child >= stop || has(s->shown, child))
            return child < stop ? child : parent;
    }
}

/* `hosts` gets, for each element, the nearest one at or above it whose tags are written. */
static void write_elements(struct writer *w, const struct selection *s, uint32_t *hosts)
{
    const struct node *nodes = w->outline->nodes.items;
    uint32_t open = hosts[DOCUMENT_NODE] = DOCUMENT_NODE, next = ROOT_NODE;
    while (next != DOCUMENT_NODE && w->outcome == DONE) {
        if (next == open) {
            close_element(w, s, next, hosts[next] == next);
            open = nodes[next].parent;
            next = next_child(w, s, open, nodes[next].end, nodes[next].last + 1);
            continue;
        }
        hosts[next] = gives_way(s, next, hosts[open]) ? hosts[open] : next;
        if (hosts[next] == next)
            write_start_tag(w, s, next);
        else
            write_edge(w, s, next);
        open = next;
        next = next_child(w, s, open, nodes[open].content, open + 1);
    }
}

enum outcome write_view(const struct selection *selection, uint32_t *scratch, struct view *view)
{
    if (has(selection->copied, selection->outline->body))
        return NEEDS_WHOLE_PAGE;
    struct writer w = {.outline = selection->outline};
    if (!RESERVE(w.markup, 1024))
        return OUT_OF_MEMORY;
    write_elements(&w, selection, scratch);
    if (w.outcome != DONE) {
        free(w.markup.items);
        return w.outcome;
    }
    view->markup = w.markup.items;
    view->size = w.markup.count;
    view->needs_tidying = w.outline->has_shields || has(selection->texts, w.outline->body);
    return DONE;
}

void release(char *markup) { free(markup); }
