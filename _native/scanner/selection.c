/* Turns the sets that a plan keeps into the elements of a view. */
#include "sets.h"

enum {
    MOST_GLANCES = 256, /* At descendants, for one with text. */
    LARGEST_SAMPLE = 1024,
    MOST_SHORTLISTS = 64,
    MOST_ROUNDS = 8
};

struct kept_sets {
    const set_word *shells, *samples, *texts, *subtrees;
};

static uint32_t node_count(const struct selection *s) { return (uint32_t)s->outline->nodes.count; }

static void show(const struct selection *s, uint32_t node)
{
    for (; !has(s->shown, node); node = s->outline->nodes.items[node].parent)
        add(s->shown, node);
}

static void keep_subtree(const struct selection *s, uint32_t top)
{
    uint32_t stop = s->outline->nodes.items[top].last + 1;
    show(s, top);
    add(s->dressed, top);
    add_range(s->shown, top, stop);
    add_range(s->copied, top, stop);
}

/* Whether the element's content starts with a character that nobody takes for a space. */
static bool starts_with_text(const struct selection *s, uint32_t index)
{
    const struct node *node = &s->outline->nodes.items[index];
    const byte *end = s->outline->page + node->end,
               *at = skip_spaces(s->outline->page + node->content, end);
    return at < end && *at > ' ' && *at != '<' && *at != '&' && *at != 0xC2 &&
           (*at < 0xE1 || *at > 0xE3);
}

/* A small element with text at or below `top`, or else `top` itself. */
static uint32_t sample_of(const struct selection *s, uint32_t top)
{
    const struct node *nodes = s->outline->nodes.items;
    for (uint32_t node = top; node <= nodes[top].last && node - top < MOST_GLANCES; node++)
        if (nodes[node].last == node && nodes[node].end - nodes[node].start < LARGEST_SAMPLE &&
            starts_with_text(s, node))
            return node;
    return top;
}

static void keep(const struct selection *s, const struct kept_sets *sets, uint32_t node)
{
    const struct node *nodes = s->outline->nodes.items;
    if (has(s->copied, node))
        return;
    show(s, node);
    add(s->dressed, node);
    /* Text outside the body decides where the body starts, so it comes with all around it. */
    bool is_outer = node <= ROOT_NODE || node == s->outline->head;
    if (has(sets->subtrees, node) || (is_outer && has(sets->texts, node))) {
        keep_subtree(s, node);
    } else if (has(sets->texts, node)) {
        add(s->texts, node);
        for (uint32_t child = node + 1; child <= nodes[node].last; child = nodes[child].last + 1)
            add(s->shown, child);
    }
    if (has(sets->samples, node) && !has(s->copied, node))
        keep_subtree(s, sample_of(s, node));
}

static set_word members_at(const struct kept_sets *sets, size_t index)
{
    return sets->shells[index] | sets->samples[index] | sets->texts[index] | sets->subtrees[index];
}

/* The first member at or after `node` that is also in `among`, if that is given. */
static uint32_t next_kept(const struct selection *s, const struct kept_sets *sets, uint32_t node,
                          const set_word *among)
{
    set_word wanted = ~(set_word)0 << node % 64;
    for (size_t i = node / 64; i < words_for(node_count(s)); i++, wanted = ~(set_word)0) {
        set_word bits = members_at(sets, i) & wanted & (among ? among[i] : wanted);
        if (bits)
            return (uint32_t)(i * 64 + lowest_bit(bits));
    }
    return node_count(s);
}

/* Keeps the members from `*next` up to `last`, and leaves `*next` at the first that is not kept. */
static void keep_up_to(const struct selection *s, const struct kept_sets *sets, uint32_t *next,
                       uint32_t last)
{
    for (; *next <= last && *next < node_count(s); *next = next_kept(s, sets, *next + 1, NULL)) {
        keep(s, sets, *next);
        /* An element's last text comes after whatever its descendants hold. */
        uint32_t inside = s->outline->nodes.items[*next].last;
        if (has(sets->texts, *next) && inside > last)
            last = inside;
    }
}

/* A guess, from how the text starts. A wrong one costs only time. */
static bool looks_filled(const struct selection *s, const struct kept_sets *sets, uint32_t member)
{
    const struct node *nodes = s->outline->nodes.items;
    if (has(sets->shells, member) || nodes[member].childless)
        return true;
    uint32_t last = has(sets->texts, member) ? member : nodes[member].last;
    for (uint32_t node = member; node <= last && node - member < MOST_GLANCES; node++)
        if (starts_with_text(s, node))
            return true;
    return false;
}

/* Keeps the members up to the first that looks visible and filled. Gives the next. */
static uint32_t keep_first_members(const struct selection *s, const struct kept_sets *sets,
                                   const set_word *hidden)
{
    uint32_t next = next_kept(s, sets, 0, NULL);
    for (bool is_promising = false; next < node_count(s) && !is_promising;) {
        is_promising = !has(hidden, next) && looks_filled(s, sets, next);
        keep_up_to(s, sets, &next, next);
    }
    return next;
}

/* A later member may be in the view for another reason. Then all before it must be there too. */
static bool close_gaps(const struct selection *s, const struct kept_sets *sets, uint32_t *next)
{
    uint32_t before = *next, shown;
    while ((shown = next_kept(s, sets, *next, s->shown)) < node_count(s))
        keep_up_to(s, sets, next, shown);
    return *next != before;
}

static struct kept_sets sets_of(const struct selection *s, const struct keep *keep,
                                const set_word *sets)
{
    size_t words = words_for(node_count(s));
    return (struct kept_sets){sets + keep->shells * words, sets + keep->samples * words,
                              sets + keep->texts * words, sets + keep->subtrees * words};
}

void select_elements(const struct selection *s, const struct plan *plan, const set_word *sets,
                     struct view *view)
{
    size_t words = words_for(node_count(s));
    memcpy(s->dressed, sets + plan->dressed * words, words * sizeof *sets);
    add(s->shown, DOCUMENT_NODE);
    show(s, s->outline->head);
    show(s, s->outline->body);
    struct kept_sets all = sets_of(s, &plan->keep, sets), lists[MOST_SHORTLISTS];
    uint32_t first = next_kept(s, &all, 0, NULL), next[MOST_SHORTLISTS];
    keep_up_to(s, &all, &first, node_count(s));

    for (uint32_t i = 0; i < plan->shortlist_count; i++) {
        lists[i] = sets_of(s, &plan->shortlists[i], sets);
        next[i] = keep_first_members(s, &lists[i], sets + plan->hidden * words);
    }
    for (int round = 0, changed = true; changed; round++) {
        changed = false;
        for (uint32_t i = 0; i < plan->shortlist_count; i++) {
            if (round == MOST_ROUNDS)
                keep_up_to(s, &lists[i], &next[i], node_count(s));
            changed |= close_gaps(s, &lists[i], &next[i]);
        }
    }
    for (uint32_t i = 0; i < plan->shortlist_count; i++) {
        view->shortened |= (uint64_t)(next[i] < node_count(s)) << i;
        view->absent |= (uint64_t)(next_kept(s, &lists[i], 0, NULL) == node_count(s)) << i;
    }
}
