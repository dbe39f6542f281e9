/* A growing array. */
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `more` items. False if memory ran out, and then the list is as it was. */
#define RESERVE(list, more)                                                                        \
    ((list).capacity - (list).count >= (more) ||                                                   \
     ((list).items =                                                                               \
          grown((list).items, &(list).capacity, (list).count + (more), sizeof *(list).items),      \
      (list).capacity - (list).count >= (more)))

typedef LIST(char) buffer;

static inline void *grown(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t wanted = needed + *capacity;
    void *moved = wanted > SIZE_MAX / item_size ? NULL : realloc(items, wanted * item_size);
    if (!moved)
        return items;
    *capacity = wanted;
    return moved;
}

static inline bool append(buffer *to, const void *bytes, size_t size)
{
    if (!RESERVE(*to, size))
        return false;
    if (size)
        memcpy(to->items + to->count, bytes, size);
    to->count += size;
    return true;
}
