/* Finds bytes, sixteen at a time where the processor can. No read passes `end`. */
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef unsigned char byte;

#if defined(_MSC_VER)
#include <intrin.h>
#define HOT static __forceinline
#else
#define HOT static inline __attribute__((always_inline))
#endif

HOT unsigned lowest_bit(uint64_t bits)
{
#if defined(_MSC_VER)
    unsigned long index;
    if (_BitScanForward(&index, (unsigned long)bits))
        return index;
    _BitScanForward(&index, (unsigned long)(bits >> 32));
    return index + 32;
#else
    return (unsigned)__builtin_ctzll(bits);
#endif
}

#if !defined(SCANNER_PORTABLE) && (defined(__SSE2__) || defined(_M_X64))
#define VECTORS 1
#include <emmintrin.h>
typedef __m128i block;
HOT block load(const byte *at) { return _mm_loadu_si128((const block *)at); }
HOT block spread(byte c) { return _mm_set1_epi8((char)c); }
HOT block equal(block b, byte c) { return _mm_cmpeq_epi8(b, spread(c)); }
HOT block at_most(block b, byte c) { return _mm_cmpeq_epi8(_mm_min_epu8(b, spread(c)), b); }
HOT block either(block a, block b) { return _mm_or_si128(a, b); }
HOT block both(block a, block b) { return _mm_and_si128(a, b); }
HOT unsigned top_bits(block b) { return (unsigned)_mm_movemask_epi8(b); }

/* A bit for each of 64 bytes that is `wanted`. */
HOT uint64_t bits_of_64(const byte *at, byte wanted)
{
    uint64_t bits = 0;
    for (int i = 0; i < 64; i += 16)
        bits |= (uint64_t)top_bits(equal(load(at + i), wanted)) << i;
    return bits;
}

/* A bit for each of 16 bytes that is a control character, a space, `/`, `>` or `also`. */
HOT unsigned name_end_bits(const byte *at, byte also)
{
    block b = load(at);
    return top_bits(
        either(either(at_most(b, ' '), equal(b, '/')), either(equal(b, '>'), equal(b, also))));
}
#else
#define VECTORS 0
#endif

HOT bool is_space(byte c) { return c <= ' ' && (UINT64_C(0x100003600) >> c & 1); }
HOT bool is_letter(byte c) { return (unsigned)((c | 0x20) - 'a') < 26; }
HOT bool is_digit(byte c) { return (unsigned)(c - '0') < 10; }
HOT byte lower(byte c) { return is_letter(c) ? c | 0x20 : c; }
HOT bool ends_name(byte c) { return c == '>' || c == '/' || is_space(c); }

HOT bool same_letters(const byte *a, const byte *b, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (lower(a[i]) != lower(b[i]))
            return false;
    return true;
}

HOT bool is_ascii(const byte *at, size_t length)
{
    while (length--)
        if (*at++ >= 0x80)
            return false;
    return true;
}

HOT bool starts_with(const byte *at, const byte *end, const char *text)
{
    size_t length = strlen(text);
    return (size_t)(end - at) >= length && memcmp(at, text, length) == 0;
}

/* As `starts_with`, in any letter case. */
HOT bool starts_with_word(const byte *at, const byte *end, const char *text)
{
    size_t length = strlen(text);
    return (size_t)(end - at) >= length && same_letters(at, (const byte *)text, length);
}

HOT const byte *skip_spaces(const byte *at, const byte *end)
{
    while (at < end && is_space(*at))
        at++;
    return at;
}

/* Like the other finders, this gives `end` if there is no such byte. */
HOT const byte *find_byte(const byte *at, const byte *end, byte wanted)
{
#if VECTORS
    /* Most searches end within a few bytes, sooner than a call would. */
    if (end - at >= 64) {
        uint64_t hits = bits_of_64(at, wanted);
        if (hits)
            return at + lowest_bit(hits);
        at += 64;
    }
#endif
    const byte *found = memchr(at, wanted, (size_t)(end - at));
    return found ? found : end;
}

/* In any letter case, but for the first byte. */
HOT const byte *find_word(const byte *at, const byte *end, const char *word)
{
    while ((at = find_byte(at, end, (byte)word[0])) < end && !starts_with_word(at, end, word))
        at++;
    return at;
}

/* The first space, `/`, `>` or `also`. */
HOT const byte *find_name_end(const byte *at, const byte *end, byte also)
{
#if VECTORS
    for (; end - at >= 16; at += 16) {
        unsigned hits = name_end_bits(at, also);
        if (hits) {
            at += lowest_bit(hits);
            if (*at >= ' ')
                return at;
            break;
        }
    }
#endif
    while (at < end && !ends_name(*at) && *at != also)
        at++;
    return at;
}

/* A name's first eight bytes, padded with zeros. */
HOT uint64_t first_bytes(const byte *name, size_t length, const byte *end)
{
    static const byte ones[16] = {255, 255, 255, 255, 255, 255, 255, 255};
    uint64_t bytes = 0, mask;
    if (end - name >= 8)
        memcpy(&bytes, name, 8);
    else
        memcpy(&bytes, name, (size_t)(end - name));
    memcpy(&mask, ones + 8 - (length < 8 ? length : 8), 8);
    return bytes & mask;
}

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

HOT uint64_t lower_each(uint64_t bytes)
{
    uint64_t ascii = bytes & EACH_BYTE(0x7F);
    uint64_t capitals = (ascii + EACH_BYTE(0x80 - 'A')) & ~(ascii + EACH_BYTE(0x7F - 'Z')) & ~bytes;
    return bytes | (capitals & EACH_BYTE(0x80)) >> 2;
}

HOT uint64_t scramble(uint64_t key) { return key * UINT64_C(0x9E3779B97F4A7C15); }
