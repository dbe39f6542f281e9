/* End tags that do not simply close the innermost element. */
#include "builder.h"

/* A browser makes an element of `</br>`, and of a `</p>` that closes nothing. */
static void add_empty(struct builder *b, const struct tag *tag)
{
    if (context(b) & HOLDS_TABLE_PARTS)
        mark_irregular(b);
    if (tag->rule->kind == KIND_BR)
        reconstruct_formatting(b, tag->start);
    imply(b, tag->rule->name, tag->start, NO_SPAN);
    node_at(b, current(b))->childless = tag->rule->kind == KIND_BR;
    pop(b, tag->start);
}

static void end_form(struct builder *b, const struct tag *tag)
{
    size_t level = b->form ? find_node(b, b->form, IS_SCOPE) : 0;
    b->form = 0;
    if (level) {
        pop_implied(b, "", tag->start);
        if (level < top_level(b))
            b->first_splittable = (uint32_t)b->outline->nodes.count;
        detach(b, level, tag->start);
    }
}

static size_t find_by_name(struct builder *b, const struct tag *tag)
{
    const struct tag_rule *rule = tag->rule;
    if (!(context(b) & rule->sets & (NAMES_IN_SCOPE | OTHER_NAMES)))
        return 0;
    if (!(rule->flags & TAG_ENDS_IN_SCOPE))
        return find_named(b, tag, IS_SPECIAL);
    return find_named(b, tag, IS_SCOPE | (rule->kind == KIND_LI ? IS_LIST : 0));
}

/* Gives the level of the element that is to be closed, or 0. */
static size_t end_in_body(struct builder *b, const struct tag *tag)
{
    switch (tag->rule->kind) {
    case KIND_HTML:
    case KIND_HEAD:
    case KIND_BODY:
    case KIND_NOSCRIPT:
        return 0;
    case KIND_BR:
        add_empty(b, tag);
        return 0;
    case KIND_P:
        if (context(b) & P_IN_SCOPE)
            return find_kind(b, KIND_P);
        add_empty(b, tag);
        return 0;
    case KIND_HEADING:
        return context(b) & HEADING_IN_SCOPE ? find_kind(b, KIND_HEADING) : 0;
    case KIND_FORM:
        if (context(b) & IN_FRAGMENT)
            break;
        end_form(b, tag);
        return 0;
    case KIND_TEMPLATE: {
        size_t level = context(b) & IN_FRAGMENT ? find_kind(b, KIND_TEMPLATE) : 0;
        return (b->stack.items[level].context ^ context(b)) & IN_NOSCRIPT ? 0 : level;
    }
    default:
        if (tag->rule->kind >= KIND_TABLE) {
            end_table_part(b, tag);
            return 0;
        }
    }
    return tag->rule->flags & TAG_FORMATTING && end_formatting(b, tag) ? 0 : find_by_name(b, tag);
}

void apply_end_rules(struct builder *b, const struct tag *tag)
{
    if (!(context(b) & (HAS_END_RULES | IS_FORMATTING)) && is_named(b, current(b), tag)) {
        pop(b, tag->start);
        return;
    }
    if (context(b) & SERIALIZED || (context(b) & BEFORE_BODY && !end_before_body(b, tag)) ||
        (context(b) & IS_FOREIGN && end_in_foreign(b, tag)))
        return;
    if (current_kind(b) == KIND_COLGROUP && tag->rule->kind != KIND_COL &&
        tag->rule->kind != KIND_TEMPLATE)
        pop(b, tag->start);
    size_t level = end_in_body(b, tag);
    if (level)
        pop_through(b, level, tag->start);
}
