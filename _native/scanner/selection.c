/* Turns the sets that a plan keeps into the elements of a view. */
#include "sets.h"

enum {
    EMPTY_SET = 0,       /* The result of a plan's first operation. */
    MAX_LOOKAHEAD = 256, /* Descendants to search for text. Past them, more is kept. */
    LARGEST_SAMPLE = 1024,
    MAX_FIRST_MATCHES = 64,
    MAX_ROUNDS = 8
};

struct kept_sets {
    const set_word *shells, *text_samples, *texts, *visible_text, *subtrees;
};

static uint32_t node_count(const struct selection *s) { return (uint32_t)s->outline->nodes.count; }

static void include(const struct selection *s, uint32_t node)
{
    for (; !has(s->written, node); node = s->outline->nodes.items[node].parent)
        add(s->written, node);
}

static void keep_subtree(const struct selection *s, uint32_t top)
{
    uint32_t stop = s->outline->nodes.items[top].last + 1;
    include(s, top);
    set_word *sets[] = {s->written, s->in_subtree, s->texts, s->keep_attributes};
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++)
        add_range(sets[i], top, stop);
}

static void keep_own_text(const struct selection *s, uint32_t owner)
{
    const struct node *nodes = s->outline->nodes.items;
    add(s->texts, owner);
    for (uint32_t child = owner + 1; child <= nodes[owner].last; child = nodes[child].last + 1)
        add(s->written, child);
}

