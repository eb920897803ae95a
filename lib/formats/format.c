#include "formats/format.h"

#include <sys/stat.h>

#include "formats/gspan_parser.h"

static const struct {
    const char *name, *extensions;
} FORMATS[] = {
    [GR_FORMAT_GSPAN] = {"gspan", "gspan|gsp|gaston|lg|graph|graphs"},
    [GR_FORMAT_TU] = {"tu", "tu"},
    [GR_FORMAT_TABLE] = {"table", "csv|tsv|tab"},
    [GR_FORMAT_BASKETS] = {"baskets", "dat|seq|basket|baskets"},
    [GR_FORMAT_SMILES] = {"smiles", "smi|smiles|ism|can"},
    [GR_FORMAT_SDF] = {"sdf", "sdf|sd|mol"},
};

const char *gr_format_name(gr_format_t format)
{
    return FORMATS[format].name;
}

/* Takes what follows the last dot off the name. */
static gr_span_t take_extension(gr_span_t *name)
{
    const char *dot = memrchr(name->text, '.', name->length);
    if (dot == NULL) {
        return gr_span_of("");
    }
    gr_span_t extension = gr_span_after(*name, (size_t)(dot - name->text) + 1);
    name->length -= extension.length + 1;
    return extension;
}

gr_format_t gr_format_of_path(const char *path)
{
    struct stat about;
    if (strcmp(path, "-") != 0 && stat(path, &about) == 0 && S_ISDIR(about.st_mode)) {
        return GR_FORMAT_TU;
    }
    gr_span_t name = gr_span_of(path);
    gr_span_t extension = take_extension(&name);
    extension = gr_span_is_any(extension, "gz|zst") ? take_extension(&name) : extension;
    if (gr_span_is(extension, "txt") && name.length > 2 &&
        memcmp(name.text + name.length - 2, "_A", 2) == 0) {
        return GR_FORMAT_TU;
    }
    gr_format_t format = 0;
    while (format < GR_FORMAT_UNKNOWN && !gr_span_is_any(extension, FORMATS[format].extensions)) {
        format++;
    }
    return format;
}

gr_format_t gr_format_of_lines(const gr_lines_t *lines)
{
    if (gr_gspan_is_ahead(lines)) {
        return GR_FORMAT_GSPAN;
    }
    return strstr(gr_lines_ahead(lines), "M  END") != NULL ? GR_FORMAT_SDF : GR_FORMAT_UNKNOWN;
}
