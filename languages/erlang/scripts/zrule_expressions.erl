%% Walks expressions in the order in which they run. Each is one node, after the nodes of its parts.
-module(zrule_expressions).
-export([expression/3, each/3, body/3, not_understood/4]).

-include("zrule.hrl").

-import(zrule_graph, [flags/1]).

-spec each([tuple()], #at{}, #walk{}) -> #walk{}.
each(Expressions, At, Walk) ->
    lists:foldl(fun(Expression, Before) -> element(2, expression(Expression, At, Before)) end, Walk, Expressions).

%% The result of each statement but the last is discarded.
-spec body([tuple()], #at{}, #walk{}) -> #walk{}.
body([], _, Walk) -> Walk;
body([{match, _, {var, _, Name}, _} = Statement | [_ | _] = Rest], At, Walk) ->
    {Match, #walk{bound = Bound, nodes = Nodes} = Walked} = expression(Statement, At, Walk),
    %% The right side is the first part that a match reserves.
    Declared = [Site || {ok, {[Site], unleaked}} <- [maps:find(Name, Bound)],
                        maps:find(whole, maps:get(Site, Nodes)) =:= {ok, Match}],
    body(Rest, At, zrule_graph:amend_each(Declared, #{value => Match + 1}, Walked));
body([Statement | Rest], At, Walk) -> body(Rest, At, each([Statement], At, Walk)).

-spec expression(tuple(), #at{}, #walk{}) -> {id(), #walk{}}.
expression(Expression, #at{rigid = Rigid} = At, Walk) ->
    {Id, Walked} = phrase(Expression, At, Walk),
    {Id, zrule_graph:amend_each([Id || lists:member(Expression, Rigid)], #{restricted => true}, Walked)}.

-spec phrase(tuple(), #at{}, #walk{}) -> {id(), #walk{}}.
phrase({var, _, _} = Variable, At, Walk) -> zrule_variables:use(Variable, At, Walk);
phrase({Kind, _, _} = Literal, At, #walk{form = Form} = Walk)
        when Kind =:= atom; Kind =:= integer; Kind =:= float; Kind =:= char; Kind =:= string ->
    Span = zrule_spans:span(Literal, Form),
    case zrule_literals:reads(Span, Form) of
        nothing -> zrule_graph:add(#{kind => expression}, Span, At, Walk);
        Reads -> zrule_graph:context(Reads, Span, At, Walk)
    end;
phrase(Expression, At, #walk{form = Form} = Walk) ->
    {Id, Reserved} = zrule_graph:reserve(Walk),
    {Fields, Walked} =
        case zrule_literals:is_literal(Expression, Form) of
            true -> {#{}, Reserved};
            false -> parts(Expression, zrule_graph:inside(Id, At), Reserved)
        end,
    zrule_graph:add(Id, maps:merge(#{kind => expression}, Fields), zrule_spans:span(Expression, Form), At, Walked).

%% Walks the parts of the expression that is the `whole` of `At`, and gives that node's fields.
-spec parts(tuple(), #at{}, #walk{}) -> {map(), #walk{}}.
parts({match, _, Pattern, Value} = Match, At, Walk) ->
    #walk{bound = Bound} = Evaluated = each([Value], At, Walk),
    IsSure = zrule_literals:is_exhaustive([{clause, element(2, Match), [Pattern], [], []}], Bound),
    {flags([{fails, not IsSure}]), zrule_patterns:match([Pattern], At, Evaluated)};
parts({tuple, _, Items}, At, Walk) -> {#{}, each(Items, At, Walk)};
parts({cons, _, _, _} = List, At, Walk) ->
    case zrule_literals:list_items(List) of
        {Items, {nil, _}} -> {#{}, each(Items, At, Walk)};
        {Items, Tail} -> {#{}, each(Items ++ [Tail], At, Walk)}
    end;
parts({bin, _, Segments}, At, Walk) ->
    Parts = [Part || {_, _, Value, Size, _} <- Segments, Part <- [Value, Size], Part =/= default],
    {#{fails => true}, each(Parts, zrule_rigid:in_segments(Segments, At), Walk)};
parts({map, _, Fields}, At, Walk) -> {#{}, each(keys_and_values(Fields), At, Walk)};
parts({map, _, Base, Fields}, At, Walk) -> {#{fails => true}, each([Base | keys_and_values(Fields)], At, Walk)};
parts({op, _, '!', Receiver, Message}, At, Walk) ->
    {#{effect => true, fails => true}, each([Receiver, Message], At, Walk)};
parts({op, _, Operator, Left, Right} = Operation, At, Walk) when Operator =:= 'andalso'; Operator =:= 'orelse' ->
    {operator(Operation), zrule_control:guarded([Right], At, each([Left], At, Walk))};
parts({op, _, _, Left, Right} = Operation, At, Walk) -> {operator(Operation), each([Left, Right], At, Walk)};
parts({op, _, _, Operand} = Operation, At, Walk) -> {operator(Operation), each([Operand], At, Walk)};
parts({block, _, Statements}, At, Walk) -> {#{}, body(Statements, At, Walk)};
parts({record, _, Name, Fields}, At, #walk{defaults = Defaults} = Walk) ->
    Given = [Field || {record_field, _, {_, _, Field}, _} <- Fields],
    Runs = [Routine || not lists:member('_', Given),
                       {Field, Routine} <- maps:get(Name, Defaults, []),
                       not lists:member(Field, Given)],
    {(record_use())#{runs => Runs}, record_fields(Fields, At, Walk)};
parts({record, _, Base, _, Fields}, At, Walk) ->
    {(record_use())#{fails => true}, record_fields(Fields, At, each([Base], At, Walk))};
parts({record_field, _, Base, _, _}, At, Walk) -> {(record_use())#{fails => true}, each([Base], At, Walk)};
parts({record_index, _, _, _}, _, Walk) -> {record_use(), Walk};
parts({call, _, {atom, _, record_info}, [_, _]}, _, Walk) -> {record_use(), Walk};
parts({call, _, Callee, Arguments}, At, Walk) -> zrule_calls:call(Callee, Arguments, At, Walk);
parts({'fun', _, Function} = Fun, At, Walk) when element(1, Function) =:= function ->
    zrule_calls:reference(Fun, At, Walk);
parts(Other, At, Walk) -> zrule_control:parts(Other, At, Walk).

-spec operator(tuple()) -> map().
operator(Operation) -> flags([{fails, zrule_literals:may_fail(Operation)}]).

-spec keys_and_values([tuple()]) -> [tuple()].
keys_and_values(Fields) -> [Part || {_, _, Key, Value} <- Fields, Part <- [Key, Value]].

-spec record_use() -> #{kind := context, anchor := 0}.
record_use() -> #{kind => context, anchor => 0}.

%% The value of `_ =` runs once for each field that it fills.
-spec record_fields([tuple()], #at{}, #walk{}) -> #walk{}.
record_fields(Fields, At, Walk) ->
    Add = fun
        ({record_field, _, {var, _, '_'}, Value}, Before) -> zrule_control:guarded([Value], At, Before);
        ({record_field, _, _, Value}, Before) -> each([Value], At, Before)
    end,
    lists:foldl(Add, Walk, Fields).

%% Nothing is guessed about such a phrase: it may do anything, and `zrule_unit` fixes all of its form.
-spec not_understood(tuple(), binary(), #at{}, #walk{}) -> {id(), #walk{}}.
not_understood(Phrase, Message, At, Walk) ->
    Index = zrule_spans:index(Phrase),
    Fields = #{kind => expression, effect => true, fails => true},
    zrule_graph:add(Fields, {Index, Index}, At, zrule_problems:add(warning, Index, Message, Walk)).
