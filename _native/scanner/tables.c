/* The parts of tables, and what stands between them. */
#include "builder.h"

static bool can_hold(enum tag_kind parent, enum tag_kind part)
{
    return (parent == KIND_ROW && part == KIND_CELL) ||
           (parent == KIND_ROW_GROUP && (part == KIND_ROW || part == KIND_CELL)) ||
           (parent == KIND_COLGROUP && part == KIND_COL);
}

/* A template takes parts of a table if its first child is one, and only those of that kind. */
static bool fragment_takes(const struct builder *b, uint32_t fragment, enum tag_kind part)
{
    bool is_empty = fragment + 1 == b->outline->nodes.count;
    return part != KIND_COL && (is_empty || rule_of(b, fragment + 1)->kind == part);
}

enum action start_table_part(struct builder *b, const struct tag *tag)
{
    if (!(context(b) & TABLE_PARTS_ALLOWED))
        return IGNORE;
    enum tag_kind part = tag->rule->kind;
    size_t level = top_level(b);
    while (!(b->stack.items[level].context & IS_TABLE_SCOPE) && !can_hold(kind_at(b, level), part))
        level--;
    pop_through(b, level + 1, tag->start);
    enum tag_kind parent = current_kind(b);
    if (parent == KIND_TEMPLATE && !fragment_takes(b, current(b), part))
        mark_irregular(b);
    if (part == KIND_CELL && (parent == KIND_TABLE || parent == KIND_ROW_GROUP))
        imply(b, "tr", tag->start, NO_SPAN);
    return INSERT;
}

static bool is_hidden_input(const struct builder *b, const struct tag *tag)
{
    struct span type;
    return tag->rule->kind == KIND_INPUT && find_attribute(tag->end, b->end, "type", &type) &&
           type.end - type.start == 6 && starts_with_word(type.start, type.end, "hidden");
}

enum action start_between_table_parts(struct builder *b, const struct tag *tag)
{
    enum tag_kind kind = tag->rule->kind;
    if (kind >= KIND_CAPTION)
        return start_table_part(b, tag);
    if (current_kind(b) == KIND_COLGROUP && kind != KIND_TEMPLATE && kind != KIND_HTML)
        pop(b, tag->start);
    if (is_hidden_input(b, tag))
        return INSERT;
    if (kind == KIND_FORM) {
        if (b->form || context(b) & IN_FRAGMENT)
            return IGNORE;
        b->form = (uint32_t)b->outline->nodes.count;
        return INSERT_EMPTY;
    }
    size_t table = kind == KIND_TABLE ? find_named(b, tag, IS_TABLE_SCOPE) : 0;
    if (table)
        pop_through(b, table, tag->start);
    else if (!(tag->rule->flags & TAG_FITS_TABLE))
        mark_irregular(b);
    return start_in_body(b, tag);
}

void end_table_part(struct builder *b, const struct tag *tag)
{
    if (!(context(b) & TABLE_PARTS_ALLOWED))
        return;
    size_t level = find_named(b, tag, IS_TABLE_SCOPE);
    /* A row directly in its table stands for the tbody that a browser implies around it. */
    if (!level && strcmp(tag->rule->name, "tbody") == 0) {
        level = top_level(b);
        while (!(b->stack.items[level].context & IS_TABLE_SCOPE))
            level--;
        bool has_row = kind_at(b, level) == KIND_TABLE && level < top_level(b) &&
                       kind_at(b, level + 1) == KIND_ROW;
        level = has_row ? level + 1 : 0;
    }
    if (level)
        pop_through(b, level, tag->start);
}
