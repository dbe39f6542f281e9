/* The stack of open elements. */
#include "builder.h"

void pop(struct builder *b, const byte *at)
{
    struct open_element open = b->stack.items[--b->stack.count];
    for (uint32_t node = open.node; node != current(b); node = node_at(b, node)->parent)
        close_node(b, node, at);
    if (open.context & IS_MARKER)
        while (b->formatting.items[--b->formatting.count] != MARKER)
            ;
    if (open.context & (IS_MARKER | IS_FORMATTING))
        update_pending(b);
}

void pop_through(struct builder *b, size_t level, const byte *at)
{
    for (unsigned markers = 0; b->stack.count > level; pop(b, at)) {
        /* A browser clears one marker, however many such elements end together. */
        if (context(b) & IS_MARKER && markers++)
            mark_irregular(b);
    }
}

void pop_implied(struct builder *b, const char *but_for, const byte *at)
{
    for (; !(context(b) & IS_FOREIGN); pop(b, at)) {
        const struct tag_rule *rule = rule_of(b, current(b));
        if (!(rule->flags & TAG_IMPLIED_END) || strcmp(rule->name, but_for) == 0)
            break;
    }
}

size_t find_named(struct builder *b, const struct tag *tag, uint64_t barriers)
{
    size_t level = top_level(b);
    for (; level; level--) {
        const struct open_element *open = &b->stack.items[level];
        if (!(open->context & IS_FOREIGN) && is_named(b, open->node, tag))
            return level;
        if (open->context & barriers)
            break;
    }
    count_steps(b, top_level(b) - level);
    return 0;
}

size_t find_kind(struct builder *b, enum tag_kind kind)
{
    size_t level = top_level(b);
    while (level && kind_at(b, level) != kind)
        level--;
    count_steps(b, top_level(b) - level);
    return level;
}

size_t find_node(struct builder *b, uint32_t node, uint64_t barriers)
{
    size_t level = top_level(b);
    while (b->stack.items[level].node > node && !(b->stack.items[level].context & barriers))
        level--;
    count_steps(b, top_level(b) - level);
    return b->stack.items[level].node == node ? level : 0;
}

void detach(struct builder *b, size_t level, const byte *at)
{
    if (level == top_level(b)) {
        pop(b, at);
        return;
    }
    struct open_element *stack = b->stack.items;
    count_steps(b, top_level(b) - level);
    stack[level + 1].context |= PARENT_DETACHED;
    for (b->stack.count--; level < b->stack.count; level++) {
        struct open_element *open = &stack[level];
        *open = stack[level + 1];
        if (open->context & IS_FOREIGN)
            mark_irregular(b);
        else
            open->context = (open->context & PARENT_DETACHED) |
                            context_inside(stack[level - 1].context, rule_of(b, open->node));
    }
}

uint32_t imply(struct builder *b, const char *name, const byte *at, struct span like)
{
    const byte *letters = (const byte *)name;
    size_t length = strlen(name);
    const byte *attributes = like.start ? like.start + 1 + length : NULL;
    if (attributes && read_attributes(b->outline, &attributes, like.end) == TAG_OUT_OF_MEMORY)
        b->outcome = OUT_OF_MEMORY;
    uint64_t key = tag_key(letters, length, letters + length);
    struct tag tag = with_rule(b, (struct tag){at, letters, at, length, key, NULL});
    uint32_t index = add_element(b, &tag);
    push(b, index, context_inside(context(b), tag.rule));
    return index;
}
