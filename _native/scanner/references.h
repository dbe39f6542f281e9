/* What can be said of a character reference without a table of their names. */
#pragma once
#include "bytes.h"

enum {
    NO_REFERENCE = -1,
    NOT_IN_WORDS = -2, /* It stands for a character that a plan never searches for. */
    ANY_CHARACTER = -3
};

/* Reads the reference at `*cursor`, which holds `&`. Gives an ASCII code or one of the above. */
static inline int read_reference(const byte **cursor, const byte *end)
{
    static const char *const COMMON[] = {"&amp;", "&nbsp;", "&quot;", "&lt;", "&gt;"};
    const byte *start = *cursor, *at = start + 1;
    for (size_t i = 0; i < sizeof COMMON / sizeof *COMMON; i++)
        if (starts_with(start, end, COMMON[i]))
            return NOT_IN_WORDS;
    int meaning = ANY_CHARACTER;
    if (at < end && *at == '#') {
        bool hex = ++at < end && lower(*at) == 'x';
        unsigned code = 0;
        for (at += hex; at < end && (is_digit(*at) || (hex && (unsigned)(lower(*at) - 'a') < 6));
             at++)
            if (code < 0x80)
                code = code * (hex ? 16 : 10) + (is_digit(*at) ? *at - '0' : lower(*at) - 'a' + 10);
        if (code > 0 && code < 0x80)
            meaning = (int)code;
    } else {
        if (at == end || !is_letter(*at))
            return NO_REFERENCE;
        while (at < end && (is_letter(*at) || is_digit(*at)))
            at++;
    }
    *cursor = at + (at < end && *at == ';');
    return meaning;
}

/* Whether the text may end within a reference. */
static inline bool may_end_in_reference(const byte *start, const byte *end)
{
    enum { LONGEST_NAME = 40 };
    const byte *at = end;
    while (at > start && (is_letter(at[-1]) || is_digit(at[-1]) || at[-1] == '#'))
        if (end - --at > LONGEST_NAME)
            return true;
    return at > start && at[-1] == '&';
}
