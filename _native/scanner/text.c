/* Finds the elements whose text may hold a word. */
#include "references.h"
#include "sets.h"

enum { STRIDE = 12 }; /* Bytes to read one by one before trying to skip again. */

HOT uint64_t after_byte(const struct automaton *word, uint64_t state, byte c)
{
    return ((state << 1 | word->initial) & word->advance[c]) | (state & word->stay[c]);
}

/* A reference is read both as it is written, as in a script, and as what it may stand for. */
static uint64_t after_reference(const struct automaton *word, uint64_t state, const byte **cursor,
                                const byte *end)
{
    const byte *at = *cursor;
    int meaning = read_reference(cursor, end);
    if (*cursor == at) {
        ++*cursor;
        return 0;
    }
    uint64_t decoded = state | ((state << 1 | word->initial) & word->by_reference);
    if (meaning >= 0)
        decoded = after_byte(word, state, (byte)meaning);
    if (starts_with(at, end, "&fjlig;")) {
        uint64_t half = after_byte(word, state, 'f');
        decoded = (half & word->complete) | after_byte(word, half, 'j');
    }
    /* Some names need no semicolon, so the text may go on after any of their bytes. */
    bool may_end_early = (*cursor)[-1] != ';' || (at[1] != '#' && *cursor - at > 5);
    for (state = 0; at < *cursor && !(state & word->complete); at++)
        state = after_byte(word, state, *at) | (may_end_early ? decoded : 0);
    return state | decoded;
}

/* Passes over text in which no word can start. */
HOT const byte *skip_to_opening(const struct automaton *word, const byte *at, const byte *end)
{
#if VECTORS
    unsigned opens_outside_ascii = word->by_reference & word->initial ? ~0u : 0;
    for (; word->opening[0] && end - at > 16; at += 16) {
        block here = load(at), next = load(at + 1);
        block first = equal(either(here, spread(0x20)), (byte)word->opening[0]);
        block second = equal(either(next, spread(0x20)), (byte)word->opening[1]);
        block may_be_second = either(second, either(next, equal(next, '&')));
        unsigned hits = top_bits(either(both(first, may_be_second), equal(here, '&'))) |
                        (top_bits(here) & opens_outside_ascii);
        if (hits)
            return at + lowest_bit(hits);
    }
    for (; word->opens_with_number && end - at >= 16; at += 16) {
        block here = load(at);
        unsigned hits = (top_bits(at_most(here, '9')) & ~top_bits(at_most(here, '-' - 1))) |
                        top_bits(equal(here, '&')) | (top_bits(here) & opens_outside_ascii);
        if (hits)
            return at + lowest_bit(hits);
    }
#else
    (void)word, (void)end;
#endif
    return at;
}

/* The state at the end of the text, with the `complete` bit if that was reached on the way. */
static uint64_t read_run(const struct automaton *word, uint64_t state, const byte *at,
                         const byte *end)
{
    uint64_t reached = 0;
    while (at < end) {
        if (!state)
            at = skip_to_opening(word, at, end);
        for (const byte *stop = end - at > STRIDE ? at + STRIDE : end; at < stop; reached |= state)
            state = *at == '&' ? after_reference(word, state, &at, end)
                               : after_byte(word, state, *at++);
    }
    return state | (reached & word->complete);
}

/* A word may go on in any later run, since the runs between may be hidden or left out of a view. */
void match_text(const struct task *task)
{
    const struct outline *outline = task->outline;
    const struct automaton *word = task->operation->automaton;
    const struct text_run *run = outline->runs.items;
    bool own_only = task->operation->kind == OP_OWN_TEXT;
    size_t left = outline->runs.count;
    for (uint32_t top = 0; (top = next_member(task->from, top, task->count)) < task->count;) {
        const struct node *node = &outline->nodes.items[top];
        uint64_t unfinished = 0;
        for (; left && run->start < node->end; run++, left--) {
            if (run->node < top || (own_only && !has(task->from, run->node)))
                continue;
            uint64_t state =
                read_run(word, unfinished, outline->page + run->start, outline->page + run->end);
            add_if(task->result, run->node, (state & word->complete) != 0);
            unfinished |= state & ~word->complete;
        }
        top = node->last + 1;
    }
}
