/* What the parsing rules ask about the open elements, as bits, so that no start tag has to search
   them. An element's context is its parent's, less its rule's `clears`, plus its rule's `sets`. */
#pragma once
#include <stdint.h>

enum {
    /* These are inherited, up to an element that clears them. */
    ALWAYS = 1 << 0,
    P_IN_SCOPE = 1 << 1,
    HEADING_IN_SCOPE = 1 << 2,
    BUTTON_IN_SCOPE = 1 << 3,
    SELECT_IN_SCOPE = 1 << 4,
    RUBY_IN_SCOPE = 1 << 5,
    LI_OPEN = 1 << 6,
    DEFINITION_OPEN = 1 << 7,
    TABLE_PARTS_ALLOWED = 1 << 8,
    IN_FRAGMENT = 1 << 9, /* In a template or a noscript. */
    IN_NOSCRIPT = 1 << 10,
    SERIALIZED = 1 << 11,
    /* These describe the element itself. */
    BEFORE_BODY = 1 << 12,
    HOLDS_TABLE_PARTS = 1 << 13,
    HOLDS_FOREIGN = 1 << 14,
    IS_FOREIGN = 1 << 15,
    IS_MATH = 1 << 16,
    IS_SPECIAL = 1 << 17,
    IS_SCOPE = 1 << 18,
    IS_TABLE_SCOPE = 1 << 19,
    IS_LIST = 1 << 20,
    IS_HEADING = 1 << 21,
    IS_MARKER = 1 << 22,
    IS_FORMATTING = 1 << 23,
    HAS_END_RULES = 1 << 24,   /* Its end tag does not simply close it. */
    PARENT_DETACHED = 1 << 25, /* Its parent has left the stack, and ends with it. */
    OWN_BITS = (1 << 26) - BEFORE_BODY,
    /* Of the builder, not of an element: a formatting element waits to be reconstructed. */
    FORMATTING_PENDING = 1 << 26
};

/* A Bloom filter of the names that an end tag could close, so that most stray ones cost nothing:
   16 bits for those that end in scope, and 20 for those that a special element blocks. */
#define NAMES_IN_SCOPE (UINT64_C(0xFFFF) << 28)
#define OTHER_NAMES (UINT64_C(0xFFFFF) << 44)

#define CLEARED_BY_SCOPE                                                                           \
    (P_IN_SCOPE | HEADING_IN_SCOPE | BUTTON_IN_SCOPE | SELECT_IN_SCOPE | RUBY_IN_SCOPE | LI_OPEN | \
     DEFINITION_OPEN | NAMES_IN_SCOPE | OTHER_NAMES)
