" Z in zrule's text notation.
if exists("b:current_syntax")
  finish
endif

syntax match zruleParagraph /^\s*\zs\%(section\|schema\|axdef\|gendef\|end\|theorem\|operator\|require\|allow\|pragma\)\>/
syntax keyword zruleParagraph where parents
syntax keyword zruleKeyword forall exists exists1 lambda mu let if then else not and or in notin true false entails
syntax keyword zruleKeyword theta Delta Xi hide project semi pipe pre unchanged inrel
syntax keyword zruleToolkit power power1 finset finset1 cross nat nat1 int int1 seq seq1 iseq bag emptyset
syntax keyword zruleToolkit union inter setminus symdiff subset subseteq bigunion biginter dom ran id comp circ div mod
syntax keyword zruleToolkit disjoint partition dcat filter extract prefix suffix infix inseq
syntax keyword zruleToolkit inbag subbag bcount bagplus bagminus bagscale
syntax match zruleOperator /\%(--\)\@![-+*=<>|^~#\/&:@]\+\|\.\./
syntax match zruleOperator /[¬×ℕℙℤ\u2190-\u22ff\u27c0-\u27ff\u2900-\u2aff]/
syntax match zruleNumber /\<\d\+\>/
syntax match zruleQuoted /`[^`]\+`/
syntax match zruleComment /--.*$/ contains=@Spell

highlight default link zruleParagraph Structure
highlight default link zruleKeyword Keyword
highlight default link zruleToolkit Type
highlight default link zruleOperator Operator
highlight default link zruleNumber Number
highlight default link zruleQuoted Identifier
highlight default link zruleComment Comment

let b:current_syntax = "zrule"
