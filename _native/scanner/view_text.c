/* Writes the text of a view. */
#include "references.h"
#include "tokens.h"
#include "writer.h"

/* Whether `next` could make one character or line break with what was written before it. */
static bool may_join(const struct writer *w, byte next)
{
    byte last = last_written(w);
    if (last == '>' || last == ' ')
        return false;
    const byte *start = (const byte *)w->markup.items;
    return last == '\r' || (next & 0xC0) == 0x80 || w->outline->is_legacy ||
           may_end_in_reference(start, start + w->markup.count);
}

/* Up to the first space that is not a single plain one, or a little before it. */
HOT const byte *skip_collapsed_text(const byte *at, const byte *end)
{
#if VECTORS
    for (; end - at > 16; at += 16) {
        block here = load(at);
        block doubled = both(equal(here, ' '), at_most(load(at + 1), ' '));
        unsigned hits = top_bits(either(doubled, at_most(here, ' ' - 1)));
        if (hits)
            return at + lowest_bit(hits);
    }
#endif
    while (at < end && (*at > ' ' || (*at == ' ' && end - at > 1 && at[1] > ' ')))
        at++;
    return at;
}

static void write_collapsed(struct writer *w, const byte *at, const byte *end)
{
    while (at < end) {
        if (is_space(*at)) {
            write_space(w);
            at = skip_spaces(at, end);
        } else {
            const byte *stop = skip_collapsed_text(at + 1, end);
            write_span(w, at, stop);
            at = stop;
        }
    }
}

static void write_run(struct writer *w, const byte *at, const byte *end, bool is_exact)
{
    if (at == end)
        return;
    if (*at != ' ' && may_join(w, *at))
        write_string(w, "</>"); /* The parser ignores it, but it keeps `&am` and `p;` apart. */
    if (is_exact)
        write_span(w, at, end);
    else
        write_collapsed(w, at, end);
}

/* A comment that is cut off gets an end, since more may be written after it. */
static void write_comment(struct writer *w, const byte *at, const byte *close, bool is_cut_off)
{
    write_span(w, at, close);
    write_string(w, is_cut_off && starts_with(at, close, "<!--") ? "-->" : ">");
}

/* Writes whatever is to stay of the markup whose `<` is at `at`. Gives its end. */
static const byte *write_markup(struct writer *w, uint32_t owner, const byte *at, const byte *end,
                                bool is_exact)
{
    enum token token = token_at(at, end);
    if (token == LESS_THAN_SIGN) {
        write_string(w, "&lt;");
        return at + 1;
    }
    if (token == COMMENT) {
        const byte *close = find_comment_end(at, end);
        bool is_ignored = starts_with(at, end, "</>") ||
                          (owner != DOCUMENT_NODE && starts_with_word(at, end, "<!doctype"));
        if (is_exact && !is_ignored)
            write_comment(w, at, close, close == end);
        return close + (close < end);
    }
    const byte *name = at + 1 + (token == END_TAG), *after = find_name_end(name, end, '>');
    /* The end tag of a block that was flattened still separates words. */
    if (w->outline->nodes.items[owner].is_flattened) {
        const struct tag_table *tags = w->outline->tags;
        size_t length = (size_t)(after - name);
        if (tags->rules[rule_slot(tags, tag_key(name, length, end), name, length)].flags &
            TAG_BLOCK)
            write_space(w);
    }
    if (after < end && *after == '>')
        return after + 1;
    read_attributes(NULL, &after, end);
    return after;
}

/* In a script that is cut off, an open `<!--<script>` would hide the end tag that is written next.
 */
static void write_raw_text(struct writer *w, uint32_t owner, const byte *at, const byte *end)
{
    write_span(w, at, end);
    if (!(flags_of(w->outline, owner) & TAG_SCRIPT) ||
        starts_with_word(end, w->outline->end, "</script"))
        return;
    if (find_word(find_word(at, end, "<!--"), end, "<script") < end)
        write_string(w, "-->");
}

void write_text(struct writer *w, uint32_t owner, const byte *at, const byte *end, bool is_exact)
{
    if (at >= end)
        return;
    if (flags_of(w->outline, owner) & TAG_RAW_TEXT) {
        write_raw_text(w, owner, at, end);
        return;
    }
    while (at < end) {
        const byte *markup = find_byte(at, end, '<');
        write_run(w, at, markup, is_exact);
        at = markup < end ? write_markup(w, owner, markup, end, is_exact) : markup;
    }
}
