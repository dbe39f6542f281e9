/* Tag and attribute names as numbers, and the lookup of a tag's rule. */
#pragma once
#include "api.h"
#include "bytes.h"

/* Equal for names that share their first eight bytes, in any letter case. */
HOT uint64_t tag_key(const byte *name, size_t length, const byte *end)
{
    return lower_each(first_bytes(name, length, end));
}

/* Equal for equal names, and seldom for others, which only makes a plan keep more. */
HOT uint32_t attribute_key(const byte *name, size_t length, const byte *end)
{
    return (uint32_t)(scramble((first_bytes(name, length, end) | EACH_BYTE(0x20)) + length) >> 32);
}

HOT unsigned attribute_bucket(uint32_t key) { return key >> 26; }

HOT bool same_past_key(const byte *a, const byte *b, size_t length)
{
    return length <= 8 || same_letters(a + 8, b + 8, length - 8);
}

/* The slot that holds the tag's rule, or else the empty one where it would go. */
HOT unsigned rule_slot(const struct tag_table *tags, uint64_t key, const byte *name, size_t length)
{
    for (unsigned slot = (unsigned)(scramble(key) >> 54);; slot = (slot + 1) % RULE_SLOTS) {
        const struct tag_rule *rule = &tags->rules[slot];
        /* One branch serves the short names with a rule and those without. */
        bool has_key = (rule->key == key) & (rule->length == length);
        if ((has_key & (length <= 8)) | !rule->name)
            return slot;
        if (has_key && same_past_key((const byte *)rule->name, name, length))
            return slot;
    }
}
