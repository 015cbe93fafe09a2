#compdef zrule
# Completion for zsh. Where zrule offers nothing, file names are completed.
local -a offers
offers=(${(f)"$($words[1] completion "--line=${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"})
if (( $#offers )); then
    compadd -a offers
else
    _files
fi
