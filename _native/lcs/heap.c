#include "heap.h"

#include <stdbool.h>

static bool precedes(lcs_match x, lcs_match y)
{
    if (x.length != y.length)
        return x.length > y.length;
    return x.a != y.a ? x.a < y.a : x.b < y.b;
}

void heap_push(Heap *heap, lcs_match match)
{
    int32_t at = heap->count++;
    for (; at && precedes(match, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = match;
}

lcs_match heap_pop(Heap *heap)
{
    lcs_match *items = heap->items;
    lcs_match best = items[0], last = items[--heap->count];
    int32_t at = 0;
    for (int32_t child; (child = 2 * at + 1) < heap->count; at = child) {
        if (child + 1 < heap->count && precedes(items[child + 1], items[child]))
            child++;
        if (!precedes(items[child], last))
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return best;
}
