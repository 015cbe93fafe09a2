%% Walking and building abstract syntax.
-module(zrule_trees).
-export([map/2, parts/1, bare/1, call/3, list/1, variables/1]).

%% Rewrites each tuple, from the leaves up.
-spec map(fun((tuple()) -> term()), term()) -> term().
map(Rewrite, Tree) when is_tuple(Tree) -> Rewrite(list_to_tuple(map(Rewrite, tuple_to_list(Tree))));
map(Rewrite, [First | Rest]) -> [map(Rewrite, First) | map(Rewrite, Rest)];
map(_, Leaf) -> Leaf.

%% Each tuple, before those that it holds.
-spec parts(term()) -> [tuple()].
parts(Tree) -> parts(Tree, []).

-spec parts(term(), [tuple()]) -> [tuple()].
parts(Tree, Later) when is_tuple(Tree) -> [Tree | parts(tuple_to_list(Tree), Later)];
parts([First | Rest], Later) -> parts(First, parts(Rest, Later));
parts(_, Later) -> Later.

%% The code without its places.
-spec bare(term()) -> term().
bare(Trees) when is_list(Trees) -> [bare(Tree) || Tree <- Trees];
bare(Tree) -> erl_parse:map_anno(fun(_) -> erl_anno:new(0) end, Tree).

-spec call(module(), atom(), [tuple()]) -> tuple().
call(Module, Name, Arguments) ->
    At = erl_anno:new(0),
    {call, At, {remote, At, {atom, At, Module}, {atom, At, Name}}, Arguments}.

-spec list([tuple()]) -> tuple().
list([]) -> {nil, erl_anno:new(0)};
list([First | Rest]) -> {cons, erl_anno:new(0), First, list(Rest)}.

%% No source text can have these names.
-spec variables(arity()) -> [tuple()].
variables(Count) -> [{var, erl_anno:new(0), list_to_atom("zrule" ++ integer_to_list(N))} || N <- lists:seq(1, Count)].
