/* Finds a run of text that is enough to decide a test of an element's whole text. */
#include "references.h"
#include "sets.h"

static bool holds(const byte *start, const byte *end, const char *text)
{
    for (const byte *at = start; (at = find_byte(at, end, (byte)text[0])) < end; at++)
        if (starts_with(at, end, text) && !may_end_in_reference(start, at))
            return true;
    return false;
}

static bool holds_other(const byte *at, const byte *end, const char *text)
{
    for (; at < end && *at != '&'; at++)
        if ((is_letter(*at) || is_digit(*at)) && !strchr(text, *at))
            return true;
    return false;
}

static bool is_sufficient(const struct task *task, const struct text_run *run)
{
    const byte *start = task->outline->page + run->start, *end = task->outline->page + run->end;
    if (task->operation->kind == OP_HOLDS)
        return holds(start, end, task->operation->name);
    /* Raw text could decide the test too, but scripts are long. */
    return !(flags_of(task->outline, run->node) & TAG_RAW_TEXT) &&
           holds_other(start, end, task->operation->name);
}

void find_sufficient_text(const struct task *task)
{
    const struct text_run *runs = task->outline->runs.items;
    size_t next = 0, count = task->outline->runs.count, found = count;
    FOR_EACH (top, task->from, task->count) {
        const struct node *node = &task->outline->nodes.items[top];
        for (; next < count && runs[next].start < node->end; next++) {
            bool is_inside = runs[next].start >= node->content;
            if (is_inside && (next == found || is_sufficient(task, &runs[next]))) {
                add(task->result, runs[found = next].node);
                break;
            }
        }
    }
}
