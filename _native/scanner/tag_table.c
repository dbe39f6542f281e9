/* The table of tags, and what each does to the builder's context. */
#include "context.h"
#include "names.h"

void tag_table_add(struct tag_table *tags, const char *name, uint32_t flags, enum tag_kind kind,
                   uint32_t bit, uint32_t closes)
{
    const byte *letters = (const byte *)name;
    size_t length = strlen(name);
    uint64_t key = tag_key(letters, length, letters + length);
    tags->rules[rule_slot(tags, key, letters, length)] =
        (struct tag_rule){.key = key,
                          .bit = bit,
                          .closes = closes,
                          .name = name,
                          .flags = flags,
                          .length = (uint16_t)length,
                          .kind = (uint8_t)kind};
}

static const struct {
    uint32_t triggers, clears, sets;
} BY_KIND[KIND_CELL + 1] = {
    [KIND_P] = {.sets = P_IN_SCOPE},
    [KIND_HEADING] = {.triggers = IS_HEADING, .sets = HEADING_IN_SCOPE | IS_HEADING},
    [KIND_LIST] = {.sets = IS_LIST},
    [KIND_LI] = {.triggers = LI_OPEN, .sets = LI_OPEN},
    [KIND_DEFINITION] = {.triggers = DEFINITION_OPEN, .sets = DEFINITION_OPEN},
    [KIND_RUBY] = {.sets = RUBY_IN_SCOPE},
    [KIND_HR] = {.triggers = SELECT_IN_SCOPE},
    [KIND_INPUT] = {.triggers = SELECT_IN_SCOPE},
    [KIND_BUTTON] = {.triggers = BUTTON_IN_SCOPE, .clears = P_IN_SCOPE, .sets = BUTTON_IN_SCOPE},
    [KIND_HTML] = {.sets = BEFORE_BODY | HAS_END_RULES},
    [KIND_HEAD] = {.sets = BEFORE_BODY | HAS_END_RULES},
    [KIND_BODY] = {.sets = HAS_END_RULES},
    [KIND_FORM] = {.sets = HAS_END_RULES},
    [KIND_SELECT] = {.sets = SELECT_IN_SCOPE},
    [KIND_TEMPLATE] = {.sets = TABLE_PARTS_ALLOWED | IS_TABLE_SCOPE | IN_FRAGMENT},
    [KIND_NOSCRIPT] = {.clears = SERIALIZED,
                       .sets = TABLE_PARTS_ALLOWED | IS_TABLE_SCOPE | IN_FRAGMENT | IN_NOSCRIPT},
    [KIND_TABLE] = {.sets = TABLE_PARTS_ALLOWED | IS_TABLE_SCOPE | HOLDS_TABLE_PARTS},
    [KIND_COLGROUP] = {.sets = HOLDS_TABLE_PARTS},
    [KIND_ROW_GROUP] = {.sets = HOLDS_TABLE_PARTS},
    [KIND_ROW] = {.sets = HOLDS_TABLE_PARTS},
};

static uint64_t bits_if(uint32_t condition, uint64_t bits) { return condition ? bits : 0; }

void tag_table_finish(struct tag_table *tags)
{
    for (unsigned slot = 0; slot < RULE_SLOTS; slot++) {
        struct tag_rule *rule = &tags->rules[slot];
        uint32_t flags = rule->flags;
        rule->triggers =
            BY_KIND[rule->kind].triggers | BEFORE_BODY | HOLDS_TABLE_PARTS | HOLDS_FOREIGN |
            SERIALIZED | bits_if(flags & TAG_CLOSES_P, P_IN_SCOPE) |
            bits_if(~flags & TAG_REOPENS_NOTHING, FORMATTING_PENDING) |
            bits_if(rule->kind >= KIND_HTML || flags & (TAG_RARE | TAG_DROPPED), ALWAYS);
        rule->clears = BY_KIND[rule->kind].clears | OWN_BITS |
                       bits_if(flags & TAG_SCOPE, CLEARED_BY_SCOPE) |
                       bits_if(flags & TAG_SPECIAL, OTHER_NAMES) |
                       bits_if(flags & TAG_ENCLOSES_ITEMS, LI_OPEN | DEFINITION_OPEN);
        rule->sets = BY_KIND[rule->kind].sets | bits_if(flags & TAG_SPECIAL, IS_SPECIAL) |
                     bits_if(flags & TAG_SCOPE, IS_SCOPE) | bits_if(flags & TAG_MARKER, IS_MARKER) |
                     bits_if(flags & TAG_FORMATTING, IS_FORMATTING) |
                     UINT64_C(1) << (flags & TAG_ENDS_IN_SCOPE ? 28 + slot % 16 : 44 + slot % 20);
    }
}
