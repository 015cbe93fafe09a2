zrule_library(zrule-process)
