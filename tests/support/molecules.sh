# shellcheck shell=bash
# What the cases about molecules share.

need_rdkit() {
    echo C | gr-import --quiet --format smiles >/dev/null 2>rdkit.err && return
    grep -q librdkit-dev rdkit.err || fail "the message names no package: $(cat rdkit.err)"
    skip "built without RDKit"
}

# Runs ask_rdkit.py. Debian's binding belongs to the system's Python, which may not be first in PATH.
need_rdkit_binding() {
    need_rdkit
    for PYTHON in python3 /usr/bin/python3; do
        "$PYTHON" -c 'import rdkit' 2>/dev/null && return
    done
    skip "python3-rdkit is not installed"
}

ask_rdkit() {
    "$PYTHON" "$ROOT/tests/support/ask_rdkit.py" "$@"
}

# import_fact KEY FILE: one of the figures that gr-import counted.
import_fact() {
    gr-view --summary "$2" | sed -n "s/^ *$1: //p"
}
