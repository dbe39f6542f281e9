#include "text.h"

#include <stdlib.h>
#include <string.h>

/* Characters compared in one step: a memcmp of fixed size compiles to a few wide loads. */
enum { BLOCK = 8 };

bool text_init(Text *text, const uint32_t *chars, int32_t length)
{
    uint64_t *hashes = malloc(((size_t)length / HASH_STRIDE + 1) * sizeof *hashes);
    *text = (Text){chars, hashes};
    if (!hashes)
        return false;
    hashes[0] = 0;
    for (int32_t i = 0; i < length / HASH_STRIDE; i++)
        hashes[i + 1] = extend_hash(hashes[i], chars + i * HASH_STRIDE, HASH_STRIDE);
    return true;
}

void text_free(Text *text)
{
    free(text->prefix_hashes);
}

Window text_window(int32_t length)
{
    uint64_t power = 1, square = HASH_BASE;
    for (int32_t bits = length; bits; bits >>= 1, square *= square)
        if (bits & 1)
            power *= square;
    return (Window){length, power};
}

int32_t common_prefix(const uint32_t *a, const uint32_t *b, int32_t limit)
{
    int32_t count = 0;
    while (count + BLOCK <= limit && !memcmp(a + count, b + count, BLOCK * sizeof *a))
        count += BLOCK;
    while (count < limit && a[count] == b[count])
        count++;
    return count;
}

int32_t common_suffix(const uint32_t *a, const uint32_t *b, int32_t limit)
{
    int32_t count = 0;
    while (count + BLOCK <= limit &&
           !memcmp(a - count - BLOCK, b - count - BLOCK, BLOCK * sizeof *a))
        count += BLOCK;
    while (count < limit && a[-count - 1] == b[-count - 1])
        count++;
    return count;
}
