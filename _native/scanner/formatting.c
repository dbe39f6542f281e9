/* Formatting elements such as `a` and `b`, which a browser opens again if they end too soon. */
#include "builder.h"

enum { MOST_ALIKE = 3, STEPS_A_COPY = 32 };

static bool is_pending(const struct builder *b, size_t place)
{
    uint32_t entry = b->formatting.items[place];
    return entry != MARKER && node_at(b, entry)->is_closed;
}

/* The list starts with a marker, so every search of it ends. */
void update_pending(struct builder *b)
{
    b->pending = is_pending(b, b->formatting.count - 1) ? FORMATTING_PENDING : 0;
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
    enum { MOST_COMPARED = 512 }; /* A page with more is too deep for a browser to nest. */
    size_t count = b->formatting.count, place = count - 1, alike = 0;
    for (; count > MOST_ALIKE && b->formatting.items[place] != MARKER; place--) {
        if (count - place > MOST_COMPARED)
            break;
        if (are_alike(b, b->formatting.items[place], index) && ++alike == MOST_ALIKE) {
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

/* The adoption agency algorithm, as far as it moves nothing. Gives whether the element ended. */
static bool end_entry(struct builder *b, size_t place, const byte *at)
{
    uint32_t element = b->formatting.items[place];
    if (!node_at(b, element)->is_closed) {
        size_t level = find_node(b, element, IS_SCOPE);
        if (!level)
            return false;
        if (find_node(b, element, IS_SPECIAL)) {
            pop_through(b, level, at);
        } else {
            mark_irregular(b);
            detach(b, level, at);
        }
    }
    remove_entry(b, place);
    return true;
}

bool end_formatting(struct builder *b, const struct tag *tag)
{
    size_t place = find_entry(b, tag);
    /* An element that was dropped from the list for being one of too many alike. */
    if (!place || (context(b) & IS_FORMATTING && is_named(b, current(b), tag) &&
                   current(b) > b->formatting.items[place]))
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
