-module(shop).
-export([bill/2, ticket/0, report/1, pick/1, log/2, lookup/1, by_name/1]).
-import(lists, [sum/1]).

bill(Items, Rate) ->
    Net = sum(Items),
    Pair = {Net, Rate},
    Scale = fun(Price) -> Price * Rate end,
    {Pair, Pair, Scale(Net), discount(Net, Rate)}.

discount(0, _) -> 0;
discount(Net, Rate) -> discount(Net - 1, Rate) + 5.

ticket() ->
    Ref = make_ref(),
    Old = get(count),
    put(count, 1),
    {Ref, Ref, Old}.

report(N) ->
    Label = {total, N},
    Share = 100 div N,
    Show = fun(N) -> {Label, N} end,
    case N of
        0 -> none;
        _ -> Show(Share)
    end.

pick(Choice) ->
    case Choice of
        first -> Found = 1, Found;
        _ -> other
    end,
    Result = fun() -> Local = 2, Local end,
    {Result(), ?FUNCTION_NAME}.

log(Key, Value) ->
    pair(put(Key, Value), get(Key)).

pair(Left, Right) -> {Left, Right}.

lookup(Key) ->
    case Key of
        none -> hd([]);
        _ -> {get(Key), twice(2), lists:map(fun twice/1, [1])}
    end.

twice(X) -> X + X.

by_name(Module) -> Module:by_name(shop).
