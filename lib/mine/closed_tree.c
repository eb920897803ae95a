/* The closed search as a tree. The root's children are lone vertices, and each node below adds one
 * edge anywhere, or else jumps to a whole host. */
#include "mine/closed.h"

#include "core/hash.h"
#include "mine/closed_growth.h"
#include "mine/closed_pruning.h"
#include "mine/closed_trail.h"

enum {
    MESH_DEGREE = 3, /* on average; molecules have about 2.2 */
    MANY_HOSTS = 50,
};

typedef struct {
    gr_layer_t layer;
    uint32_t bit;  /* of the parent's extension that led here */
    bool staged;   /* it has a stage on the trail */
    uint32_t host; /* the whole host that is its only child, or GR_NONE */
    GR_ARRAY(gr_child_t) children;
    gr_u32s_t branches;  /* the bits of extensions */
    gr_u32s_t dead_from; /* by branch: the first child in which it is dead */
} node_t;

typedef struct {
    const gr_closed_hosts_t *hosts;
    gr_layers_t layers;
    gr_closed_tally_t tally;
    gr_closed_trail_t trail;
    GR_ARRAY(node_t) nodes; /* those past `depth` are kept for their memory */
    size_t depth;
    bool at_host; /* the cursor is at the whole host beneath the top node */
} cursor_t;

static node_t *top_node(const cursor_t *self)
{
    return &self->nodes.items[self->depth - 1];
}

static int open_cursor(const void *plan, void **cursor)
{
    cursor_t *self;
    GR_TRY(GR_ALLOC(self, 1));
    *cursor = self;
    self->hosts = plan;
    GR_TRY(gr_layers_init(&self->layers, plan));
    return gr_closed_tally_init(&self->tally, &self->layers);
}

static void close_cursor(void *cursor)
{
    cursor_t *self = cursor;
    for (size_t i = 0; i < self->nodes.count; i++) {
        GR_RELEASE(&self->nodes.items[i].children);
        GR_RELEASE(&self->nodes.items[i].branches);
        GR_RELEASE(&self->nodes.items[i].dead_from);
    }
    GR_RELEASE(&self->nodes);
    gr_closed_trail_free(&self->trail);
    gr_closed_tally_free(&self->tally);
    gr_layers_free(&self->layers);
    free(self);
}

static int offer_host(cursor_t *self, node_t *node)
{
    gr_graph_t host = gr_graphs_get(&self->hosts->graphs, node->host);
    for (uint32_t vertex = 0; vertex < host.vertex_count; vertex++) {
        if (self->hosts->ranks[host.labels[vertex]] < self->tally.first_live_rank) {
            return GR_OK;
        }
    }
    int admitted = gr_closed_trail_admits(&self->trail, &host);
    return admitted <= 0 ? admitted
                         : GR_PUSH(&node->children, (gr_child_t){0, node->layer.support});
}

/* All branches are tested now, so that what is dead in a child does not depend on which of its
 * siblings were entered. */
static int offer_branches(cursor_t *self, node_t *node, uint32_t min_support)
{
    gr_u32s_t *branches = &node->branches;
    GR_TRY(gr_choose_branches(&self->layers, &node->layer, min_support, branches));
    GR_TRY(GR_RESIZE(&node->dead_from, branches->count));
    GR_TRY(gr_closed_trail_open_stage(&self->trail));
    node->staged = true;
    for (size_t i = 0; i < branches->count; i++) {
        const gr_extension_t *extension =
            &gr_layers_extensions(&self->layers, &node->layer)[branches->items[i]];
        gr_move_t move = {extension->from, extension->to, self->hosts->types.items[extension->type],
                          extension->support, extension->digest};
        GR_TRY(gr_closed_trail_offer(&self->trail, move, &node->dead_from.items[i]));
        if (node->dead_from.items[i] > node->children.count) {
            uint64_t key = gr_hash_mix(gr_hash_mix(move.from, move.to), extension->type);
            GR_TRY(GR_PUSH(&node->children, (gr_child_t){key, extension->support}));
        }
    }
    return GR_OK;
}

static int expand(void *cursor, uint32_t min_support, const gr_child_t **children, size_t *count)
{
    cursor_t *self = cursor;
    if (self->depth == 0) {
        *children = self->hosts->roots.items;
        *count = self->hosts->roots.count;
        return GR_OK;
    }
    node_t *node = top_node(self);
    *children = NULL;
    *count = 0;
    if (self->at_host || node->layer.barren || node->layer.support < min_support) {
        return GR_OK;
    }
    node->host = gr_sole_host(&self->layers, &node->layer);
    node->children.count = 0;
    GR_TRY(node->host != GR_NONE ? offer_host(self, node)
                                 : offer_branches(self, node, min_support));
    *children = node->children.items;
    *count = node->children.count;
    return GR_OK;
}

