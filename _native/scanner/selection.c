/* Turns the sets that a plan keeps into the elements of a view. */
#include "sets.h"

enum {
    EMPTY_SET = 0, /* What a plan's first operation makes. */
    MOST_GLANCES = 256, /* At descendants, for one with text. */
    LARGEST_SAMPLE = 1024,
    MOST_SHORTLISTS = 64,
    MOST_ROUNDS = 8
};

struct kept_sets {
    const set_word *shells, *samples, *texts, *prose, *subtrees;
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
    set_word *sets[] = {s->shown, s->copied, s->texts, s->dressed};
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++)
        add_range(sets[i], top, stop);
}

static void keep_texts(const struct selection *s, uint32_t owner)
{
    const struct node *nodes = s->outline->nodes.items;
    add(s->texts, owner);
    for (uint32_t child = owner + 1; child <= nodes[owner].last; child = nodes[child].last + 1)
        add(s->shown, child);
}

static void keep_prose(const struct selection *s, uint32_t top)
{
    const struct node *nodes = s->outline->nodes.items;
    show(s, top);
    add(s->firm, top);
    for (uint32_t node = top; node <= nodes[top].last; node++) {
        if (has(s->prose, node) || (node != top && flags_of(s->outline, node) & TAG_UNSEEN)) {
            node = nodes[node].last;
        } else {
            add(s->shown, node);
            add(s->prose, node);
        }
    }
}

/* Whether the character may be a space or invisible. All such outside ASCII are in these rows. */
static bool may_be_blank(const byte *at, const byte *end)
{
    if (*at < 0x80)
        return *at <= ' ' || *at == '<' || *at == '&';
    if (end - at < 3)
        return true;
    bool is_punctuation = at[2] >= 0x90 && at[2] < 0xA8;
    return (*at == 0xC2 && (at[1] <= 0xA0 || at[1] == 0xAD)) || (*at == 0xE1 && at[1] == 0x9A) ||
           (*at == 0xE2 && (at[1] == 0x81 || (at[1] == 0x80 && !is_punctuation))) ||
           starts_with(at, end, "\xE3\x80\x80");
}

/* The first character of the element's content, if it is one that nobody takes for a space. */
static const byte *opening_text(const struct selection *s, uint32_t index)
{
    const struct node *node = &s->outline->nodes.items[index];
    const byte *end = s->outline->page + node->end,
               *at = skip_spaces(s->outline->page + node->content, end);
    return at < end && !may_be_blank(at, end) ? at : NULL;
}

/* Sees to it that the view has some text at or below `top`, if the page has. */
static void keep_sample(const struct selection *s, uint32_t top)
{
    const struct node *nodes = s->outline->nodes.items;
    uint32_t node = top, sample = DOCUMENT_NODE;
    bool has_all_text = true;
    for (; node <= nodes[top].last && node - top < MOST_GLANCES; node++) {
        bool is_kept = has(s->prose, node) || has(s->texts, node);
        bool is_small =
            nodes[node].last == node && nodes[node].end - nodes[node].start < LARGEST_SAMPLE;
        const byte *text = is_kept || (is_small && !sample) ? opening_text(s, node) : NULL;
        if (text && (*text < 0x80 || !s->outline->is_legacy)) {
            if (is_kept)
                return;
            sample = node;
        }
        has_all_text &= is_kept;
    }
    if (sample)
        keep_prose(s, sample);
    else if (!has_all_text || node <= nodes[top].last)
        keep_subtree(s, top);
}

static void keep(const struct selection *s, const struct kept_sets *sets, uint32_t node)
{
    if (has(s->copied, node))
        return;
    show(s, node);
    add(s->firm, node);
    /* Text outside the body decides where the body starts, so it comes with all around it. */
    bool is_outer = node <= ROOT_NODE || node == s->outline->head;
    if (has(sets->subtrees, node) || (is_outer && has(sets->texts, node)) ||
        (node == DOCUMENT_NODE && (has(sets->prose, node) || has(sets->samples, node)))) {
        keep_subtree(s, node);
        return;
    }
    if (has(sets->texts, node))
        keep_texts(s, node);
    if (has(sets->prose, node))
        keep_prose(s, node);
    if (has(sets->samples, node))
        keep_sample(s, node);
}

