/* The scanner: copies from an HTML page the elements that a plan can reach, and their ancestors. */
#pragma once
#include <stddef.h>
#include <stdint.h>

enum tag_flag {
    TAG_VOID = 0x1,
    TAG_RAW_TEXT = 0x2,
    TAG_SCRIPT = 0x4,    /* Raw text in which `<!--` hides an end tag. */
    TAG_PLAINTEXT = 0x8, /* Raw text to the end of the page. */
    TAG_HTML = 0x10,
    TAG_HEAD = 0x20,
    TAG_BODY = 0x40,
    TAG_IMPLIES_HEAD = 0x80,
    TAG_FRAME = 0x100,
    TAG_FITS_HEAD = 0x200, /* Any other tag directly in the head starts the body. */
    /* How a field reads text. */
    TAG_BLOCK = 0x400,
    TAG_UNSEEN = 0x800,
    TAG_FOREIGN = 0x1000,
    TAG_NOTE = 0x2000, /* Unseen inside a foreign element. */
    /* What browsers know of a tag, and the parser does not. */
    TAG_EMPTY = 0x4000,
    TAG_PARAGRAPH = 0x8000,
    TAG_HEADING = 0x10000,
    TAG_SECTION = 0x20000, /* Its end tag also ends the elements inside, up to a scope. */
    TAG_SCOPE = 0x40000,
    TAG_ITEM = 0x80000, /* A section for which a list is a scope, too. */
    TAG_LIST = 0x100000
};

/* How the parser treats one tag. A start tag closes the open element if `closes` has its `bit`. */
struct tag_rule {
    uint64_t key;
    uint64_t bit;
    uint64_t closes;
    const char *name;
    uint32_t flags;
    uint16_t length;
    uint16_t rank; /* An end tag is ignored if an element of higher rank is open inside its own. */
};

/* A hash table. An empty slot is the rule for every tag that has none of its own. */
struct dialect {
    struct tag_rule rules[1024];
    uint32_t parser_depth; /* About where the parser stops. */
    uint32_t outer_levels; /* How a deeper page is flattened. */
    uint32_t spare_levels;
    uint32_t inner_levels;
    char shield[32]; /* A start tag that keeps the parser from closing the element around it. */
    int wraps_late_text; /* Whether the parser makes a paragraph of text after the body. */
};

/* Each operation makes one set of elements, from the sets of earlier operations. */
enum operation_kind {
    OP_DOCUMENT,
    OP_ELEMENTS,
    OP_NAMED,     /* Elements whose tag is `name`. */
    OP_ATTRIBUTE, /* Those of `from` with attribute `name`, holding one of `words` if given. */
    OP_TEXT,      /* Elements at or below `from` in whose own text a word of `automaton` ends. */
    OP_OWN_TEXT,  /* The same, but the text of elements outside `from` is not read. */
    /* For each of `from`, an element at or below it whose own text is sure to hold... */
    OP_HOLDS,       /* ...`name`, */
    OP_HOLDS_OTHER, /* ...or a letter or digit that is not in `name`. */
    OP_UNION,
    OP_INTERSECTION,
    OP_DIFFERENCE,
    /* Axes: the elements of `among` that lie along the axis, within `limit` of one of `from`. */
    OP_CHILD,
    OP_DESCENDANT,
    OP_PARENT,
    OP_ANCESTOR,
    OP_FOLLOWING_SIBLING,
    OP_PRECEDING_SIBLING,
    OP_FOLLOWING,
    OP_PRECEDING
};

/* Each letter of each word has a bit, set in a state if the text so far may end with that letter
   and those before it. */
struct automaton {
    uint64_t advance[256];
    uint64_t stay[256];
    uint64_t by_reference; /* The letters that a reference to a non-ASCII character may spell. */
    uint64_t initial;
    uint64_t complete;
    char opening[2]; /* In lower case, if there is one word and it starts with two ASCII letters. */
    int opens_with_number; /* Whether each word starts with a digit, `-./` or what is not ASCII. */
};

struct operation {
    enum operation_kind kind;
    uint32_t from;
    uint32_t among;
    uint32_t limit; /* 0 for none. */
    const char *name;
    const char *words; /* In lower-case ASCII, with a space between two. */
    int whole_words;
    const struct automaton *automaton;
};

/* The sets to keep. */
struct keep {
    uint32_t shells;  /* With nothing inside. */
    uint32_t samples; /* With some of the text inside, if there is any. */
    uint32_t texts;   /* With their own text and comments, and each child as a shell. */
    uint32_t prose;   /* With the text that a reader sees inside, in as few elements as may be. */
    uint32_t subtrees;
};

struct read_attribute {
    const char *name;
    uint32_t length;
    uint32_t holders;
};

struct plan {
    const struct operation *operations;
    uint32_t count;
    struct keep keep;
    const struct keep *shortlists; /* Of these, at most 64, only the first members are kept. */
    uint32_t shortlist_count;
    uint32_t hidden; /* The set of elements that a field may well pass over. */
    /* An element that is not kept for its own sake gives way to its content, unless it is firm. */
    uint32_t firm;
    uint32_t rigid;   /* Firm, with firm children. */
    uint32_t dressed; /* Firm, with all attributes. Other elements have only those that are read. */
    const struct read_attribute *attributes;
    uint32_t attribute_count;
};

enum outcome { DONE, NEEDS_WHOLE_PAGE, UNCLEAR_MARKUP, TOO_TANGLED, OUT_OF_MEMORY };

/* Pass any markup to `release` afterwards. */
struct view {
    enum outcome outcome;
    char *markup;
    size_t size;
    uint64_t shortened; /* A bit for each shortlist that lost members. */
    uint64_t absent;    /* A bit for each that has none. */
    int is_partial;     /* Whether the scan stopped early. Then every shortlist may have more. */
    int flattened;      /* Whether the page is too deep for the parser. */
    int needs_tidying;  /* Whether its tree may have a shield, or content after the body. */
};

/* `name` must outlive the dialect. */
void dialect_add(struct dialect *dialect, const char *name, uint32_t flags, uint16_t rank,
                 uint64_t bit, uint64_t closes);

/* The page is UTF-8, valid or not. If it `is_legacy`, it may be in any encoding that has ASCII's
   bytes for markup and for nothing else, and the plan must search no text. The view is mended.

   Unless `first_pause` is 0, the scan pauses after so many bytes, and again each time that they
   double, up to 512 KiB. It stops once every shortlist has its first members, so the plan's tests
   may read only start tags. */
struct view prune(const struct dialect *dialect, const struct plan *plan, const char *page,
                  size_t size, int is_legacy, size_t first_pause);

/* All of the page, with the tags respelt that the parser would read unlike a browser. The view has
   no markup if there are none. */
struct view mend(const struct dialect *dialect, const char *page, size_t size);

void release(char *markup);
