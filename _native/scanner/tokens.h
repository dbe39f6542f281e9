/* Where tags, comments and raw text end, by the HTML5 tokenizer's rules. */
#pragma once
#include "names.h"
#include "outline.h"

enum tag_ending { TAG_OPEN, TAG_SELF_CLOSED, TAG_CUT_OFF, TAG_OUT_OF_MEMORY };

/* Reads what follows an attribute's `=`. */
HOT const byte *read_value(const byte *at, const byte *end, struct span *value)
{
    at = skip_spaces(at, end);
    if (at < end && (*at == '"' || *at == '\'')) {
        *value = (struct span){at + 1, find_byte(at + 1, end, *at)};
        return value->end + (value->end < end);
    }
    value->start = at;
    while (at < end && *at != '>' && !is_space(*at))
        at++;
    return value->end = at;
}

HOT bool list_attribute(struct outline *outline, struct span name, struct span value)
{
    uint32_t key = attribute_key(name.start, (size_t)(name.end - name.start), outline->end);
    if (!RESERVE(outline->attributes, 1))
        return false;
    /* Written even if it is not wanted, since a branch here could not be predicted. */
    uint32_t count = (uint32_t)outline->attributes.count,
             *last = &outline->last_attributes[attribute_bucket(key)];
    outline->attributes.items[count] = (struct attribute){
        key, (uint32_t)outline->nodes.count, (uint32_t)(value.start - outline->page),
        (uint32_t)(value.end - outline->page), *last};
    *last = count + 1;
    outline->attributes.count += outline->wanted_attributes >> attribute_bucket(key) & 1;
    return true;
}

/* Reads ` name="value"`, or gives NULL for any other form. The two searches do not wait for each
   other, which makes this much quicker than `read_attribute`. */
HOT const byte *read_usual_attribute(const byte *at, const byte *end, struct span *name,
                                     struct span *value)
{
#if VECTORS
    if (end - at <= 65 || *at++ != ' ')
        return NULL;
    uint64_t quotes = bits_of_64(at, '"'), later_quotes = quotes & (quotes - 1);
    unsigned length = lowest_bit(name_end_bits(at, '=') |
                                 (uint64_t)name_end_bits(at + 16, '=') << 16 | UINT64_C(1) << 32);
    if (length == 0 || at[length] != '=' || (quotes ^ later_quotes) != UINT64_C(2) << length)
        return NULL;
    const byte *close = later_quotes ? at + lowest_bit(later_quotes) : find_byte(at + 64, end, '"');
    if (close == end)
        return NULL;
    *name = (struct span){at, at + length};
    *value = (struct span){at + length + 2, close};
    return close + 1;
#else
    (void)at, (void)end, (void)name, (void)value;
    return NULL;
#endif
}

HOT const byte *read_attribute(const byte *at, const byte *end, struct span *name,
                               struct span *value)
{
    /* The parser gives `checked` and its like their name for a value. */
    *value = *name = (struct span){at, find_name_end(at + 1, end, '=')};
    at = skip_spaces(name->end, end);
    return at < end && *at == '=' ? read_value(at + 1, end, value) : at;
}

/* Moves `*cursor` from a tag's name past its `>`. If there is an outline, the attributes are listed
   in it for the next node. */
HOT enum tag_ending read_attributes(struct outline *outline, const byte **cursor, const byte *end)
{
    const byte *at = *cursor;
    while (at < end && *at != '>') {
        struct span name, value;
        const byte *after = read_usual_attribute(at, end, &name, &value);
        if (!after) {
            at = skip_spaces(at, end);
            if (starts_with(at, end, "/>")) {
                *cursor = at + 2;
                return TAG_SELF_CLOSED;
            }
            if (at == end || *at == '>')
                break;
            if (*at == '/') {
                at++;
                continue;
            }
            after = read_attribute(at, end, &name, &value);
        }
        if (outline && !list_attribute(outline, name, value))
            return TAG_OUT_OF_MEMORY;
        at = after;
    }
    *cursor = at + (at < end);
    return at < end ? TAG_OPEN : TAG_CUT_OFF;
}

/* Reads the next attribute of a tag that is known to end at `tag_end`, or gives NULL. */
HOT const byte *next_attribute(const byte *at, const byte *tag_end, const byte *end,
                               struct span *name)
{
    struct span value;
    for (; tag_end - at > 1; at++) {
        const byte *after = read_usual_attribute(at, end, name, &value);
        if (after || !ends_name(*at))
            return after ? after : read_attribute(at, end, name, &value);
    }
    return NULL;
}

enum token { START_TAG, END_TAG, COMMENT, LESS_THAN_SIGN };

/* What the `<` at `at` starts. A doctype and any other tag without a name count as comments. */
HOT enum token token_at(const byte *at, const byte *end)
{
    if (end - at < 2)
        return LESS_THAN_SIGN;
    if (is_letter(at[1]))
        return START_TAG;
    if (at[1] == '/')
        return end - at == 2 ? LESS_THAN_SIGN : is_letter(at[2]) ? END_TAG : COMMENT;
    return at[1] == '!' || at[1] == '?' ? COMMENT : LESS_THAN_SIGN;
}

/* The `>` of the comment, doctype or other tag without a name whose `<` is at `at`. */
const byte *find_comment_end(const byte *at, const byte *end);

/* Looks for an attribute in the tag whose name ends at `at`. */
bool find_attribute(const byte *at, const byte *end, const char *wanted, struct span *value);

/* The end tag that ends the raw text at `at`. */
const byte *find_raw_text_end(const byte *at, const byte *end, const struct tag_rule *rule);
