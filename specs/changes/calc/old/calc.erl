-module(calc).
-export([calc/2]).

-ifdef(TEST).
-export([prop1/0, prop2/0]).
-include_lib("eqc/include/eqc.hrl").
-endif.

calc(X, Y) ->
    Product = X * Y,
    Total = X + Y,
    {Product, Total}.

-ifdef(TEST).
prop1() ->
    ?FORALL({M, N}, {int(), int()}, element(1, calc(M, N)) =:= M * N).

prop2() ->
    ?FORALL({M, N}, {int(), int()}, element(2, calc(M, N)) =:= M + N).
-endif.
