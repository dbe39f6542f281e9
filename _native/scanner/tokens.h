/* Where tags, comments and raw text end, by the HTML5 tokenizer's rules. */
#pragma once
#include "names.h"
#include "outline.h"

enum tag_ending { TAG_OPEN, TAG_SELF_CLOSED, TAG_CUT_OFF, TAG_OUT_OF_MEMORY };

struct span {
    const byte *start, *end;
};

/* Reads what follows an attribute's `=`. */
HOT const byte *read_value(const byte *at, const byte *end, struct span *value) {
    if (at == end || *at != '"') at = skip_spaces(at, end);
    if (at < end && (*at == '"' || *at == '\'')) {
        *value = (struct span){at + 1, find_byte(at + 1, end, *at)};
        return value->end + (value->end < end);
    }
    value->start = at;
    while (at < end && *at != '>' && !is_space(*at)) at++;
    return value->end = at;
}

HOT bool list_attribute(struct outline *outline, uint32_t key, struct span value) {
    if (!RESERVE(outline->attributes, 1)) return false;
    /* Written even if it is not wanted, since a branch here could not be predicted. */
    uint32_t count = (uint32_t)outline->attributes.count, *last = &outline->last_attributes[attribute_bucket(key)];
    outline->attributes.items[count] = (struct attribute){
        key, (uint32_t)outline->nodes.count, (uint32_t)(value.start - outline->page),
        (uint32_t)(value.end - outline->page), *last};
    *last = count + 1;
    outline->attributes.count += outline->wanted_attributes >> attribute_bucket(key) & 1;
    return true;
}

/* Moves `*cursor` from a tag's name past its `>`. Attributes are `listed` for the next node. */
HOT enum tag_ending read_attributes(struct outline *outline, const byte **cursor, bool listed) {
    const byte *at = *cursor, *end = outline->end;
    while (at < end) {
        if (*at == '>') {
            *cursor = at + 1;
            return TAG_OPEN;
        }
        at += *at == ' ' && end - at > 1;
        if (*at <= '>' && ends_name(*at)) {
            if (starts_with(at, end, "/>")) {
                *cursor = at + 2;
                return TAG_SELF_CLOSED;
            }
            if (*at != '>') at = skip_spaces(at + 1, end);
            continue;
        }
        const byte *name = at;
        at = find_name_end(at + 1, end, '=');
        uint32_t key = attribute_key(name, (size_t)(at - name), end);
        /* The parser gives `checked` and its like their name for a value. */
        struct span value = {name, at};
        if (at == end || *at != '=') at = skip_spaces(at, end);
        if (at < end && *at == '=') at = read_value(at + 1, end, &value);
        if (listed && !list_attribute(outline, key, value)) return TAG_OUT_OF_MEMORY;
    }
    *cursor = end;
    return TAG_CUT_OFF;
}

/* Past the comment, doctype or other tag without a name whose `<` is at `at`. */
const byte *skip_comment(const byte *at, const byte *end);

/* The end tag that ends the raw text at `at`. */
const byte *find_raw_text_end(const byte *at, const byte *end, const struct tag_rule *rule);
