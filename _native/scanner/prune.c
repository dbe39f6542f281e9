/* Outlines a page, runs a plan's operations over the outline, and writes the view. */
#include "names.h"
#include "sets.h"

/* Exact for names of up to eight bytes. Longer ones may find more. */
static void match_name(const struct task *task) {
    const byte *name = (const byte *)task->operation->name;
    size_t length = strlen(task->operation->name);
    uint64_t key = tag_key(name, length, name + length);
    const struct node *nodes = task->outline->nodes.items;
    for (uint32_t first = 0; first < task->count; first += 64) {
        word bits = 0;
        for (uint32_t i = task->count - first < 64 ? task->count - first : 64; i--;)
            bits = bits * 2 + (nodes[first + i].key == key);
        for (word rest = length < 8 ? 0 : bits; rest; rest &= rest - 1)
            if (nodes[first + lowest_bit(rest)].name_length != length) bits ^= rest & ~(rest - 1);
        task->result[first / 64] = bits;
    }
}

static void run_operation(const struct task *task) {
    size_t words = words_for(task->count);
    switch (task->operation->kind) {
    case OP_DOCUMENT: add(task->result, DOCUMENT_NODE); break;
    case OP_ELEMENTS: add_range(task->result, ROOT_NODE, task->count); break;
    case OP_NAMED: match_name(task); break;
    case OP_ATTRIBUTE: match_attribute(task); break;
    case OP_TEXT: match_text(task); break;
    case OP_UNION:
        for (size_t i = 0; i < words; i++) task->result[i] = task->from[i] | task->among[i];
        break;
    case OP_INTERSECTION:
        for (size_t i = 0; i < words; i++) task->result[i] = task->from[i] & task->among[i];
        break;
    default: follow_axis(task); break;
    }
}

static struct view run_plan(const struct plan *plan, const struct outline *outline) {
    size_t words = words_for(outline->nodes.count);
    /* One more set holds a copy of the shells, which the writer adds to. */
    word *sets = calloc((size_t)plan->count + 1, words * sizeof *sets);
    uint32_t *scratch = malloc((outline->nodes.count + outline->attributes.count + 1) * sizeof *scratch);
    struct view view = {OUT_OF_MEMORY, NULL, 0};
    if (sets && scratch) {
        for (uint32_t i = 0; i < plan->count; i++) {
            const struct operation *operation = &plan->operations[i];
            run_operation(&(struct task){outline, operation, sets + operation->from * words,
                                         sets + operation->among * words, sets + i * words,
                                         (uint32_t)outline->nodes.count, scratch});
        }
        word *shells = sets + plan->count * words;
        memcpy(shells, sets + plan->shells * words, words * sizeof *sets);
        view = write_view(outline, shells, sets + plan->subtrees * words);
    }
    free(scratch);
    free(sets);
    return view;
}

static void note_wants(const struct plan *plan, struct outline *outline) {
    for (uint32_t i = 0; i < plan->count; i++) {
        const struct operation *operation = &plan->operations[i];
        outline->wants_text |= operation->kind == OP_TEXT;
        if (operation->kind != OP_ATTRIBUTE) continue;
        const byte *name = (const byte *)operation->name;
        size_t length = strlen(operation->name);
        outline->wanted_attributes |= attribute_bit(attribute_key(name, length, name + length));
    }
}

struct view prune(const struct dialect *dialect, const struct plan *plan, const char *page,
                  size_t size) {
    struct view view = {UNCLEAR_MARKUP, NULL, 0};
    /* Offsets have 32 bits, and a NUL byte is removed before parsing, which joins its neighbours. */
    if (size > INT32_MAX || memchr(page, 0, size)) return view;
    struct outline outline = {
        .dialect = dialect, .page = (const byte *)page, .end = (const byte *)page + size};
    note_wants(plan, &outline);
    view.outcome = read_outline(&outline);
    if (view.outcome == PRUNED) view = run_plan(plan, &outline);
    free_outline(&outline);
    return view;
}
