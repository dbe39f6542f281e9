#include "index.h"

#include <stdlib.h>
#include <string.h>

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

/* Enough bits to leave at least half of the slots free. */
static int bits_for(int32_t entries)
{
    int bits = 1;
    while ((INT32_C(1) << bits) < 2 * entries)
        bits++;
    return bits;
}

bool index_init(Index *index, int32_t text_length)
{
    index->slots = calloc((size_t)1 << bits_for(text_length), sizeof *index->slots);
    index->next = calloc((size_t)text_length + 1, sizeof *index->next);
    return index->slots && index->next;
}

void index_free(Index *index)
{
    free(index->slots);
    free(index->next);
}

void index_hash_ahead(const Index *index, const Text *text, int32_t start, int32_t step,
                      int32_t count, Window gram, uint64_t *hashes)
{
    for (int32_t i = 0; i < count; i++) {
        hashes[i] = text_hash(text, start + i * step, gram);
        PREFETCH(&index->slots[hashes[i] >> (64 - index->bits)]);
    }
}

void index_fill(Index *index, const Text *text, int32_t start, int32_t end, Window gram,
                int32_t step)
{
    int32_t entries = (end - start - gram.length) / step + 1;
    index->bits = bits_for(entries);
    index->start = start;
    index->step = step;
    memset(index->slots, 0, sizeof *index->slots << index->bits);
    for (int32_t entry = entries; entry > 0;) {
        uint64_t hashes[HASH_BATCH];
        int32_t count = smaller(entry, HASH_BATCH);
        index_hash_ahead(index, text, index_position(index, entry), -step, count, gram, hashes);
        for (int32_t i = 0; i < count; i++, entry--) {
            Slot *slot = index_slot(index, hashes[i]);
            index->next[entry] = slot->first;
            *slot = (Slot){index_check(hashes[i]), entry};
        }
    }
}
