# Bash completion for graphrank's tools. Options and their choices come from each tool's --help.
_graphrank() {
    local tool=$1 current=$2 previous=$3 options words
    options=$("$tool" --help 2>/dev/null | sed -n 's/^  \(-o, \)\{0,1\}\(--[a-z]\)/\2/p')
    if [[ $current == -* ]]; then
        words=$(cut -d ' ' -f 1 <<<"$options")
    else
        words=$(awk -v name="$previous" '$1 == name && $2 ~ /\|/ { print $2 }' <<<"$options" |
            tr '|' '\n' | sed 's/:K$/:/' | grep -v '^[A-Z]')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _graphrank gr-{closedvect,featurize,import,match,merge,mine,priors} \
    gr-{pvalue,report,select,synth,tarone,view}
