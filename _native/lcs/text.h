/* A text whose every substring can be hashed in constant time. */
#ifndef LCS_TEXT_H
#define LCS_TEXT_H

#include <stdbool.h>
#include <stdint.h>

#define HASH_BASE UINT64_C(0x9E3779B97F4A7C15)

/* Only every fourth prefix's hash is stored: working out the rest is cheaper than their memory. */
enum { HASH_STRIDE = 4 };

typedef struct {
    const uint32_t *chars;
    uint64_t *prefix_hashes;
} Text;

/* A substring length, with the factor that hashing at that length needs. */
typedef struct {
    int32_t length;
    uint64_t power;
} Window;

bool text_init(Text *text, const uint32_t *chars, int32_t length);
void text_free(Text *text);
Window text_window(int32_t length);

static inline uint64_t extend_hash(uint64_t hash, const uint32_t *chars, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        hash = (hash + chars[i]) * HASH_BASE;
    return hash;
}

static inline uint64_t prefix_hash(const Text *text, int32_t length)
{
    uint32_t stored = (uint32_t)length / HASH_STRIDE, rest = (uint32_t)length % HASH_STRIDE;
    return extend_hash(text->prefix_hashes[stored], text->chars + stored * HASH_STRIDE, rest);
}

/* Hashes only propose matches. Each is confirmed on the characters, so a collision costs time
 * and never changes the result. */
static inline uint64_t text_hash(const Text *text, int32_t start, Window window)
{
    return prefix_hash(text, start + window.length) - prefix_hash(text, start) * window.power;
}

/* How many characters agree from `a` and `b` onward, up to `limit`. */
int32_t common_prefix(const uint32_t *a, const uint32_t *b, int32_t limit);

/* How many characters agree just before `a` and `b`, up to `limit`. */
int32_t common_suffix(const uint32_t *a, const uint32_t *b, int32_t limit);

static inline int32_t smaller(int32_t x, int32_t y) { return x < y ? x : y; }
static inline int32_t larger(int32_t x, int32_t y) { return x > y ? x : y; }

#endif
