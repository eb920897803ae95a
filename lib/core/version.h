#ifndef GR_CORE_VERSION_H
#define GR_CORE_VERSION_H

#define GR_VERSION "0.1.0"

#endif
