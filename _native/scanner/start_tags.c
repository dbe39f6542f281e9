/* Start tags that close or imply other elements, or that a browser ignores. */
#include "builder.h"

static void close_if(struct builder *b, uint64_t is_open, enum tag_kind kind, const byte *at)
{
    size_t level = context(b) & is_open ? find_kind(b, kind) : 0;
    if (level)
        pop_through(b, level, at);
}

static void start_template(struct builder *b, const struct tag *tag)
{
    struct outline *outline = b->outline;
    struct span value;
    if (find_attribute(tag->end, b->end, "shadowrootmode", &value))
        mark_irregular(b);
    else if (outline->stage == AS_RECEIVED && !outline->first_placeholder &&
             (find_streaming_id(tag->end, b->end, "B:", &value) ||
              find_streaming_id(tag->end, b->end, "P:", &value)))
        outline->first_placeholder = (uint32_t)outline->nodes.count;
}

static void start_option(struct builder *b, const struct tag *tag)
{
    if (context(b) & SELECT_IN_SCOPE)
        pop_implied(b, tag->rule->kind == KIND_OPTION ? "optgroup" : "", tag->start);
    else if (current_kind(b) == KIND_OPTION)
        pop(b, tag->start);
}

/* The rules of the tag's kind that come before an open paragraph is closed. */
static enum action start_by_kind(struct builder *b, const struct tag *tag)
{
    const byte *at = tag->start;
    enum tag_kind kind = tag->rule->kind;
    switch (kind) {
    case KIND_HTML:
    case KIND_HEAD:
    case KIND_BODY:
        return start_misplaced_structure(b, tag);
    case KIND_FRAMESET:
        if (!b->has_body_tag)
            mark_irregular(b);
        return IGNORE;
    case KIND_FRAME:
        return IGNORE;
    case KIND_LI:
        close_if(b, LI_OPEN, kind, at);
        break;
    case KIND_DEFINITION:
        close_if(b, DEFINITION_OPEN, kind, at);
        break;
    case KIND_BUTTON:
        close_if(b, BUTTON_IN_SCOPE, kind, at);
        break;
    case KIND_A:
        close_earlier_link(b, tag);
        break;
    case KIND_NOBR:
        reconstruct_formatting(b, at);
        if (find_named(b, tag, IS_SCOPE) && !end_formatting(b, tag))
            mark_irregular(b);
        break;
    case KIND_FORM:
        return b->form && !(context(b) & IN_FRAGMENT) ? IGNORE : INSERT;
    case KIND_INPUT:
        close_if(b, SELECT_IN_SCOPE, KIND_SELECT, at);
        break;
    case KIND_SELECT:
        if (!(context(b) & SELECT_IN_SCOPE))
            break;
        close_if(b, SELECT_IN_SCOPE, kind, at);
        return IGNORE;
    case KIND_OPTION:
    case KIND_OPTGROUP:
        start_option(b, tag);
        break;
    case KIND_RUBY_BASE:
    case KIND_RUBY_TEXT:
        if (context(b) & RUBY_IN_SCOPE)
            pop_implied(b, kind == KIND_RUBY_TEXT ? "rtc" : "", at);
        break;
    case KIND_SVG:
    case KIND_MATH:
        return INSERT_FOREIGN;
    case KIND_TEMPLATE:
        start_template(b, tag);
        break;
    case KIND_NOSCRIPT:
        return context(b) & IN_NOSCRIPT ? IGNORE : INSERT;
    case KIND_TABLE:
        if (context(b) & (SELECT_IN_SCOPE | (b->mode == UNKNOWN_DOCTYPE ? P_IN_SCOPE : 0)))
            mark_irregular(b);
        if (b->mode != QUIRKS || context(b) & IN_NOSCRIPT)
            close_if(b, P_IN_SCOPE, KIND_P, at);
        break;
    default:
        return kind >= KIND_CAPTION ? start_table_part(b, tag) : INSERT;
    }
    return INSERT;
}

enum action start_in_body(struct builder *b, const struct tag *tag)
{
    const struct tag_rule *rule = tag->rule;
    if (rule->flags & TAG_RARE)
        mark_irregular(b);
    enum action action = rule->flags & TAG_DROPPED ? IGNORE : start_by_kind(b, tag);
    if (action == IGNORE)
        return IGNORE;
    if (rule->flags & TAG_CLOSES_P)
        close_if(b, P_IN_SCOPE, KIND_P, tag->start);
    if (rule->kind == KIND_HEADING && context(b) & IS_HEADING)
        pop(b, tag->start);
    if (rule->kind == KIND_HR && context(b) & SELECT_IN_SCOPE)
        pop_implied(b, "", tag->start);
    if (rule->kind == KIND_FORM && !(context(b) & IN_FRAGMENT))
        b->form = (uint32_t)b->outline->nodes.count;
    if (b->pending && !(rule->flags & TAG_REOPENS_NOTHING))
        reconstruct_formatting(b, tag->start);
    return action;
}

enum action apply_start_rules(struct builder *b, const struct tag *tag)
{
    if (context(b) & SERIALIZED)
        return start_serialized(b, tag);
    if (context(b) & BEFORE_BODY)
        return start_before_body(b, tag);
    if (context(b) & HOLDS_FOREIGN && start_in_foreign(b, tag)) {
        bool is_structure = tag->rule->kind == KIND_HTML || tag->rule->kind == KIND_NOSCRIPT;
        return is_structure || tag->rule->flags & TAG_DROPPED ? IGNORE : INSERT_FOREIGN;
    }
    if (context(b) & HOLDS_TABLE_PARTS)
        return start_between_table_parts(b, tag);
    return start_in_body(b, tag);
}
