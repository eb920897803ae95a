/* The library's public interface. docs/library.md is its guide. */
#ifndef GRAPHRANK_H
#define GRAPHRANK_H

#include "core/logp.h"
#include "core/version.h"
#include "correct/correction.h"
#include "features/featurize.h"
#include "features/priors.h"
#include "formats/classes.h"
#include "formats/gspan.h"
#include "formats/gspan_write.h"
#include "formats/input.h"
#include "graph/canonical.h"
#include "match/matcher.h"
#include "mine/subgraphs.h"
#include "rank/ranking.h"
#include "search/search.h"
#include "stats/model.h"
#include "stream/stream.h"
#include "subvector/query.h"
#include "subvector/tree.h"
#include "view/table.h"

#endif
