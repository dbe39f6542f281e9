/* Formatting elements such as `a` and `b`, which a browser opens again if they end too soon. */
#include "builder.h"

enum { MAX_ALIKE = 3, STEPS_A_COPY = 32, MAX_BLOCKS = 7 };

static bool is_pending(const struct builder *b, size_t place)
{
    uint32_t entry = b->formatting.items[place];
    return entry != MARKER && node_at(b, entry)->is_closed;
}

/* The list starts with a marker, so every search of it ends. */
void update_pending(struct builder *b)
{
    b->pending = is_pending(b, b->formatting.count - 1) ? FORMATTING_PENDING : 0;
    if (b->pending)
        b->first_splittable = (uint32_t)b->outline->nodes.count;
}

static void remove_entry(struct builder *b, size_t place)
{
    uint32_t *entry = &b->formatting.items[place];
    memmove(entry, entry + 1, (--b->formatting.count - place) * sizeof *entry);
    update_pending(b);
}

/* The attributes as they are written, without the spaces and slashes around them. */
static struct span attributes_of(const struct builder *b, uint32_t index)
{
    struct span tag = start_tag_of(b->outline, index);
    tag.start = skip_spaces(tag.start + 1 + node_at(b, index)->name_length, tag.end);
    while (tag.end > tag.start && ends_name(tag.end[-1]))
        tag.end--;
    return tag;
}

static bool are_alike(struct builder *b, uint32_t first, uint32_t second)
{
    if (node_at(b, first)->key != node_at(b, second)->key)
        return false;
    struct span one = attributes_of(b, first), other = attributes_of(b, second);
    size_t size = (size_t)(other.end - other.start);
    count_steps(b, (uint64_t)(start_tag_of(b->outline, first).end - one.start) / 16);
    return (size_t)(one.end - one.start) == size && memcmp(one.start, other.start, size) == 0;
}

void add_formatting(struct builder *b, uint32_t index)
{
    enum { MAX_COMPARED = 512 }; /* A page with more is too deep for a browser to nest. */
    size_t count = b->formatting.count, place = count - 1, alike = 0;
    for (; count > MAX_ALIKE && b->formatting.items[place] != MARKER; place--) {
        if (count - place > MAX_COMPARED)
            break;
        if (are_alike(b, b->formatting.items[place], index) && ++alike == MAX_ALIKE) {
            remove_entry(b, place);
            break;
        }
    }
    b->formatting.items[b->formatting.count++] = index;
}

void reconstruct_formatting(struct builder *b, const byte *at)
{
    size_t place = b->formatting.count;
    while (is_pending(b, place - 1))
        place--;
    for (; place < b->formatting.count && b->outcome == DONE; place++) {
        uint32_t original = node_at(b, b->formatting.items[place])->original;
        struct span tag = start_tag_of(b->outline, original);
        uint32_t copy = imply(b, rule_of(b, original)->name, at, tag);
        node_at(b, copy)->original = original;
        b->formatting.items[place] = copy;
        count_steps(b, STEPS_A_COPY + (uint64_t)(tag.end - tag.start));
        make_room(b);
    }
    b->pending = 0;
}

/* The place in the list of the last element with the tag's name, or 0. */
static size_t find_entry(struct builder *b, const struct tag *tag)
{
    size_t place = b->formatting.count - 1;
    while (b->formatting.items[place] != MARKER && !is_named(b, b->formatting.items[place], tag))
        place--;
    count_steps(b, b->formatting.count - place);
    return b->formatting.items[place] == MARKER ? 0 : place;
}

/* Whether the element's start tag reconstructed its parent, or ended the sibling before it. */
static bool had_side_effects(struct builder *b, uint32_t index)
{
    uint32_t parent = node_at(b, index)->parent, sibling = index - 1;
    if (node_at(b, parent)->start == node_at(b, index)->start)
        return true;
    for (; sibling > parent && node_at(b, sibling)->parent != parent; count_steps(b, 1))
        sibling = node_at(b, sibling)->parent;
    const struct node *node = node_at(b, sibling);
    return sibling > parent && !node->childless && node->end == node_at(b, index)->start;
}

