/* Matches in order of preference: the longest, then the leftmost in a, then in b. */
#ifndef LCS_HEAP_H
#define LCS_HEAP_H

#include "api.h"

/* The caller must make sure that `items` has room. */
typedef struct {
    lcs_match *items;
    int32_t count;
} Heap;

void heap_push(Heap *heap, lcs_match match);
lcs_match heap_pop(Heap *heap);

#endif
