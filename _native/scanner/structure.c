/* The doctype, and the html, head and body elements, which a browser implies. */
#include "builder.h"

#define W3C "<!doctype html public \"-//w3c//dtd "

/* Knows the usual doctypes, as they are usually spelled. */
static enum document_mode mode_of(const byte *at, const byte *end)
{
    unsigned quotes = 0;
    for (const byte *letter = at; letter < end; letter++)
        quotes += *letter == '"';
    if (starts_with_word(at, end, "<!doctype html>"))
        return NO_QUIRKS;
    if ((quotes != 2 && quotes != 4) || end[-2] != '"')
        return UNKNOWN_DOCTYPE;
    if (starts_with_word(at, end, W3C "xhtml ") || starts_with_word(at, end, W3C "html 4.01//"))
        return NO_QUIRKS;
    if (starts_with_word(at, end, W3C "html 4.01 transitional//"))
        return quotes == 4 ? NO_QUIRKS : QUIRKS;
    return starts_with_word(at, end, W3C "html 4.0 transitional//") ? QUIRKS : UNKNOWN_DOCTYPE;
}

void read_doctype(struct builder *b, const byte *at, const byte *end)
{
    if (b->mode == NO_DOCTYPE_YET && starts_with_word(at, end, "<!doctype"))
        b->mode = mode_of(at, end);
}

static void pass_doctype(struct builder *b)
{
    if (b->mode == NO_DOCTYPE_YET)
        b->mode = QUIRKS;
}

static void imply_html(struct builder *b, const byte *at)
{
    pass_doctype(b);
    if (current(b) == DOCUMENT_NODE)
        imply(b, "html", at, b->outline->late_html);
}

static void imply_head(struct builder *b, const byte *at)
{
    imply_html(b, at);
    if (!b->outline->head)
        b->outline->head = imply(b, "head", at, NO_SPAN);
}

static void close_head(struct builder *b, const byte *at)
{
    imply_head(b, at);
    pop(b, b->head_end ? b->head_end : at);
    b->outline->body = (uint32_t)b->outline->nodes.count;
}

void imply_body(struct builder *b, const byte *at)
{
    close_head(b, at);
    imply(b, "body", at, b->outline->late_body);
}

void finish_without_body(struct builder *b)
{
    if (b->outline->stage == REPARSED) {
        imply_html(b, b->end);
        return;
    }
    while (!(context(b) & BEFORE_BODY))
        pop(b, b->end);
    imply_body(b, b->end);
}

/* An implied html or body element gets the attributes of its tag, however late that comes. */
enum action start_misplaced_structure(struct builder *b, const struct tag *tag)
{
    struct outline *outline = b->outline;
    bool is_html = tag->rule->kind == KIND_HTML;
    if (tag->rule->kind == KIND_HEAD || context(b) & IN_FRAGMENT)
        return IGNORE;
    b->has_body_tag |= !is_html;
    const byte *end = tag->end;
    if (start_tag_of(outline, is_html ? ROOT_NODE : outline->body).start ||
        read_attributes(NULL, &end, b->end) == TAG_CUT_OFF || end == tag->end + 1)
        return IGNORE;
    *(is_html ? &outline->late_html : &outline->late_body) = (struct span){tag->start, end};
    b->starts_again = true;
    b->outcome = IRREGULAR;
    return IGNORE;
}

static enum action start_structure(struct builder *b, const struct tag *tag)
{
    struct outline *outline = b->outline;
    const byte *end = tag->end;
    if (read_attributes(NULL, &end, b->end) == TAG_CUT_OFF)
        return IGNORE;
    if (tag->rule->kind == KIND_BODY) {
        close_head(b, tag->start);
        b->has_body_tag = true;
    } else if (tag->rule->kind == KIND_HEAD && !outline->head) {
        imply_html(b, tag->start);
        outline->head = (uint32_t)outline->nodes.count;
    } else if (current(b) != DOCUMENT_NODE) {
        return start_misplaced_structure(b, tag);
    }
    pass_doctype(b);
    return INSERT;
}

enum action start_before_body(struct builder *b, const struct tag *tag)
{
    enum tag_kind kind = tag->rule->kind;
    if (kind == KIND_HTML || kind == KIND_HEAD || kind == KIND_BODY)
        return start_structure(b, tag);
    if (tag->rule->flags & TAG_FITS_HEAD && !(kind == KIND_NOSCRIPT && b->has_left_head)) {
        imply_head(b, tag->start);
        b->head_end = NULL;
    } else {
        imply_body(b, tag->start);
    }
    return start_in_body(b, tag);
}

enum action start_serialized(struct builder *b, const struct tag *tag)
{
    struct outline *outline = b->outline;
    enum tag_kind kind = tag->rule->kind;
    if (current(b) == DOCUMENT_NODE)
        return kind == KIND_HTML ? INSERT_AS_WRITTEN : IGNORE;
    if (kind == KIND_HEAD || kind == KIND_BODY) {
        uint32_t *place = kind == KIND_HEAD ? &outline->head : &outline->body;
        if (current(b) != ROOT_NODE || *place)
            return IGNORE;
        *place = (uint32_t)outline->nodes.count;
    }
    if (kind == KIND_HTML || tag->rule->flags & TAG_DROPPED)
        return IGNORE;
    return kind == KIND_NOSCRIPT ? INSERT : INSERT_AS_WRITTEN;
}

bool end_before_body(struct builder *b, const struct tag *tag)
{
    enum tag_kind kind = tag->rule->kind;
    pass_doctype(b);
    if (kind == KIND_HEAD && !b->has_left_head) {
        imply_head(b, tag->start);
        b->head_end = tag->start;
        b->has_left_head = true;
    } else if (kind == KIND_HTML || kind == KIND_BODY || kind == KIND_BR) {
        imply_body(b, tag->start);
    }
    return kind == KIND_BR;
}
