/* XPath's axes over sets. Each takes time in proportion to the page, however large the sets. */
#include "sets.h"

static const uint32_t UNLIMITED = UINT32_MAX;

static uint32_t limit_of(const struct task *task)
{
    return task->operation->limit ? task->operation->limit : UNLIMITED;
}

static uint32_t *zeroed_budgets(const struct task *task)
{
    return memset(task->scratch, 0, ((size_t)task->count + 1) * sizeof *task->scratch);
}

/* Takes the node if it is among those wanted and the budget allows. */
HOT void spend(const struct task *task, uint32_t node, uint32_t *budget)
{
    bool taken = has(task->among, node) & (*budget > 0);
    add_if(task->result, node, taken);
    *budget -= taken;
}

static void children(const struct task *task)
{
    const struct node *nodes = task->outline->nodes.items;
    FOR_EACH (parent, task->from, task->count) {
        uint32_t budget = limit_of(task), last = nodes[parent].last;
        for (uint32_t node = parent + 1; node <= last && budget; node = nodes[node].last + 1)
            spend(task, node, &budget);
    }
}

static void descendants(const struct task *task)
{
    for (uint32_t node = 0; (node = next_member(task->from, node, task->count)) < task->count;) {
        uint32_t stop = task->outline->nodes.items[node].last + 1;
        add_range(task->result, node + 1, stop);
        node = stop;
    }
}

static void parents(const struct task *task)
{
    FOR_EACH (node, task->from, task->count)
        add_if(task->result, task->outline->nodes.items[node].parent, node != DOCUMENT_NODE);
}

static void ancestors(const struct task *task)
{
    uint32_t *arrived_with = zeroed_budgets(task);
    FOR_EACH (start, task->from, task->count) {
        uint32_t budget = limit_of(task);
        for (uint32_t node = start; node != DOCUMENT_NODE;) {
            node = task->outline->nodes.items[node].parent;
            if (arrived_with[node] >= budget)
                break;
            arrived_with[node] = budget;
            if (budget == UNLIMITED)
                add(task->result, node);
            else
                spend(task, node, &budget);
        }
    }
}

static void siblings(const struct task *task, bool forwards)
{
    uint32_t *budgets = zeroed_budgets(task);
    for (uint32_t i = ROOT_NODE; i < task->count; i++) {
        uint32_t node = forwards ? i : task->count - i;
        uint32_t *budget = &budgets[task->outline->nodes.items[node].parent];
        if (*budget)
            spend(task, node, budget);
        if (has(task->from, node))
            *budget = limit_of(task);
    }
}

static void following(const struct task *task)
{
    uint32_t *starts_here = zeroed_budgets(task), budget = 0;
    FOR_EACH (node, task->from, task->count)
        starts_here[task->outline->nodes.items[node].last + 1] = 1;
    for (uint32_t node = ROOT_NODE; node < task->count; node++) {
        if (starts_here[node])
            budget = limit_of(task);
        if (budget)
            spend(task, node, &budget);
    }
}

/* Includes ancestors too, and ignores the limit. */
static void preceding(const struct task *task)
{
    uint32_t last = DOCUMENT_NODE;
    FOR_EACH (node, task->from, task->count)
        last = node;
    add_range(task->result, ROOT_NODE, last);
}

void follow_axis(const struct task *task)
{
    switch (task->operation->kind) {
    case OP_CHILD:
        children(task);
        break;
    case OP_DESCENDANT:
        descendants(task);
        break;
    case OP_PARENT:
        parents(task);
        break;
    case OP_ANCESTOR:
        ancestors(task);
        break;
    case OP_FOLLOWING_SIBLING:
        siblings(task, true);
        break;
    case OP_PRECEDING_SIBLING:
        siblings(task, false);
        break;
    case OP_FOLLOWING:
        following(task);
        break;
    default:
        preceding(task);
        break;
    }
    for (size_t i = 0; i < words_for(task->count); i++)
        task->result[i] &= task->among[i];
}
