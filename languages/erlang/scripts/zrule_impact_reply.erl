%% Numbers the points of a graph of dependences for zrule; change.cpp is the other end.
-module(zrule_impact_reply).
-export([reply/3]).

-include("zrule_flow.hrl").

-spec reply([map()], [link()], ChangedExports :: [point()]) -> map().
reply(Functions, Links, ChangedExports) ->
    Points = lists:usort(ChangedExports ++ [Point || {From, _, To} <- Links, Point <- [From, To]]),
    Numbers = numbers(Points),
    Owners = numbers([Function || #{function := Function} <- Functions]),
    IsChange = fun(Point) -> is_tuple(Point) andalso element(1, Point) =:= changed end,
    #{
        problems => [],
        functions => lists:map(fun function/1, Functions),
        points => [point(Point, Owners) || Point <- Points],
        links => lists:usort([link_of(Link, Numbers) || Link <- Links]),
        changed => [maps:get(Point, Numbers) || Point <- ChangedExports ++ lists:filter(IsChange, Points)]
    }.

-spec numbers([Item]) -> #{Item => non_neg_integer()}.
numbers(Items) -> maps:from_list([{Item, Number - 1} || {Number, Item} <- lists:enumerate(Items)]).

-spec link_of(link(), #{point() => non_neg_integer()}) -> tuple().
link_of({From, {Kind, Index}, To}, Numbers) -> {Kind, maps:get(From, Numbers), maps:get(To, Numbers), Index};
link_of({From, Kind, To}, Numbers) -> link_of({From, {Kind, 0}, To}, Numbers).

-spec function(map()) -> map().
function(#{function := {Module, Name, Arity}, status := Status, definition := Definition}) ->
    #{file := File, anno := Anno} = Definition,
    (place(Anno))#{
        module => atom_to_binary(Module),
        name => atom_to_binary(Name),
        arity => Arity,
        status => Status,
        file => File,
        test => framework(atom_to_list(Name), Arity, Definition)
    }.

-spec place(erl_anno:anno()) -> map().
place(Anno) ->
    case erl_anno:location(Anno) of
        {Line, Column} -> #{line => Line, column => Column};
        Line -> #{line => Line, column => 0}
    end.

-spec point(point(), #{mfa() => non_neg_integer()}) -> map().
point({Role, Function, Anno, _}, Owners) -> (place(Anno))#{role => Role, function => maps:get(Function, Owners)};
point(shared, _) -> #{role => shared};
point({mailbox, {tag, Tag}}, _) -> #{role => mailbox, subject => zrule_problems:text("~tw", [Tag])};
point({mailbox, _}, _) -> #{role => mailbox};
point({named, Module}, _) -> #{role => named, subject => zrule_problems:text("~tw", [Module])};
point({dynamic, Target}, _) -> #{role => dynamic, subject => spelt(Target)};
point({dynamic_drives, _}, _) -> #{role => inner};
point({Role, Function}, Owners) when is_map_key(Function, Owners) ->
    #{role => Role, function => maps:get(Function, Owners)};
point(_, _) -> #{role => inner}.

-spec spelt(target()) -> binary().
spelt(Target) ->
    Parts = [case Part of '_' -> "_"; _ -> io_lib:write(Part) end || Part <- tuple_to_list(Target)],
    zrule_problems:text("~ts:~ts/~ts", Parts).

%% Empty unless the function is a test.
-spec framework(string(), arity(), zrule_version:definition()) -> binary().
framework(Name, 0, #{clauses := Clauses}) ->
    IsUnitTest = lists:suffix("_test", Name) orelse lists:suffix("_test_", Name),
    case {IsUnitTest, quantifiers(Clauses), lists:prefix("prop_", Name)} of
        {true, _, _} -> <<"EUnit">>;
        {_, [eqc | _], _} -> <<"QuickCheck">>;
        {_, [proper | _], _} -> <<"PropEr">>;
        {_, [], true} -> <<"property">>;
        _ -> <<>>
    end;
framework(_, _, _) -> <<>>.

-spec quantifiers(term()) -> [eqc | proper].
quantifiers(Code) ->
    [Library || {remote, _, {atom, _, Library}, {atom, _, forall}} <- zrule_trees:parts(Code),
                Library =:= eqc orelse Library =:= proper].
