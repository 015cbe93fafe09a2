%% The basket after `cost` is extracted, and `without` has become `remove`, with its arguments the other way round.
-module(basket).
-export([total/1, remove/2, receipt/1, names/1]).

-type item() :: {Name :: atom(), Price :: pos_integer(), Count :: pos_integer()}.

-spec total([item()]) -> non_neg_integer().
total(Items) -> lists:sum([cost(Item) || Item <- Items]).

%% Ten or more of one item cost a tenth less.
-spec cost(item()) -> non_neg_integer().
cost({_, Price, Count}) when Count >= 10 -> Price * Count * 9 div 10;
cost({_, Price, Count}) -> Price * Count.

-spec remove(atom(), [item()]) -> [item()].
remove(Name, Items) -> [Item || {Other, _, _} = Item <- Items, Other =/= Name].

-spec receipt([item()]) -> ok.
receipt(Items) -> io:format("to pay: ~b~n", [total(Items)]).

-spec names([item()]) -> [atom()].
names(Items) -> [Name || {Name, _, _} <- Items].