/* Whether a browser's tree is the same if the formatting element at `level` is ended before the
   start tag of each block inside it, and started again after that tag. */
static bool can_split(struct builder *b, size_t level, size_t last_block)
{
    const struct open_element *stack = b->stack.items;
    uint64_t outer = stack[level - 1].context;
    unsigned blocks = 0;
    if (b->outline->stage >= FORMATTING_SPLIT || stack[level].node < b->first_splittable ||
        kind_at(b, level) == KIND_NOBR || outer & IN_NOSCRIPT)
        return false;
    while (++level <= last_block) {
        const struct open_element *open = &stack[level];
        uint32_t flags = flags_of(b->outline, open->node);
        if (!(open->context & IS_SPECIAL)) {
            if (flags & (TAG_FORMATTING | TAG_IMPLIED_END) || kind_at(b, level) != KIND_OTHER)
                return false;
        } else if (++blocks > MAX_BLOCKS || flags & TAG_DROPS_NEWLINE ||
                   open->context & outer & IS_HEADING || had_side_effects(b, open->node)) {
            return false;
        } else {
            outer = open->context;
        }
    }
    return true;
}

static void mark_split(struct builder *b, uint32_t element, uint32_t block)
{
    struct span tag = start_tag_of(b->outline, element);
    struct mark mark = {MARK_SPLIT,
                        {node_at(b, block)->start, node_at(b, block)->content},
                        .detail = {offset(b, tag.start), offset(b, tag.end)}};
    count_steps(b, STEPS_A_COPY + (uint64_t)(tag.end - tag.start));
    if (!add_mark(b->outline, mark))
        b->outcome = OUT_OF_MEMORY;
}

/* Leaves the stack as the adoption agency algorithm would, but moves no nodes. */
static void end_around_blocks(struct builder *b, size_t level, const byte *at)
{
    size_t last_block = top_level(b);
    while (!(b->stack.items[last_block].context & IS_SPECIAL))
        last_block--;
    bool is_split = can_split(b, level, last_block);
    if (!is_split)
        mark_irregular(b);
    pop_through(b, last_block + 1, at);
    for (size_t inner = last_block; inner > level && b->outcome == DONE; inner--) {
        const struct open_element *open = &b->stack.items[inner];
        if (open->context & IS_SPECIAL && is_split)
            mark_split(b, b->stack.items[level].node, open->node);
        else if (!(open->context & (IS_SPECIAL | IS_FORMATTING)))
            detach(b, inner, at);
    }
    detach(b, level, at);
}

/* Gives whether the element has ended, which it does not if it is out of scope. */
static bool end_entry(struct builder *b, size_t place, const byte *at)
{
    uint32_t element = b->formatting.items[place];
    size_t level = 0;
    if (!node_at(b, element)->is_closed && !(level = find_node(b, element, IS_SCOPE)))
        return false;
    remove_entry(b, place);
    if (level && find_node(b, element, IS_SPECIAL))
        pop_through(b, level, at);
    else if (level)
        end_around_blocks(b, level, at);
    return true;
}

/* Whether the current element was dropped from the list, as the first of too many alike. */
static bool is_unlisted(struct builder *b)
{
    size_t place = b->formatting.count - 1;
    while (b->formatting.items[place] != MARKER && b->formatting.items[place] != current(b))
        place--;
    count_steps(b, b->formatting.count - place);
    return b->formatting.items[place] == MARKER;
}

bool end_formatting(struct builder *b, const struct tag *tag)
{
    size_t place = find_entry(b, tag);
    if (!place || (context(b) & IS_FORMATTING && is_named(b, current(b), tag) && is_unlisted(b)))
        return false;
    end_entry(b, place, tag->start);
    return true;
}

void close_earlier_link(struct builder *b, const struct tag *tag)
{
    size_t place = find_entry(b, tag);
    if (place && !end_entry(b, place, tag->start)) {
        mark_irregular(b);
        remove_entry(b, place);
    }
}
