%% A shopping basket, before the change that docs/validating.md validates.
-module(basket).
-export([total/1, without/2, receipt/1, names/1]).

-type item() :: {Name :: atom(), Price :: pos_integer(), Count :: pos_integer()}.

%% Ten or more of one item cost a tenth less.
-spec total([item()]) -> non_neg_integer().
total([]) -> 0;
total([{_, Price, Count} | Rest]) ->
    case Count >= 10 of
        true -> Price * Count * 9 div 10 + total(Rest);
        false -> Price * Count + total(Rest)
    end.

-spec without([item()], atom()) -> [item()].
without([], _) -> [];
without([{Name, _, _} | Rest], Name) -> without(Rest, Name);
without([Item | Rest], Name) -> [Item | without(Rest, Name)].

-spec receipt([item()]) -> ok.
receipt(Items) -> io:format("to pay: ~b~n", [total(Items)]).

-spec names([item()]) -> [atom()].
names(Items) -> [Name || {Name, _, _} <- Items].
