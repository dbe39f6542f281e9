/* Finds the elements whose text may hold a word. */
#include "references.h"
#include "sets.h"

HOT uint64_t after_byte(const struct automaton *word, uint64_t state, byte c) {
    return ((state << 1 | word->initial) & word->advance[c]) | (state & word->stay[c]);
}

/* A reference is read both as it is written, as in a script, and as what it may stand for. */
static uint64_t after_reference(const struct automaton *word, uint64_t state, const byte **cursor,
                                const byte *end) {
    const byte *at = *cursor;
    int meaning = read_reference(cursor, end);
    if (*cursor == at) return ++*cursor, 0;
    uint64_t decoded = state | ((state << 1 | word->initial) & word->by_reference);
    if (meaning >= 0) decoded = after_byte(word, state, (byte)meaning);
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

/* The state at the end of the text, with the `complete` bit if that was reached on the way. */
static uint64_t read_run(const struct automaton *word, uint64_t state, const byte *at, const byte *end) {
    uint64_t reached = 0;
    while (at < end) {
        state = *at == '&' ? after_reference(word, state, &at, end) : after_byte(word, state, *at++);
        reached |= state;
    }
    return state | (reached & word->complete);
}

/* A word may go on in any later run, since the runs between may be hidden or left out of a view. */
void match_text(const struct task *task) {
    const struct outline *outline = task->outline;
    const struct automaton *word = task->operation->automaton;
    const struct text_run *run = outline->runs.items;
    bool own_only = task->operation->kind == OP_OWN_TEXT;
    size_t left = outline->runs.count;
    for (uint32_t top = 0; (top = next_member(task->from, top, task->count)) < task->count;) {
        const struct node *node = &outline->nodes.items[top];
        uint64_t unfinished = 0;
        for (; left && run->start < node->end; run++, left--) {
            if (run->node < top || (own_only && !has(task->from, run->node))) continue;
            uint64_t state = read_run(word, unfinished, outline->page + run->start, outline->page + run->end);
            add_if(task->result, run->node, (state & word->complete) != 0);
            unfinished |= state & ~word->complete;
        }
        top = node->last + 1;
    }
}
