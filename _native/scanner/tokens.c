#include "tokens.h"

const byte *find_comment_end(const byte *at, const byte *end)
{
    const byte *close = find_byte(at, end, '>');
    if (starts_with(at, end, "<!--")) {
        /* The opening dashes may also be the closing ones in `<!-->`, but not in `<!--!>`. */
        while (close < end && memcmp(close - 2, "--", 2) != 0 &&
               !(close - at >= 7 && memcmp(close - 3, "--!", 3) == 0))
            close = find_byte(close + 1, end, '>');
    }
    return close;
}

static bool names_tag(const byte *at, const byte *end, const struct tag_rule *rule)
{
    return (size_t)(end - at) > rule->length &&
           same_letters(at, (const byte *)rule->name, rule->length) && ends_name(at[rule->length]);
}

static bool is_end_tag(const byte *at, const byte *end, const struct tag_rule *rule)
{
    return starts_with(at, end, "</") && names_tag(at + 2, end, rule);
}

/* Reads a script from a `<!--` to its `-->`, or to the end tag if that comes first. */
static const byte *skip_escaped(const byte *at, const byte *end, const struct tag_rule *rule)
{
    bool in_inner_script = false;
    const byte *close = at;
    for (at += 4; at < end; at++) {
        if (close < at)
            close = find_byte(at, end, '>');
        at = find_byte(at, close, '<');
        if (at == end)
            break;
        if (at == close) {
            if (memcmp(at - 2, "--", 2) == 0)
                return at;
        } else if (is_end_tag(at, end, rule)) {
            if (!in_inner_script)
                return at;
            in_inner_script = false;
        } else if (names_tag(at + 1, end, rule)) {
            in_inner_script = true;
        }
    }
    return end;
}

/* The next `<`, passing over many that start neither `<!` nor the end tag. */
static const byte *find_raw_text_mark(const byte *at, const byte *end, byte initial)
{
    at = find_byte(at, end, '<');
#if VECTORS
    /* A script with one `<` tends to have many, so stay in this loop until they are rare. */
    for (int idle = 0; idle < 16 && end - at >= 18; at += 16) {
        block opens = equal(load(at), '<');
        block marks = either(
            equal(load(at + 1), '!'),
            both(equal(load(at + 1), '/'), equal(either(load(at + 2), spread(0x20)), initial)));
        unsigned hits = top_bits(both(opens, marks));
        if (hits)
            return at + lowest_bit(hits);
        idle = top_bits(opens) ? 0 : idle + 1;
    }
    at = find_byte(at, end, '<');
#else
    (void)initial;
#endif
    return at;
}

const byte *find_raw_text_end(const byte *at, const byte *end, const struct tag_rule *rule)
{
    for (;;) {
        at = find_raw_text_mark(at, end, (byte)rule->name[0]);
        if (at == end || is_end_tag(at, end, rule))
            return at;
        bool escapes = rule->flags & TAG_SCRIPT && starts_with(at, end, "<!--");
        at = escapes ? skip_escaped(at, end, rule) : at + 1;
    }
}

bool find_attribute(const byte *at, const byte *end, const char *wanted, struct span *value)
{
    size_t length = strlen(wanted);
    while (at < end && *at != '>') {
        if (ends_name(*at)) {
            at++;
            continue;
        }
        struct span name;
        at = read_attribute(at, end, &name, value);
        if ((size_t)(name.end - name.start) == length && starts_with_word(name.start, end, wanted))
            return true;
    }
    return false;
}
