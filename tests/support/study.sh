# shellcheck shell=bash

# study MAKE-ARGUMENT...: runs experiments/Makefile, with its results in ./out.
study() {
    make -C "$ROOT/experiments" --no-print-directory BUILD="$BUILD" DATA="$SHARED/data" \
        OUT="$PWD/out" "$@"
}
