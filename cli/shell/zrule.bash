# Completion for bash. Where zrule offers nothing, file names are completed.
_zrule() {
    mapfile -t COMPREPLY < <("$1" completion "--line=${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}
complete -o default -F _zrule zrule
