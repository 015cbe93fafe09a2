zrule_library(zrule-checker zrule-lang)