static set_word members_at(const struct kept_sets *sets, size_t index)
{
    return sets->shells[index] | sets->samples[index] | sets->texts[index] | sets->prose[index] |
           sets->subtrees[index];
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
        if (opening_text(s, node))
            return true;
    return false;
}

/* Keeps the members up to the first that looks visible and filled, and gives whether one does. */
static bool keep_first_members(const struct selection *s, const struct kept_sets *sets,
                               uint32_t *next)
{
    bool is_promising = false;
    for (*next = next_kept(s, sets, 0, NULL); *next < node_count(s) && !is_promising;) {
        is_promising = !has(set_at(s, s->plan->hidden), *next) && looks_filled(s, sets, *next);
        keep_up_to(s, sets, next, *next);
    }
    return is_promising;
}

/* A later member may be in the view for another reason. Then all before it must be there too. */
static bool close_gaps(const struct selection *s, const struct kept_sets *sets, uint32_t *next)
{
    uint32_t before = *next, shown;
    while ((shown = next_kept(s, sets, *next, s->shown)) < node_count(s))
        keep_up_to(s, sets, next, shown);
    return *next != before;
}

static struct kept_sets sets_of(const struct selection *s, const struct keep *keep)
{
    return (struct kept_sets){set_at(s, keep->shells), set_at(s, keep->samples),
                              set_at(s, keep->texts), set_at(s, keep->prose),
                              set_at(s, keep->subtrees)};
}

/* Samples come last, since text that is kept for another reason will do. */
static void keep_all(const struct selection *s)
{
    struct keep without_samples = s->plan->keep;
    without_samples.samples = EMPTY_SET;
    struct kept_sets sets = sets_of(s, &without_samples);
    uint32_t first = next_kept(s, &sets, 0, NULL);
    keep_up_to(s, &sets, &first, node_count(s));
    sets = sets_of(s, &(struct keep){.samples = s->plan->keep.samples});
    FOR_EACH (node, sets.samples, node_count(s))
        keep(s, &sets, node);
}

static bool keep_shortlists(const struct selection *s, struct view *view)
{
    const struct plan *plan = s->plan;
    struct kept_sets lists[MOST_SHORTLISTS];
    uint32_t next[MOST_SHORTLISTS];
    bool are_promising = true;
    for (uint32_t i = 0; i < plan->shortlist_count; i++) {
        lists[i] = sets_of(s, &plan->shortlists[i]);
        are_promising &= keep_first_members(s, &lists[i], &next[i]);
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
    return are_promising;
}

static void add_all(const struct selection *s, set_word *set, const set_word *others)
{
    for (size_t i = 0, words = words_for(node_count(s)); i < words; i++)
        set[i] |= others[i];
}

static void settle_shape(const struct selection *s)
{
    const struct plan *plan = s->plan;
    for (uint32_t i = 0; i < plan->attribute_count; i++)
        add_all(s, s->labelled, set_at(s, plan->attributes[i].holders));
    add_all(s, s->dressed, set_at(s, plan->dressed));
    /* What stands directly in these decides where the body starts. */
    add(s->rigid, DOCUMENT_NODE);
    add(s->rigid, ROOT_NODE);
    add(s->rigid, s->outline->head);
    add_all(s, s->rigid, set_at(s, plan->rigid));
    add_all(s, s->rigid, s->texts);
    const set_word *firm[] = {set_at(s, plan->firm), s->rigid, s->dressed, s->labelled};
    for (size_t i = 0; i < sizeof firm / sizeof *firm; i++)
        add_all(s, s->firm, firm[i]);
}

bool select_elements(const struct selection *s, struct view *view)
{
    add(s->shown, DOCUMENT_NODE);
    show(s, s->outline->body ? s->outline->body : ROOT_NODE); /* A frameset has no body. */
    keep_all(s);
    bool are_promising = keep_shortlists(s, view);
    settle_shape(s);
    return are_promising;
}
