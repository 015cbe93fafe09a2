%% How a value reaches the variables and the tests of a pattern.
-module(zrule_flow_patterns).
-export([match/3, variables/1, read_by/2, may_reject/2]).

-include("zrule_flow.hrl").

-import(zrule_points, [derived/4]).

%% Binds the variables, and gives the sources on which the match hangs.
-spec match([tuple()] | tuple(), sources(), #flow{}) -> {sources(), #flow{}}.
match(Patterns, Value, Flow) when is_list(Patterns) ->
    {Tests, Later} = lists:mapfoldl(fun(Pattern, Before) -> match(Pattern, Value, Before) end, Flow, Patterns),
    {lists:append(Tests), Later};
match({var, _, '_'}, _, Flow) -> {[], Flow};
match({var, _, Name}, Value, #flow{variables = Variables} = Flow) ->
    case Variables of
        #{Name := Earlier} -> {Earlier ++ Value, Flow};
        _ -> {[], Flow#flow{variables = Variables#{Name => Value}}}
    end;
match({match, _, Left, Right}, Value, Flow) -> match([Left, Right], Value, Flow);
match({tuple, Anno, Elements}, Value, Flow) ->
    %% No element has the index 0, so only a change of the whole tuple reaches the test of its size.
    {Size, Measured} = derived(Value, {unpacks, 0}, Anno, Flow),
    Unpack = fun({Index, Element}, Before) ->
        {Part, Later} = derived(Value, {unpacks, Index}, Anno, Before),
        match(Element, Part, Later)
    end,
    {Tests, Later} = lists:mapfoldl(Unpack, Measured, lists:enumerate(Elements)),
    {lists:append([Size | Tests]), Later};
match(Other, Value, #flow{variables = Variables} = Flow) ->
    Names = variables(Other),
    {Whole, Later} = derived(read_by(Names, Variables) ++ Value, data, element(2, Other), Flow),
    {Whole, Later#flow{variables = maps:merge(maps:from_keys(Names, Whole), Variables)}}.

-spec variables(term()) -> [atom()].
variables(Patterns) -> [Name || {var, _, Name} <- zrule_trees:parts(Patterns), Name =/= '_'].

%% A pattern reads the variables that are bound already, even one that it hides, as the size of a segment does.
-spec read_by([atom()], #{atom() => sources()}) -> sources().
read_by(Names, Variables) -> lists:append(maps:values(maps:with(Names, Variables))).

%% Whether the clauses may all fail for a tuple of the right size.
-spec may_reject([tuple()], Bound :: [atom()]) -> boolean().
may_reject(Clauses, Bound) ->
    TakesAll = fun({clause, _, Head, Guard, _}) ->
        Names = variables(Head),
        Guard =:= [] andalso lists:all(fun is_loose/1, Head) andalso lists:usort(Names) -- Bound =:= lists:sort(Names)
    end,
    Clauses =/= [] andalso not lists:any(TakesAll, Clauses).

-spec is_loose(tuple()) -> boolean().
is_loose({tuple, _, Elements}) -> lists:all(fun(Element) -> element(1, Element) =:= var end, Elements);
is_loose(Pattern) -> element(1, Pattern) =:= var.
