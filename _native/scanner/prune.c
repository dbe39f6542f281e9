/* Outlines a page, runs a plan's operations over the outline, and writes the view. */
#include "names.h"
#include "sets.h"

/* Exact for names of up to eight bytes. Longer ones may find more. */
static void match_name(const struct task *task)
{
    const byte *name = (const byte *)task->operation->name;
    size_t length = strlen(task->operation->name);
    uint64_t key = tag_key(name, length, name + length);
    if (!task->outline->uses_rule[rule_slot(task->outline->tags, key, name, length)])
        return;
    const struct node *nodes = task->outline->nodes.items;
    for (uint32_t first = 0; first < task->count; first += 64) {
        set_word bits = 0;
        for (uint32_t i = task->count - first < 64 ? task->count - first : 64; i--;)
            bits = bits * 2 + (nodes[first + i].key == key);
        for (set_word rest = length < 8 ? 0 : bits; rest; rest &= rest - 1)
            if (nodes[first + lowest_bit(rest)].name_length != length)
                bits ^= rest & ~(rest - 1);
        task->result[first / 64] = bits;
    }
}

static void run_operation(const struct task *task)
{
    size_t words = words_for(task->count);
    switch (task->operation->kind) {
    case OP_DOCUMENT:
        add(task->result, DOCUMENT_NODE);
        break;
    case OP_ELEMENTS:
        add_range(task->result, ROOT_NODE, task->count);
        break;
    case OP_NAMED:
        match_name(task);
        break;
    case OP_ATTRIBUTE:
        match_attribute(task);
        break;
    case OP_TEXT:
    case OP_OWN_TEXT:
        match_text(task);
        break;
    case OP_HOLDS:
    case OP_HOLDS_OTHER:
        find_sufficient_text(task);
        break;
    case OP_UNION:
        for (size_t i = 0; i < words; i++)
            task->result[i] = task->from[i] | task->among[i];
        break;
    case OP_INTERSECTION:
        for (size_t i = 0; i < words; i++)
            task->result[i] = task->from[i] & task->among[i];
        break;
    case OP_DIFFERENCE:
        for (size_t i = 0; i < words; i++)
            task->result[i] = task->from[i] & ~task->among[i];
        break;
    default:
        follow_axis(task);
        break;
    }
}

static struct view run_plan(const struct plan *plan, const struct outline *outline, bool is_partial)
{
    size_t words = words_for(outline->nodes.count);
    set_word *sets = calloc((size_t)plan->count + SELECTION_SETS, words * sizeof *sets);
    uint32_t *scratch = malloc((outline->nodes.count + 1) * sizeof *scratch);
    struct view view = {.outcome = OUT_OF_MEMORY, .is_partial = is_partial};
    if (sets && scratch) {
        for (uint32_t i = 0; i < plan->count; i++) {
            const struct operation *operation = &plan->operations[i];
            run_operation(&(struct task){outline, operation, sets + operation->from * words,
                                         sets + operation->among * words, sets + i * words,
                                         (uint32_t)outline->nodes.count, scratch});
        }
        struct selection s = {outline, plan, .sets = sets};
        set_word **own[SELECTION_SETS] = {
            &s.written,      &s.in_subtree, &s.keep_read_attributes, &s.texts,
            &s.visible_text, &s.keep_tag,   &s.keep_child_tags,      &s.keep_attributes};
        for (uint32_t i = 0; i < SELECTION_SETS; i++)
            *own[i] = sets + (plan->count + i) * words;
        bool all_found = select_elements(&s, &view);
        bool is_too_soon = is_partial && (!all_found || may_yet_change(&s));
        bool is_whole_body = has(s.in_subtree, outline->body);
        view.outcome =
            is_too_soon || is_whole_body ? NEEDS_WHOLE_PAGE : write_view(&s, scratch, &view);
    }
    free(scratch);
    free(sets);
    return view;
}

