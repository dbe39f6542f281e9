/* Where the substrings of one length ("grams") stand in a stretch of text, by hash. */
#ifndef LCS_INDEX_H
#define LCS_INDEX_H

#include "text.h"

/* Entries count from 1, so that 0 can end a list and mark a free slot. */
typedef struct {
    uint32_t check;
    int32_t first;
} Slot;

typedef struct {
    Slot *slots;   /* open addressing, one slot for each distinct gram */
    int32_t *next; /* for each entry, the next one to its right with the same gram */
    int bits;      /* 2^bits slots are in use */
    int32_t start, step;
} Index;

bool index_init(Index *index, int32_t text_length);
void index_free(Index *index);

/* Index every `step`th gram between `start` and `end`, in place of what was there. */
void index_fill(Index *index, const Text *text, int32_t start, int32_t end, Window gram,
                int32_t step);

enum { HASH_BATCH = 128 };

/* Hash `count` grams, at most HASH_BATCH, and start fetching their slots: a large index is not in
 * the cache, and waiting for one slot at a time would take longer than all the rest. */
void index_hash_ahead(const Index *index, const Text *text, int32_t start, int32_t step,
                      int32_t count, Window gram, uint64_t *hashes);

static inline uint32_t index_check(uint64_t hash)
{
    return (uint32_t)(hash >> 16);
}

/* The slot that holds this hash, or the free slot where it belongs. */
static inline Slot *index_slot(const Index *index, uint64_t hash)
{
    uint32_t mask = (UINT32_C(1) << index->bits) - 1;
    uint32_t at = (uint32_t)(hash >> (64 - index->bits));
    while (index->slots[at].first && index->slots[at].check != index_check(hash))
        at = (at + 1) & mask;
    return &index->slots[at];
}

static inline int32_t index_position(const Index *index, int32_t entry)
{
    return index->start + (entry - 1) * index->step;
}

#endif
