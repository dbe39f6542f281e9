/* The scanner: copies from an HTML page the elements that a plan can reach, and their ancestors. */
#pragma once
#include <stddef.h>
#include <stdint.h>

enum tag_flag {
    /* Categories of the HTML standard's parsing rules. */
    TAG_VOID = 0x1,
    TAG_RAW_TEXT = 0x2,
    TAG_SCRIPT = 0x4, /* Raw text in which `<!--` hides an end tag. */
    TAG_FITS_HEAD = 0x8,
    TAG_FITS_TABLE = 0x10,
    TAG_SPECIAL = 0x20,
    TAG_SCOPE = 0x40,
    TAG_MARKER = 0x80,
    TAG_FORMATTING = 0x100,
    TAG_CLOSES_P = 0x200,
    TAG_ENDS_IN_SCOPE = 0x400, /* Its end tag passes special elements, up to a scope. */
    TAG_IMPLIED_END = 0x800,
    TAG_REOPENS_NOTHING = 0x1000, /* Formatting elements are not reconstructed before it. */
    TAG_ENCLOSES_ITEMS = 0x2000,  /* A list item inside it does not close one outside. */
    TAG_DROPS_NEWLINE = 0x4000,
    TAG_LEAVES_FOREIGN = 0x8000,
    TAG_SVG_INTEGRATION = 0x10000,
    TAG_MATH_INTEGRATION = 0x20000,
    TAG_RARE = 0x40000,    /* Left to the conformant parser. */
    TAG_DROPPED = 0x80000, /* Never written, since libxml2 would misread what follows. */
    TAG_VOID_IN_LIBXML2 = 0x100000,
    /* How a field reads text. */
    TAG_BLOCK = 0x200000,
    TAG_UNRENDERED = 0x400000,
    TAG_FOREIGN = 0x800000,
    TAG_NOTE = 0x1000000 /* Unseen inside a foreign element. */
};

/* The tags that have parsing rules of their own. */
enum tag_kind {
    KIND_OTHER,
    KIND_P,
    KIND_HEADING,
    KIND_LIST,
    KIND_LI,
    KIND_DEFINITION,
    KIND_RUBY,
    KIND_BR,
    KIND_HR,
    KIND_INPUT,
    KIND_BUTTON,
    KIND_FONT,
    /* From here on, the rules apply to every such start tag, whatever is open. */
    KIND_HTML,
    KIND_HEAD,
    KIND_BODY,
    KIND_FRAMESET,
    KIND_FRAME,
    KIND_A,
    KIND_NOBR,
    KIND_FORM,
    KIND_SELECT,
    KIND_OPTION,
    KIND_OPTGROUP,
    KIND_RUBY_BASE,
    KIND_RUBY_TEXT,
    KIND_SVG,
    KIND_MATH,
    KIND_TEMPLATE,
    KIND_NOSCRIPT,
    KIND_TABLE,
    /* The parts of a table. */
    KIND_CAPTION,
    KIND_COLGROUP,
    KIND_ROW_GROUP,
    KIND_COL,
    KIND_ROW,
    KIND_CELL
};

/* How one tag is parsed. */
struct tag_rule {
    uint64_t key;
    uint64_t triggers, clears, sets; /* Bits of the builder's context; see `context.h`. */
    /* libxml2 closes the open element at a start tag whose `closes` has that element's `bit`. */
    uint32_t bit, closes;
    const char *name;
    uint32_t flags;
    uint16_t length;
    uint8_t kind;
};

enum { RULE_SLOTS = 1024 };

/* A hash table. An empty slot is the rule for every tag that has none of its own. */
struct tag_table {
    struct tag_rule rules[RULE_SLOTS];
    uint32_t conformant_depth; /* A page this deep is too deep for the conformant parser. */
    /* A page deeper than these two together is flattened between them. */
    uint32_t outer_levels, inner_levels;
    char shield[32]; /* The name of a wrapper that keeps libxml2 from closing its parent. */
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

/* A shift-and automaton. Each letter of each word has a bit, which is set in a state if the text so
   far may end with the word up to that letter. */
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
    uint32_t shells;       /* Only their tags, with nothing inside. */
    uint32_t text_samples; /* With some of the text inside, if there is any. */
    uint32_t texts;        /* With their own text and comments, and each child as a shell. */
    uint32_t visible_text; /* With the text that a reader sees, and few of the tags. */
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
    const struct keep *first_matches; /* At most 64. Only the first members of each are kept. */
    uint32_t first_match_count;
    uint32_t hidden; /* The elements that a field is likely to pass over for a later match. */
    /* An ancestor of a kept element is replaced by its content, unless it is in one of these. */
    uint32_t keep_tag;
    uint32_t keep_child_tags; /* Its own tag, and those of its children. */
    uint32_t keep_attributes; /* Its tag with every attribute. Others get those that are read. */
    const struct read_attribute *attributes;
    uint32_t attribute_count;
};

/* How far a page has been rewritten. Each outcome that has marks leads to a later stage. */
enum stage {
    AS_RECEIVED,
    SEGMENTS_PLACED,
    FORMATTING_SPLIT,
    REPARSED /* The conformant parser's output, whose tags nest as they are written. */
};

enum outcome {
    DONE,
    NEEDS_WHOLE_PAGE,
    NEEDS_DECODING,
    TOO_COMPLEX,
    OUT_OF_MEMORY,
    /* With these, the view holds an array of marks in place of markup. */
    HAS_SEGMENTS, /* React has streamed content into hidden elements. */
    HAS_SPLITS,   /* Formatting elements end inside blocks, and nothing else is irregular. */
    IRREGULAR     /* It takes the conformant parser. */
};

enum mark_kind {
    MARK_PLACEHOLDER, /* For these three: the element, its content, and its id. */
    MARK_SEGMENT,
    MARK_SCRIPT,
    MARK_SPLIT,    /* The block's start tag, and as the detail, the formatting element's. */
    MARK_OUTER_TAG /* The html or body start tag whose attributes count. */
};

struct range {
    uint32_t start, end;
};

struct mark {
    uint32_t kind;
    struct range outer, inner, detail;
};

/* Pass any markup to `release` afterwards. */
struct view {
    enum outcome outcome;
    char *markup;
    size_t size;
    uint64_t shortened; /* A bit for each of `first_matches` that lost members. */
    uint64_t absent;    /* A bit for each that has none. */
    int is_partial;     /* Whether the scan stopped early. Then each may have more. */
    int has_shields;
};

/* `name` must outlive the table. Call `tag_table_finish` after the last tag. */
void tag_table_add(struct tag_table *tags, const char *name, uint32_t flags, enum tag_kind kind,
                   uint32_t bit, uint32_t closes);
void tag_table_finish(struct tag_table *tags);

/* Writes what the plan keeps of the page, or all of it if the plan is NULL, as markup that libxml2
   parses into a browser's tree.

   The page is UTF-8, valid or not, and one with a NUL byte `NEEDS_DECODING`. If it `is_legacy`, it
   may be in any encoding that has ASCII's bytes for markup and for nothing else, and the plan must
   search no text. If it `is_xhtml`, `/>` closes any element.

   Unless `first_checkpoint` is 0, the scan pauses after so many bytes, and again each time that
   they double, up to 512 KiB. It stops once each of `first_matches` has its first members, so the
   plan's tests may read only start tags. */
struct view prune(const struct tag_table *tags, const struct plan *plan, const char *page,
                  size_t size, enum stage stage, int is_xhtml, int is_legacy,
                  size_t first_checkpoint);

void release(char *markup);
