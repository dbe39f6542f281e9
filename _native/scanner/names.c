#include "names.h"

void dialect_add(struct dialect *dialect, const char *name, uint32_t flags, uint16_t rank,
                 uint64_t bit, uint64_t closes)
{
    const byte *letters = (const byte *)name;
    size_t length = strlen(name);
    uint64_t key = tag_key(letters, length, letters + length);
    dialect->rules[rule_slot(dialect, key, letters, length)] =
        (struct tag_rule){key, bit, closes, name, flags, (uint16_t)length, rank};
}
