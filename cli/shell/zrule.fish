# Completion for fish. Where zrule offers nothing, file names are completed.
function __zrule_offers
    zrule completion "--line="(commandline --current-process --cut-at-cursor | string collect) 2>/dev/null | string match --entire ''
end
complete --command zrule --condition '__zrule_offers >/dev/null' --no-files --arguments '(__zrule_offers)'
