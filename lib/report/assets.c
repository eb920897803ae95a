/* The page's style sheet and script, embedded by the assembler. Paths are from the project's root.
 */
#include "report/page.h"

#define EMBED(symbol, path)                                                                        \
    __asm__(".pushsection .rodata\n.global " #symbol "\n" #symbol ":\n.incbin \"" path "\"\n"      \
            ".byte 0\n.popsection")

EMBED(gr_report_css, "lib/report/report.css");
EMBED(gr_report_js, "lib/report/report.js");