static void note_requirements(const struct plan *plan, struct outline *outline)
{
    for (uint32_t i = 0; i < plan->count; i++) {
        const struct operation *operation = &plan->operations[i];
        outline->wants_text |= operation->kind >= OP_TEXT && operation->kind <= OP_HOLDS_OTHER;
        if (operation->kind != OP_ATTRIBUTE)
            continue;
        const byte *name = (const byte *)operation->name;
        size_t length = strlen(operation->name);
        outline->wanted_attributes |=
            UINT64_C(1) << attribute_bucket(attribute_key(name, length, name + length));
    }
}

/* In a legacy encoding, other names may be equal though their bytes differ, or the reverse. */
static bool has_ascii_names(const struct outline *outline)
{
    for (size_t i = 0; i < outline->nodes.count; i++) {
        const struct node *node = &outline->nodes.items[i];
        const byte *name = outline->page + node->start + 1;
        if (node->key & EACH_BYTE(0x80) ||
            (node->name_length > 8 && !is_ascii(name, node->name_length)))
            return false;
    }
    return true;
}

/* NUL bytes are removed before parsing, which joins their neighbours. */
static bool needs_decoding(const struct outline *outline, const byte *end)
{
    return memchr(outline->page, 0, (size_t)(end - outline->page)) ||
           (outline->is_legacy && !has_ascii_names(outline));
}

struct scan {
    struct outline outline;
    const struct plan *plan;
    struct view view;
};

static bool is_shallow(const struct outline *outline)
{
    return outline->depth < outline->tags->conformant_depth;
}

static bool can_stop(struct outline *outline, const byte *at)
{
    struct scan *scan = (struct scan *)outline;
    bool is_final = !outline->is_irregular && !outline->first_placeholder && !outline->marks.count;
    if (outline->nodes.count > ROOT_NODE && is_final && is_shallow(outline) &&
        !needs_decoding(outline, at))
        scan->view = run_plan(scan->plan, outline, true);
    return scan->view.outcome == DONE;
}

static struct view keep_everything(const struct outline *outline)
{
    size_t size = words_for(outline->nodes.count) * sizeof(set_word);
    set_word *all = malloc(size);
    uint32_t *scratch = malloc(outline->nodes.count * sizeof *scratch);
    struct view view = {.outcome = OUT_OF_MEMORY};
    if (all && scratch) {
        memset(all, 0xFF, size);
        struct selection s = {outline, NULL, NULL, all, all, all, all, all, all, all, all};
        view.outcome = write_view(&s, scratch, &view);
    }
    free(scratch);
    free(all);
    return view;
}

static struct view run_on_whole_page(const struct plan *plan, struct outline *outline)
{
    const struct tag_table *tags = outline->tags;
    if (needs_decoding(outline, outline->end))
        return (struct view){.outcome = NEEDS_DECODING};
    if (outline->first_placeholder)
        return report_marks(outline, HAS_SEGMENTS);
    if (outline->is_irregular && is_shallow(outline))
        return report_marks(outline, IRREGULAR);
    if (outline->marks.count && !outline->is_irregular)
        return report_marks(outline, HAS_SPLITS);
    if (outline->depth > tags->outer_levels + tags->inner_levels &&
        flatten_outline(outline) != DONE)
        return (struct view){.outcome = OUT_OF_MEMORY};
    return plan ? run_plan(plan, outline, false) : keep_everything(outline);
}

struct view prune(const struct tag_table *tags, const struct plan *plan, const char *page,
                  size_t size, enum stage stage, int is_xhtml, int is_legacy,
                  size_t first_checkpoint)
{
    const byte *start = (const byte *)page;
    struct scan scan = {{.tags = tags,
                         .page = start,
                         .end = start + size,
                         .stage = stage,
                         .is_xhtml = is_xhtml,
                         .is_legacy = is_legacy,
                         .first_checkpoint = first_checkpoint,
                         .can_stop = can_stop},
                        plan,
                        {.outcome = NEEDS_WHOLE_PAGE}};
    if (plan)
        note_requirements(plan, &scan.outline);
    enum outcome outcome = read_outline(&scan.outline);
    if (scan.view.outcome != DONE)
        scan.view = outcome == DONE ? run_on_whole_page(plan, &scan.outline)
                                    : (struct view){.outcome = outcome};
    free_outline(&scan.outline);
    return scan.view;
}
