%% Walks patterns. Only their variables, sizes, keys and records become nodes.
-module(zrule_patterns).
-export([match/3, shadow/3, parameters/4]).

-include("zrule.hrl").

%% The head of a fun or a generator: the variables around it, its first node, and a step before all of its own.
-record(head, {outside :: #{atom() => binding()}, first :: id(), step :: pos_integer()}).

-type mode() :: matching | #head{}.

-spec match([tuple()], #at{}, #walk{}) -> #walk{}.
match(Patterns, At, Walk) -> patterns(Patterns, matching, At#at{is_restricted = true}, Walk).

-spec shadow([tuple()], #at{}, #walk{}) -> #walk{}.
shadow(Patterns, At, #walk{bound = Bound, nodes = Nodes} = Walk) ->
    {Step, Stepped} = zrule_graph:take_step(Walk),
    Head = #head{outside = Bound, first = map_size(Nodes), step = Step},
    patterns(Patterns, Head, At#at{is_restricted = true}, Stepped).

%% Each parameter of a function clause is one node.
-spec parameters([tuple()], Name :: index(), #at{}, #walk{}) -> #walk{}.
parameters(Patterns, Name, At, Walk) ->
    Add = fun({Slot, Pattern}, Before) -> parameter(Pattern, At#at{slot = {Slot, Name, Name + 1}}, Before) end,
    lists:foldl(Add, Walk, lists:enumerate(Patterns)).

-spec parameter(tuple(), #at{}, #walk{}) -> #walk{}.
parameter({var, _, Name} = Variable, At, Walk) when Name =/= '_' -> match([Variable], At, Walk);
parameter(Pattern, At, #walk{form = Form} = Walk) ->
    {Id, Reserved} = zrule_graph:reserve(Walk),
    Matched = match([Pattern], zrule_graph:inside(Id, At), Reserved),
    element(2, zrule_graph:add(Id, #{kind => pattern}, zrule_spans:span(Pattern, Form), At, Matched)).

-spec patterns([tuple()], mode(), #at{}, #walk{}) -> #walk{}.
patterns(Patterns, Mode, At, Walk) ->
    lists:foldl(fun(Pattern, Before) -> pattern(Pattern, Mode, At, Before) end, Walk, Patterns).

-spec pattern(tuple(), mode(), #at{}, #walk{}) -> #walk{}.
pattern({var, _, '_'}, _, _, Walk) -> Walk;
pattern({var, _, Name} = Variable, Mode, At, Walk) ->
    case is_matched(Name, Mode, Walk) of
        true -> element(2, zrule_variables:use(Variable, At, Walk));
        false -> element(2, zrule_variables:declare(Variable, Mode =/= matching, At, Walk))
    end;
pattern({Kind, _, _} = Literal, _, At, #walk{form = Form} = Walk)
        when Kind =:= atom; Kind =:= integer; Kind =:= float; Kind =:= char; Kind =:= string ->
    Span = zrule_spans:span(Literal, Form),
    element(2, zrule_graph:context(zrule_literals:reads(Span, Form), Span, At, Walk));
pattern({nil, _}, _, _, Walk) -> Walk;
pattern({tuple, _, Items}, Mode, At, Walk) -> patterns(Items, Mode, At, Walk);
pattern({Kind, _, Left, Right}, Mode, At, Walk) when Kind =:= cons; Kind =:= match ->
    patterns([Left, Right], Mode, At, Walk);
pattern({op, _, _, Left, Right}, Mode, At, Walk) -> patterns([Left, Right], Mode, At, Walk);
pattern({op, _, _, Operand}, Mode, At, Walk) -> pattern(Operand, Mode, At, Walk);
pattern({record, _, _, Fields} = Record, Mode, At, Walk) ->
    patterns([Value || {record_field, _, _, Value} <- Fields], Mode, At, record_use(Record, At, Walk));
pattern({record_index, _, _, _} = Index, _, At, Walk) -> record_use(Index, At, Walk);
pattern({map, _, Fields}, Mode, At, Walk) ->
    Add = fun({_, _, Key, Value}, Before) -> pattern(Value, Mode, At, operand(Key, [], Mode, At, Before)) end,
    lists:foldl(Add, Walk, Fields);
pattern({bin, _, Segments}, Mode, At, Walk) ->
    Add = fun({bin_element, _, Value, Size, _}, {Earlier, Before}) ->
        Sized = operand(Size, Earlier, Mode, At, Before),
        {[Name || {var, _, Name} <- [Value]] ++ Earlier, pattern(Value, Mode, At, Sized)}
    end,
    element(2, lists:foldl(Add, {[], Walk}, Segments));
pattern(Other, _, At, Walk) -> element(2, zrule_expressions:not_understood(Other, <<"this is no pattern">>, At, Walk)).

-spec is_matched(atom(), mode(), #walk{}) -> boolean().
is_matched(Name, Mode, #walk{bound = Bound}) ->
    case {Bound, Mode} of
        {#{Name := {[Site | _], _}}, #head{first = First}} -> Site >= First;
        _ -> is_map_key(Name, Bound)
    end.

-spec record_use(tuple(), #at{}, #walk{}) -> #walk{}.
record_use(Phrase, At, #walk{form = Form} = Walk) ->
    element(2, zrule_graph:context(module, zrule_spans:span(Phrase, Form), At, Walk)).

%% A key or a size is an expression. Of a head's variables, it sees only those of earlier segments of its binary.
-spec operand(tuple() | default, Earlier :: [atom()], mode(), #at{}, #walk{}) -> #walk{}.
operand(default, _, _, _, Walk) -> Walk;
operand(Expression, Earlier, Mode, At, #walk{bound = Bound, nodes = Nodes, form = Form} = Walk) ->
    case {zrule_literals:is_literal(Expression, Form), Mode} of
        {true, _} -> Walk;
        {false, matching} -> zrule_expressions:each([Expression], At, Walk);
        {false, #head{outside = Outside, step = Step}} ->
            Visible = maps:merge(Outside, maps:with(Earlier, Bound)),
            Walked = zrule_expressions:each([Expression], At, Walk#walk{bound = Visible}),
            Hidden = [atom_to_binary(Name) || {Name, Binding} <- maps:to_list(Visible),
                                              maps:get(Name, Bound) =/= Binding],
            %% Such a use passes its namesake by. Steps can say so only for the names as they are.
            Passing = [Id || Id <- lists:seq(map_size(Nodes), map_size(Walked#walk.nodes) - 1),
                             #{kind := use, name := Name} <- [maps:get(Id, Walked#walk.nodes)],
                             lists:member(Name, Hidden)],
            zrule_graph:amend_each(Passing, #{step => Step, fixed => true}, Walked#walk{bound = Bound})
    end.
