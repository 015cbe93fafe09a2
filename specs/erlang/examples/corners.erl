-module(corners).
-export([next/1, both/0, tagger/0, handler/0, measure/1, twin/0]).

next(N) -> begin Next = N + 1, {Next} end.

both() -> {fun() -> Kept = 1, Kept end, Kept = 2}.

tagger() -> fun(Inner) -> {Inner, 7} end.

handler() -> {fun same/1}.

same(X) -> X.

measure(Tuple) -> size(Tuple).

twin() -> Ref = make_ref(), {Ref, Ref}.
