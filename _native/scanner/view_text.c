/* Writes the text of a view. */
#include "references.h"
#include "tokens.h"
#include "writer.h"

/* Whether `next` could make one character, tag or line break with what was written before it. */
static bool may_join(const struct writer *w, byte next)
{
    byte last = last_written(w);
    if (last == '>' || last == ' ')
        return false;
    const byte *start = (const byte *)w->markup.items;
    return last == '<' || last == '\r' || (next & 0xC0) == 0x80 || w->outline->is_legacy ||
           may_end_in_reference(start, start + w->markup.count);
}

/* Up to the first space that is not a single plain one, or a little before it. */
HOT const byte *skip_tidy_text(const byte *at, const byte *end)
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
            const byte *stop = skip_tidy_text(at + 1, end);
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

/* Writes whatever is to stay of the markup whose `<` is at `at`. Gives its end. */
static const byte *write_markup(struct writer *w, const byte *at, bool is_exact)
{
    const byte *end = w->outline->end, *after = at + 1;
    bool is_tag = end - at > 2 && opens_named_tag(at);
    if (is_tag) {
        after = find_name_end(at + 2, end, '>');
        read_attributes(NULL, &after, end);
    } else if (end - at > 2 && opens_comment(at)) {
        after = skip_comment(at, end);
    } else {
        after = end - at > 2 ? after : end;
        write_run(w, at, after, true);
        return after;
    }
    /* What the page's end cuts off must stay so. */
    if ((is_exact && !is_tag) || after == end)
        write_span(w, at, after);
    return after;
}

void write_text(struct writer *w, uint32_t owner, const byte *at, const byte *end, bool is_exact)
{
    const struct outline *outline = w->outline;
    /* Text after the end of the body is moved into it after parsing, which leaves traces. */
    bool is_late = owner == outline->body && outline->body_end && outline->body_end < end;
    const byte *verbatim = flags_of(outline, owner) & TAG_RAW_TEXT ? at
                           : is_late                               ? outline->body_end
                                                                   : end;
    while (at < verbatim) {
        const byte *markup = find_byte(at, verbatim, '<');
        write_run(w, at, markup, is_exact);
        at = markup < verbatim ? write_markup(w, markup, is_exact) : markup;
    }
    if (at < end)
        write_span(w, at, end);
}