static void keep_visible_text(const struct selection *s, uint32_t top)
{
    const struct node *nodes = s->outline->nodes.items;
    include(s, top);
    add(s->keep_tag, top);
    for (uint32_t node = top; node <= nodes[top].last; node++) {
        if (has(s->visible_text, node) ||
            (node != top && flags_of(s->outline, node) & TAG_UNRENDERED)) {
            node = nodes[node].last;
        } else {
            add(s->written, node);
            add(s->visible_text, node);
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

/* The first character of the element's content, if it cannot be a space or invisible. */
static const byte *first_visible_byte(const struct selection *s, uint32_t index)
{
    const struct node *node = &s->outline->nodes.items[index];
    const byte *end = s->outline->page + node->end,
               *at = skip_spaces(s->outline->page + node->content, end);
    return at < end && !may_be_blank(at, end) ? at : NULL;
}

/* Makes sure that the view has some text at or below `top`, if the page has. */
static void keep_sample(const struct selection *s, uint32_t top)
{
    const struct node *nodes = s->outline->nodes.items;
    uint32_t node = top, sample = DOCUMENT_NODE;
    bool has_all_text = true;
    for (; node <= nodes[top].last && node - top < MAX_LOOKAHEAD; node++) {
        bool is_kept = has(s->visible_text, node) || has(s->texts, node);
        bool is_small =
            nodes[node].last == node && nodes[node].end - nodes[node].start < LARGEST_SAMPLE;
        const byte *text = is_kept || (is_small && !sample) ? first_visible_byte(s, node) : NULL;
        if (text && (*text < 0x80 || !s->outline->is_legacy)) {
            if (is_kept)
                return;
            sample = node;
        }
        has_all_text &= is_kept;
    }
    if (sample)
        keep_visible_text(s, sample);
    else if (!has_all_text || node <= nodes[top].last)
        keep_subtree(s, top);
}

static void keep(const struct selection *s, const struct kept_sets *sets, uint32_t node)
{
    if (has(s->in_subtree, node))
        return;
    include(s, node);
    add(s->keep_tag, node);
    /* Where libxml2 puts text outside the body depends on all that stands around it. */
    bool is_outer = node <= ROOT_NODE || node == s->outline->head;
    if (has(sets->subtrees, node) || (is_outer && has(sets->texts, node)) ||
        (node == DOCUMENT_NODE &&
         (has(sets->visible_text, node) || has(sets->text_samples, node)))) {
        keep_subtree(s, node);
        return;
    }
    if (has(sets->texts, node))
        keep_own_text(s, node);
    if (has(sets->visible_text, node))
        keep_visible_text(s, node);
    if (has(sets->text_samples, node))
        keep_sample(s, node);
}

static set_word members_at(const struct kept_sets *sets, size_t index)
{
    return sets->shells[index] | sets->text_samples[index] | sets->texts[index] |
           sets->visible_text[index] | sets->subtrees[index];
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
static bool seems_to_have_text(const struct selection *s, const struct kept_sets *sets,
                               uint32_t member)
{
    const struct node *nodes = s->outline->nodes.items;
    if (has(sets->shells, member) || nodes[member].childless)
        return true;
    uint32_t last = has(sets->texts, member) ? member : nodes[member].last;
    for (uint32_t node = member; node <= last && node - member < MAX_LOOKAHEAD; node++)
        if (first_visible_byte(s, node))
            return true;
    return false;
}

/* Keeps the members up to the first that seems visible and not blank, and gives whether one does.
 */
static bool keep_first_members(const struct selection *s, const struct kept_sets *sets,
                               uint32_t *next)
{
    bool is_found = false;
    for (*next = next_kept(s, sets, 0, NULL); *next < node_count(s) && !is_found;) {
        is_found = !has(set_at(s, s->plan->hidden), *next) && seems_to_have_text(s, sets, *next);
        keep_up_to(s, sets, next, *next);
    }
    return is_found;
}

/* A later member may be in the view for another reason. Then all before it must be there too. */
static bool close_gaps(const struct selection *s, const struct kept_sets *sets, uint32_t *next)
{
    uint32_t before = *next, written;
    while ((written = next_kept(s, sets, *next, s->written)) < node_count(s))
        keep_up_to(s, sets, next, written);
    return *next != before;
}

static struct kept_sets sets_of(const struct selection *s, const struct keep *keep)
{
    return (struct kept_sets){set_at(s, keep->shells), set_at(s, keep->text_samples),
                              set_at(s, keep->texts), set_at(s, keep->visible_text),
                              set_at(s, keep->subtrees)};
}

/* Text samples come last, since text that is already kept can serve as one. */
static void keep_all(const struct selection *s)
{
    struct keep without_samples = s->plan->keep;
    without_samples.text_samples = EMPTY_SET;
    struct kept_sets sets = sets_of(s, &without_samples);
    uint32_t first = next_kept(s, &sets, 0, NULL);
    keep_up_to(s, &sets, &first, node_count(s));
    sets = sets_of(s, &(struct keep){.text_samples = s->plan->keep.text_samples});
    FOR_EACH (node, sets.text_samples, node_count(s))
        keep(s, &sets, node);
}

static bool keep_first_matches(const struct selection *s, struct view *view)
{
    const struct plan *plan = s->plan;
    struct kept_sets lists[MAX_FIRST_MATCHES];
    uint32_t next[MAX_FIRST_MATCHES];
    bool all_found = true;
    for (uint32_t i = 0; i < plan->first_match_count; i++) {
        lists[i] = sets_of(s, &plan->first_matches[i]);
        all_found &= keep_first_members(s, &lists[i], &next[i]);
    }
    for (int round = 0, changed = true; changed; round++) {
        changed = false;
        for (uint32_t i = 0; i < plan->first_match_count; i++) {
            if (round == MAX_ROUNDS)
                keep_up_to(s, &lists[i], &next[i], node_count(s));
            changed |= close_gaps(s, &lists[i], &next[i]);
        }
    }
    for (uint32_t i = 0; i < plan->first_match_count; i++) {
        view->shortened |= (uint64_t)(next[i] < node_count(s)) << i;
        view->absent |= (uint64_t)(next_kept(s, &lists[i], 0, NULL) == node_count(s)) << i;
    }
    return all_found;
}

static void add_all(const struct selection *s, set_word *set, const set_word *others)
{
    for (size_t i = 0, words = words_for(node_count(s)); i < words; i++)
        set[i] |= others[i];
}

static void decide_tags(const struct selection *s)
{
    const struct plan *plan = s->plan;
    for (uint32_t i = 0; i < plan->attribute_count; i++)
        add_all(s, s->keep_read_attributes, set_at(s, plan->attributes[i].holders));
    add_all(s, s->keep_attributes, set_at(s, plan->keep_attributes));
    /* libxml2 would imply a head or a body around whatever took their place. */
    add(s->keep_child_tags, DOCUMENT_NODE);
    add(s->keep_child_tags, ROOT_NODE);
    add(s->keep_child_tags, s->outline->head);
    add_all(s, s->keep_child_tags, set_at(s, plan->keep_child_tags));
    add_all(s, s->keep_child_tags, s->texts);
    const set_word *tagged[] = {set_at(s, plan->keep_tag), s->keep_child_tags, s->keep_attributes,
                                s->keep_read_attributes};
    for (size_t i = 0; i < sizeof tagged / sizeof *tagged; i++)
        add_all(s, s->keep_tag, tagged[i]);
}

bool select_elements(const struct selection *s, struct view *view)
{
    add(s->written, DOCUMENT_NODE);
    include(s, s->outline->body ? s->outline->body : ROOT_NODE); /* A frameset has no body. */
    keep_all(s);
    bool all_found = keep_first_matches(s, view);
    decide_tags(s);
    return all_found;
}
