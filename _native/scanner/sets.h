/* Sets of nodes, one bit a node, and the operations that make them. */
#pragma once
#include "outline.h"

typedef uint64_t set_word;

HOT size_t words_for(size_t nodes) { return nodes / 64 + 1; }
HOT bool has(const set_word *set, uint32_t node) { return set[node / 64] >> node % 64 & 1; }
HOT void add_if(set_word *set, uint32_t node, bool is)
{
    set[node / 64] |= (set_word)is << node % 64;
}
HOT void add(set_word *set, uint32_t node) { add_if(set, node, true); }

/* The first member at or after `node`, or `count` if there is none. */
HOT uint32_t next_member(const set_word *set, uint32_t node, uint32_t count)
{
    if (node >= count)
        return count;
    size_t index = node / 64, words = words_for(count);
    set_word bits = set[index] & ~(set_word)0 << node % 64;
    while (!bits) {
        if (++index == words)
            return count;
        bits = set[index];
    }
    size_t found = index * 64 + lowest_bit(bits);
    return found < count ? (uint32_t)found : count;
}

#define FOR_EACH(node, set, count)                                                                 \
    for (uint32_t node = next_member(set, 0, count); node < (count);                               \
         node = next_member(set, node + 1, count))

/* Adds the nodes from `first` up to, but without, `stop`. */
HOT void add_range(set_word *set, uint32_t first, uint32_t stop)
{
    for (; first < stop; first = (first | 63) + 1) {
        set_word bits = ~(set_word)0 << first % 64;
        set[first / 64] |= stop / 64 == first / 64 ? bits & ~(~(set_word)0 << stop % 64) : bits;
    }
}

/* What one operation works with. `result` starts empty. */
struct task {
    const struct outline *outline;
    const struct operation *operation;
    const set_word *from, *among;
    set_word *result;
    uint32_t count;    /* Of nodes. */
    uint32_t *scratch; /* A number for each node, and one more. */
};

void follow_axis(const struct task *task);
void match_attribute(const struct task *task);
void match_text(const struct task *task);
void find_sufficient_text(const struct task *task);

/* What a view holds. See `struct keep` and `struct plan` for the names. */
struct selection {
    const struct outline *outline;
    const struct plan *plan;
    const set_word *sets;           /* Those of the plan's operations. */
    set_word *written;              /* Every element whose tags or content are in the view. */
    set_word *in_subtree;           /* Those in a subtree that is kept whole. */
    set_word *keep_read_attributes; /* Those of which some attribute is read. */
    set_word *texts, *visible_text, *keep_tag, *keep_child_tags, *keep_attributes;
};

enum { SELECTION_SETS = 8 };

HOT const set_word *set_at(const struct selection *selection, uint32_t operation)
{
    return selection->sets + operation * words_for(selection->outline->nodes.count);
}

/* Fills in an empty selection, and the view's bits for `first_matches`. Gives whether each
   of those has a member that seems to be visible and to have text. */
bool select_elements(const struct selection *selection, struct view *view);

/* Whether the plan reads this attribute of an element. */
bool is_read(const struct selection *selection, uint32_t node, struct span name);

/* Whether the rest of the page could change what is selected at a checkpoint. */
bool may_yet_change(const struct selection *selection);

/* Fills in the view's markup. `scratch` has room for a number for each node. */
enum outcome write_view(const struct selection *selection, uint32_t *scratch, struct view *view);
