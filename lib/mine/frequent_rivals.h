/* Whether a code is canonical, decided edge by edge.
 *
 * A rival is a match of a prefix of the code within the pattern itself: another way to start
 * writing it. The code is canonical unless some rival can go on with a greater key than the code's
 * next. Rivals that were known before an edge was added need only be offered that edge. */
#ifndef GR_MINE_FREQUENT_RIVALS_H
#define GR_MINE_FREQUENT_RIVALS_H

#include "graph/symmetry.h"
#include "match/hosts.h"
#include "mine/frequent_code.h"

enum {
    GR_CANONICAL,
    GR_BEATEN_AT_END, /* only its last key is beaten: the edge may still come after another */
    GR_BEATEN,        /* an earlier key is, so no code with this prefix can ever take the edge */
};

/* Rivals form a tree by prefix. */
typedef struct {
    uint64_t used; /* the pattern's vertices that it holds, where there are at most 64 */
    uint32_t parent;
    uint32_t above;  /* a prefix whose last vertex is the parent of this one's */
    uint32_t length; /* in edges */
    uint32_t last;   /* the code's last vertex at that length */
    uint32_t image;  /* of that vertex */
    bool identity;
} gr_rival_t;

/* A rival that waits at the vertex from which its next edge would leave. */
typedef struct {
    uint32_t rival, vertex, next;
} gr_wait_t;

typedef struct {
    uint32_t last_wait; /* the start of the list of those that wait at this vertex */
    bool sealed;        /* a rival has backed out of it: any new edge here beats the code */

    /* Beyond 64 vertices, one rival at a time is loaded to tell what it holds. */
    bool held;
    uint32_t chain; /* its prefix whose length is this slot's number */
} gr_rival_slot_t;

/* How the lists stood before a length was settled. */
typedef struct {
    uint32_t rivals, waits, seals, wholes;
} gr_rival_mark_t;

/* All-zero but for `code` is valid. */
typedef struct {
    gr_code_t *code;
    GR_ARRAY(gr_rival_t) list;
    GR_ARRAY(gr_wait_t) waits;
    gr_u32s_t seals;
    gr_u32s_t wholes;  /* for each settled length, the rivals that were then automorphisms */
    gr_u32s_t pending; /* new rivals that have yet to try their next edge */
    GR_ARRAY(gr_rival_mark_t) marks;
    GR_ARRAY(gr_rival_slot_t) slots;
    uint32_t loaded; /* the length of the loaded rival, plus 1; 0 for none */
    int verdict;

    /* Where rivals are too many to keep, each test starts afresh. */
    bool afresh;
    gr_hosts_t pattern;
    gr_u32s_t twins;
    gr_symmetry_t symmetry;
} gr_rivals_t;

/* Starts on a code that is a lone vertex. */
int gr_rivals_start(gr_rivals_t *self);

/* The verdict on the code with one more edge, or a failure. The code itself is canonical. */
int gr_rivals_judge(gr_rivals_t *self, uint64_t key);

/* Forgets what was learnt of codes with this many edges or more, before the code changes there. */
void gr_rivals_forget(gr_rivals_t *self, uint32_t length);

void gr_rivals_free(gr_rivals_t *self);

#endif
