autocmd BufNewFile,BufRead *.zr setfiletype zrule
