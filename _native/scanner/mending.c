/* Writes the page with the tags respelt that the parser would read unlike a browser. */
#include "builder.h"
#include "tokens.h"

static bool replace(struct builder *b, struct span old, const void *text, size_t size)
{
    struct outline *outline = b->outline;
    if (!outline->mended)
        return true;
    const byte *from = outline->mended_to;
    outline->mended_to = old.end;
    return (append(outline->mended, from, (size_t)(old.start - from)) &&
            append(outline->mended, text, size)) ||
           fail(b, OUT_OF_MEMORY);
}

bool respell(struct builder *b, const byte *at, const byte *end, const char *text)
{
    return replace(b, (struct span){at, end}, text, strlen(text));
}

bool spell_copy(struct builder *b, const byte *at, struct span tag)
{
    return replace(b, (struct span){at, at}, tag.start, (size_t)(tag.end - tag.start));
}

bool spell_end_tag(struct builder *b, const byte *at, uint32_t element)
{
    const struct node *node = node_at(b, element);
    char tag[MAX_NAME + 4] = "</";
    memcpy(tag + 2, b->outline->page + node->start + 1, node->name_length);
    tag[2 + node->name_length] = '>';
    return respell(b, at, at, tag);
}

bool add_break(struct builder *b, const struct tag *tag)
{
    struct tag br = made_up_tag("br", tag->start, tag->end);
    return (b->outline->body || imply_parents(b, 0, tag->start)) &&
           add_element(b, &br, slot_of(b, &br), true) && respell(b, tag->start, tag->end, "<br>");
}

/* A browser lets any heading hold a paragraph, but one with text has likely lost its end tag. */
bool shield_heading(struct builder *b, const struct tag_rule *rule, const byte *at)
{
    struct outline *outline = b->outline;
    struct node *heading = node_at(b, b->open);
    bool is_empty = b->open == outline->nodes.count - 1 &&
                    skip_spaces(outline->page + heading->content, at) == at;
    bool adds_depth = b->last_shielded && !node_at(b, b->last_shielded)->is_closed;
    if (is_empty && !adds_depth && !(rule->flags & TAG_ITEM)) {
        outline->has_shields = heading->has_shield = respell(b, at, at, outline->dialect->shield);
        b->last_shielded = b->open;
    }
    return heading->has_shield;
}

/* The answer is the same in every encoding. */
static bool may_be_hidden(const byte *at, const byte *end)
{
    for (; at < end; at++)
        if (*at >= 0x80 || starts_with(at, end, "&#") ||
            (end - at >= 4 && (same_letters(at, (const byte *)"hidd", 4) ||
                               same_letters(at, (const byte *)"none", 4))))
            return true;
    return false;
}

static bool is_shown_block(const struct builder *b, uint32_t index)
{
    const struct node *node = node_at(b, index);
    return (flags_of(b->outline, index) & (TAG_BLOCK | TAG_UNSEEN)) == TAG_BLOCK &&
           !may_be_hidden(b->outline->page + node->start, b->outline->page + node->content);
}

static bool starts_line(const struct builder *b, const byte *at)
{
    while (at > b->outline->page && is_space(at[-1]))
        at--;
    uint32_t newest = (uint32_t)b->outline->nodes.count - 1;
    const struct node *closed = node_at(b, b->last_closed);
    if (offset(b, at) == node_at(b, newest)->content)
        return is_shown_block(b, newest);
    const byte *end_tag = b->outline->page + closed->end;
    if (at - end_tag == closed->name_length + 3 && starts_with(end_tag, at, "</") && at[-1] == '>')
        return is_shown_block(b, b->last_closed);
    return at == b->last_break;
}

static bool ends_line(const struct builder *b, const byte *at, const byte *end)
{
    at = skip_spaces(at, end);
    if (end - at <= 2 || *at != '<' || !opens_named_tag(at))
        return at == end;
    struct tag tag = read_name(at, at + 1 + (at[1] == '/'), end);
    if (at[1] == '/')
        return b->depth > 2 && is_named(b, b->open, &tag) && is_shown_block(b, b->open);
    read_attributes(NULL, &tag.end, end);
    uint32_t flags = b->outline->dialect->rules[slot_of(b, &tag)].flags;
    return (flags & (TAG_BLOCK | TAG_UNSEEN | STRUCTURAL)) == TAG_BLOCK &&
           !may_be_hidden(at, tag.end);
}

bool is_within_line(const struct builder *b, const struct tag *tag)
{
    return !starts_line(b, tag->start) && !ends_line(b, tag->end, b->outline->end);
}

struct view mend(const struct dialect *dialect, const char *page, size_t size)
{
    buffer mended = {0};
    const byte *start = (const byte *)page, *end = start + size;
    struct outline outline = {.dialect = dialect, .page = start, .end = end, .mended = &mended};
    enum outcome outcome = read_outline(&outline);
    free_outline(&outline);
    if (outcome == DONE && mended.count &&
        !append(&mended, outline.mended_to, (size_t)(end - outline.mended_to)))
        outcome = OUT_OF_MEMORY;
    bool too_deep = outline.depth >= dialect->parser_depth + DEPTH_MARGIN;
    return (struct view){outcome, mended.items, mended.count, .flattened = too_deep,
                         .needs_tidying = outline.has_shields};
}
