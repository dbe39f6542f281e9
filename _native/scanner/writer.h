/* The markup of a view, while it is written. */
#pragma once
#include "sets.h"

struct writer {
    const struct outline *outline;
    buffer markup;
    enum outcome outcome;
    bool has_shields;
};

HOT void write_bytes(struct writer *w, const void *bytes, size_t size)
{
    if (!append(&w->markup, bytes, size))
        w->outcome = OUT_OF_MEMORY;
}

HOT void write_string(struct writer *w, const char *text) { write_bytes(w, text, strlen(text)); }

HOT void write_span(struct writer *w, const byte *at, const byte *end)
{
    write_bytes(w, at, (size_t)(end - at));
}

HOT byte last_written(const struct writer *w)
{
    return w->markup.count ? (byte)w->markup.items[w->markup.count - 1] : ' ';
}

HOT void write_space(struct writer *w)
{
    if (last_written(w) != ' ')
        write_string(w, " ");
}

/* Writes a stretch of an element's content that holds no child, less the tags in it. Unless it
   `is_exact`, comments go too, and each run of whitespace becomes one space. */
void write_text(struct writer *w, uint32_t owner, const byte *at, const byte *end, bool is_exact);
