/* Finds the elements whose attribute may hold a word, in any letter case. */
#include "names.h"
#include "references.h"
#include "sets.h"

struct search {
    uint32_t key;
    const byte *words;
    size_t length; /* Of the first word. */
    bool whole_words, several, is_legacy;
    byte openings[1024]; /* Of several words: whether one may start with a pair of bytes. */
};

HOT unsigned pair_at(const byte *at) { return (at[0] & 31u) << 5 | (at[1] & 31u); }

static size_t word_length(const byte *word) { return strcspn((const char *)word, " "); }

static void note_openings(struct search *search)
{
    memset(search->openings, 0, sizeof search->openings);
    for (const byte *word = search->words;; word++) {
        size_t length = word_length(word);
        if (length == 1)
            memset(search->openings + (word[0] & 31u) * 32, 1, 32);
        else
            search->openings[pair_at(word)] = 1;
        if (!*(word += length))
            break;
    }
}

/* Whether the parsed value may differ from its bytes in a way that makes or breaks a word. */
static bool may_hide_word(const struct search *search, const byte *at, const byte *end)
{
    const byte *after = at;
    /* Dotted and dotless i, long s and the Kelvin sign have ASCII letters for their other case. */
    if (*at >= 0x80)
        return search->is_legacy || starts_with(at, end, "\xC4\xB0") ||
               starts_with(at, end, "\xC4\xB1") || starts_with(at, end, "\xC5\xBF") ||
               starts_with(at, end, "\xE2\x84\xAA");
    int meaning = read_reference(&after, end);
    /* In an attribute, a name without a semicolon is either text or not ASCII. */
    if (meaning == ANY_CHARACTER)
        return at[1] == '#' || after[-1] == ';';
    return meaning >= 0 && meaning != '\'' && meaning != '"' && meaning != '&';
}

static bool word_is_at(const struct search *search, const byte *at, const byte *start,
                       const byte *end)
{
    if (search->whole_words && at > start && !is_space(at[-1]))
        return false;
    for (const byte *word = search->words;; word++) {
        const byte *here = at;
        while (here < end && *word > ' ' && lower(*here) == *word)
            here++, word++;
        if (*word <= ' ' && (!search->whole_words || here == end || is_space(*here)))
            return true;
        while (*word > ' ')
            word++;
        if (!*word)
            return false;
    }
}

HOT bool matches_at(const struct search *search, const byte *at, const byte *start, const byte *end)
{
    return *at == '&' || *at >= 0x80 ? may_hide_word(search, at, end)
                                     : word_is_at(search, at, start, end);
}

HOT bool may_hold(const struct search *search, const byte *start, const byte *end,
                  const byte *page_end)
{
    const byte *at = start;
#if VECTORS
    size_t last = search->length - 1;
    byte initial = search->words[0] | 0x20, final = search->words[last] | 0x20;
    while (!search->several && (size_t)(page_end - at) >= 32 + last) {
        unsigned hits = 0;
        for (int half = 0; half < 32; half += 16) {
            block b = load(at + half);
            block edges = both(equal(either(b, spread(0x20)), initial),
                               equal(either(load(at + half + last), spread(0x20)), final));
            hits |= top_bits(either(either(b, equal(b, '&')), edges)) << half;
        }
        hits &= (unsigned)((UINT64_C(1) << (end - at < 32 ? end - at : 32)) - 1);
        for (; hits; hits &= hits - 1)
            if (matches_at(search, at + lowest_bit(hits), start, end))
                return true;
        if ((at += 32) >= end)
            return false;
    }
#else
    (void)page_end;
#endif
    /* A value is followed by at least its tag's `>`, so a pair can always be read. */
    for (; at < end; at++)
        if ((search->openings[pair_at(at)] | (*at == '&') | *at >> 7) &&
            matches_at(search, at, start, end))
            return true;
    return false;
}

HOT void try_attribute(const struct task *task, const struct search *search,
                       const struct attribute *attribute)
{
    if (attribute->key != search->key)
        return;
    const struct outline *outline = task->outline;
    const byte *start = outline->page + attribute->start, *end = outline->page + attribute->end;
    if (!search->words || may_hold(search, start, end, outline->end))
        add(task->result, attribute->node);
}

static void search_by_element(const struct task *task, const struct search *search)
{
    const struct node *nodes = task->outline->nodes.items;
    FOR_EACH (node, task->from, task->count)
        for (uint32_t i = node ? nodes[node - 1].attributes_end : 0; i < nodes[node].attributes_end;
             i++)
            try_attribute(task, search, &task->outline->attributes.items[i]);
}

static void search_by_name(const struct task *task, const struct search *search)
{
    for (uint32_t number = task->outline->last_attributes[attribute_bucket(search->key)]; number;) {
        const struct attribute *attribute = &task->outline->attributes.items[number - 1];
        number = attribute->previous;
        if (has(task->from, attribute->node))
            try_attribute(task, search, attribute);
    }
}

static bool is_sparse(const struct task *task)
{
    uint32_t allowed = task->count / 8;
    FOR_EACH (node, task->from, task->count)
        if (!allowed--)
            return false;
    return true;
}

void match_attribute(const struct task *task)
{
    const byte *name = (const byte *)task->operation->name;
    size_t length = strlen(task->operation->name);
    struct search search;
    search.key = attribute_key(name, length, name + length);
    search.words = (const byte *)task->operation->words;
    if (search.words) {
        search.length = word_length(search.words);
        search.several = search.words[search.length] != 0;
        search.whole_words = task->operation->whole_words;
        search.is_legacy = task->outline->is_legacy;
        note_openings(&search);
    }
    if (!has(task->from, ROOT_NODE) && is_sparse(task))
        search_by_element(task, &search);
    else
        search_by_name(task, &search);
}
