/* Finds `</br>`, which browsers read as `<br>` and libxml2 ignores. */
#include "tokens.h"

/* Past the tag at `at`, and any raw text that it starts. */
static const byte *skip_tag(const struct dialect *dialect, const byte *at, const byte *end)
{
    bool is_start = at[1] != '/';
    const byte *name = is_start ? at + 1 : at + 2;
    at = find_name_end(name, end, '>');
    size_t length = (size_t)(at - name);
    const struct tag_rule *rule =
        &dialect->rules[rule_slot(dialect, tag_key(name, length, end), name, length)];
    enum tag_ending ending = read_attributes(NULL, &at, end);
    bool starts_raw_text = is_start && ending == TAG_OPEN && rule->flags & TAG_RAW_TEXT;
    return starts_raw_text ? find_raw_text_end(at, end, rule) : at;
}

size_t find_break_end_tag(const struct dialect *dialect, const char *page, size_t size, size_t from)
{
    const byte *start = (const byte *)page, *at = start + from, *end = start + size;
    while (end - (at = find_byte(at, end, '<')) > 2) {
        if (is_break_end_tag(at, end))
            return (size_t)(at - start);
        if (is_letter(at[1]) || (at[1] == '/' && is_letter(at[2])))
            at = skip_tag(dialect, at, end);
        else
            at = opens_comment(at) ? skip_comment(at, end) : at + 1;
    }
    return size;
}