static int enter_branch(cursor_t *self, size_t index, uint32_t min_support, node_t *node)
{
    const node_t *parent = top_node(self);
    gr_extension_t *extensions = gr_layers_extensions(&self->layers, &parent->layer);
    for (size_t i = parent->branches.count; i-- > 0;) {
        uint32_t bit = parent->branches.items[i], dead_from = parent->dead_from.items[i];
        extensions[bit].dead = dead_from <= index;
        node->bit = dead_from == index + 1 ? bit : node->bit;
    }
    uint32_t new_vertex = (uint32_t)self->trail.pattern.labels.count;
    GR_TRY(gr_closed_trail_take(&self->trail, (uint32_t)index));
    GR_TRY(gr_grow_child(&self->tally, &parent->layer, node->bit, new_vertex, min_support,
                         &node->layer));
    return node->layer.closed ? GR_NODE_PATTERN : GR_NODE_PASSAGE;
}

static int enter_vertex(cursor_t *self, size_t index, uint32_t min_support, node_t *node)
{
    GR_TRY(gr_closed_trail_start(&self->trail, (uint32_t)self->hosts->roots.items[index].key));
    GR_TRY(gr_grow_root(&self->tally, (uint32_t)index, min_support, &node->layer));
    return GR_NODE_PASSAGE;
}

static int enter(void *cursor, size_t index, uint32_t min_support)
{
    cursor_t *self = cursor;
    gr_child_t child =
        self->depth > 0 ? top_node(self)->children.items[index] : self->hosts->roots.items[index];
    if (child.support < min_support) {
        return GR_NODE_REJECTED;
    }
    if (self->depth > 0 && top_node(self)->host != GR_NONE) {
        self->at_host = true;
        return GR_NODE_PATTERN;
    }
    if (self->depth == self->nodes.count) {
        GR_TRY(GR_PUSH(&self->nodes, (node_t){0}));
    }
    node_t *node = &self->nodes.items[self->depth];
    node->staged = false;
    int found = self->depth > 0 ? enter_branch(self, index, min_support, node)
                                : enter_vertex(self, index, min_support, node);
    self->depth += found > GR_NODE_REJECTED;
    return found;
}

static void leave(void *cursor)
{
    cursor_t *self = cursor;
    if (self->at_host) {
        self->at_host = false;
        return;
    }
    if (top_node(self)->staged) {
        gr_closed_trail_close_stage(&self->trail);
    }
    gr_layers_pop(&self->layers, &top_node(self)->layer);
    if (--self->depth > 0) {
        gr_closed_trail_retract(&self->trail);
    }
}

static int describe(void *cursor, gr_pattern_t *pattern)
{
    const cursor_t *self = cursor;
    pattern->graph = self->at_host ? gr_graphs_get(&self->hosts->graphs, top_node(self)->host)
                                   : gr_trail_sketch_graph(&self->trail.pattern);
    return GR_OK;
}

static void list_records(void *cursor, uint32_t *records)
{
    const cursor_t *self = cursor;
    const node_t *node = top_node(self);
    if (self->at_host) {
        gr_layers_list_records(&self->layers, &node->layer, GR_BIT_SELF, records);
    } else {
        gr_layers_list_records(&self->layers, &node[-1].layer, node->bit, records);
    }
}

static void free_plan(void *plan)
{
    gr_closed_hosts_free(plan);
    free(plan);
}

static const gr_tree_kind_t closed_kind = {
    .parts = GR_HAS_GRAPH,
    .open = open_cursor,
    .close = close_cursor,
    .expand = expand,
    .enter = enter,
    .leave = leave,
    .describe = describe,
    .list_records = list_records,
    .free_plan = free_plan,
};

int gr_closed_tree(gr_tree_t *tree, const gr_database_t *database, const gr_bounds_t *bounds)
{
    gr_closed_hosts_t *hosts;
    GR_TRY(GR_ALLOC(hosts, 1));
    *tree = (gr_tree_t){&closed_kind, hosts, bounds->min_support, GR_SHAPE_BUSHY};
    return gr_closed_hosts_init(hosts, database, bounds->left_out);
}

/* In a mesh, such as a protein's contact graph, almost no edge is forced and almost every one is a
 * threat, so little is pruned while all embeddings are built. Meshes that are few, repeated or very
 * symmetric are another matter: they share vast numbers of subgraphs that are not closed. */
bool gr_closed_tree_pays(const gr_tree_t *tree)
{
    const gr_closed_hosts_t *hosts = tree->plan;
    size_t count = gr_graphs_count(&hosts->graphs), sites = hosts->swaps.count, mirrored = 0;
    for (size_t site = 0; site < sites; site++) {
        mirrored += hosts->swaps.items[site].count > 0;
    }
    bool meshes = hosts->arcs.count >= MESH_DEGREE * sites;
    return !meshes || count < MANY_HOSTS || 2 * count < hosts->copies || 4 * mirrored > sites;
}
