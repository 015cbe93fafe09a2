%% The dependences within one function.
-module(zrule_flow).
-export([function/3, expressions/2]).

-include("zrule_flow.hrl").

-import(zrule_flow_patterns, [read_by/2]).
-import(zrule_points, [new/3, depend/4, derived/4, tested/2]).

-type walked() :: {sources(), #flow{}}.

-spec function(mfa(), [tuple()], #{module() => #{{atom(), arity()} => term()}}) -> [link()].
function(Function, Clauses, Loaded) ->
    Start = #flow{function = Function, loaded = Loaded, course = {course, Function}},
    {Result, Flow} = clauses(Clauses, [], Start),
    Finished = depend(Result, copy, {result, Function}, Flow),
    [{{course, Function}, control, {drives, Function}} | Finished#flow.links].

-spec expressions([tuple()], #flow{}) -> {[sources()], #flow{}}.
expressions(Expressions, Flow) -> lists:mapfoldl(fun expression/2, Flow, Expressions).

-spec body([tuple()], #flow{}) -> walked().
body([], Flow) -> {[], Flow};
body(Expressions, Flow) ->
    {Values, Later} = expressions(Expressions, Flow),
    {lists:last(Values), Later}.

-spec expression(tuple(), #flow{}) -> walked().
expression({changed, Anno, Reach, New}, #flow{function = Function} = Flow) ->
    {Value, Walked} = expression(New, Flow),
    {Change, Later} = new(changed, Anno, Walked),
    case Reach of
        value -> {[Change | Value], Later};
        %% It may bind other variables too, so nothing in the function is beyond it.
        course ->
            Steered = depend([Change], control, {course, Function}, Later),
            {Value, depend([Change], data, {result, Function}, Steered)}
    end;
expression({var, _, Name}, Flow) -> {maps:get(Name, Flow#flow.variables, []), Flow};
expression({atom, _, Name}, #flow{loaded = Loaded} = Flow) when is_map_key(Name, Loaded) ->
    {[], depend([{named, Name}], data, shared, Flow)};
expression({Kind, _, _}, Flow) when Kind =:= atom; Kind =:= integer; Kind =:= float; Kind =:= char; Kind =:= string ->
    {[], Flow};
expression({nil, _}, Flow) -> {[], Flow};
expression({tuple, Anno, Elements}, Flow) ->
    {Values, Walked} = expressions(Elements, Flow),
    Pack = fun({Index, Value}, Before) -> derived(Value, {packs, Index}, Anno, Before) end,
    {Packed, Later} = lists:mapfoldl(Pack, Walked, lists:enumerate(Values)),
    {lists:append(Packed), Later};
expression({cons, Anno, Head, Tail}, Flow) -> combined([Head, Tail], Anno, Flow);
expression({op, _, '!', Receiver, Message}, Flow) -> zrule_flow_messages:send(Receiver, Message, Flow);
expression({op, Anno, Operator, Left, Right}, Flow) ->
    case erl_internal:comp_op(Operator, 2) of
        true -> combined([Left, Right], Anno, Flow);
        false -> fallible([Left, Right], Anno, Flow)
    end;
expression({block, _, Body}, Flow) -> body(Body, Flow);
expression({match, _, Pattern, Expression}, Flow) ->
    {Value, Walked} = expression(Expression, Flow),
    {_, Later} = clauses([{clause, element(2, Pattern), [Pattern], [], []}], Value, Walked),
    {Value, Later};
expression({'case', _, Subject, Clauses}, Flow) ->
    {Value, Walked} = expression(Subject, Flow),
    clauses(Clauses, Value, Walked);
expression({'if', _, Clauses}, Flow) -> clauses(Clauses, [], Flow);
expression({'receive', Anno, Clauses}, Flow) ->
    {Message, Later} = zrule_flow_messages:received(Clauses, Anno, Flow),
    choice(Clauses, Message, Later);
expression({'receive', Anno, Clauses, Timeout, After}, Flow) ->
    {Message, Listening} = zrule_flow_messages:received(Clauses, Anno, Flow),
    {_, Waiting} = fallible([Timeout], Anno, Listening),
    choice(Clauses ++ [{clause, Anno, [], [[Timeout]], After}], Message, Waiting);
expression({call, Anno, Callee, Arguments}, Flow) -> zrule_flow_calls:call(Callee, Arguments, Anno, Flow);
expression({'fun', Anno, {clauses, Clauses}}, Flow) -> closure(Clauses, Anno, Flow);
expression({named_fun, Anno, Name, Clauses}, #flow{variables = Variables} = Flow) ->
    {Value, Later} = closure(Clauses, Anno, Flow#flow{variables = Variables#{Name => []}}),
    {Value, Later#flow{variables = Variables}};
expression({'fun', Anno, Named}, Flow) -> zrule_flow_calls:reference(Named, Anno, Flow);
expression({Kind, Anno, Template, Qualifiers}, #flow{variables = Variables} = Flow) when Kind =:= lc; Kind =:= bc;
                                                                                         Kind =:= mc ->
    Walk = fun(Before) -> combined([Template], Anno, lists:foldl(fun qualifier/2, Before, Qualifiers)) end,
    {Value, Later} = as_one(Walk, Anno, Flow),
    {Value, Later#flow{variables = Variables}};
expression({'catch', Anno, Body}, Flow) -> as_one(fun(Before) -> expression(Body, Before) end, Anno, Flow);
expression({'try', Anno, Body, Clauses, Handlers, After}, Flow) ->
    Attempt = fun(Before) ->
        {Value, Tried} = body(Body, Before),
        {Chosen, Matched} = clauses(Clauses, Value, Tried),
        {Handled, Later} = clauses(Handlers, [Before#flow.course], Matched),
        {Value ++ Chosen ++ Handled, element(2, body(After, Later))}
    end,
    as_one(Attempt, Anno, Flow);
expression({maybe_match, Anno, Pattern, Value}, Flow) -> fallible([{match, Anno, Pattern, Value}], Anno, Flow);
expression({'maybe', Anno, Body}, Flow) -> expression({'try', Anno, Body, [], [], []}, Flow);
expression({'maybe', Anno, Body, {_, _, Clauses}}, Flow) -> expression({'try', Anno, Body, [], Clauses, []}, Flow);
%% Binaries, maps, prefix operators, and the records of a module that cannot be expanded.
expression(Other, Flow) -> fallible(operands(lists:nthtail(2, tuple_to_list(Other))), element(2, Other), Flow).

%% The fields of binaries and maps pass for expressions. A type such as {unit, 8} is none.
-spec operands(term()) -> [tuple()].
operands(Parts) when is_list(Parts) -> lists:flatmap(fun operands/1, Parts);
operands({nil, _} = Part) -> [Part];
operands(Part) when tuple_size(Part) > 2 -> [Part];
operands(_) -> [].

-spec combined([tuple()], erl_anno:anno(), #flow{}) -> walked().
combined(Operands, Anno, Flow) ->
    {Values, Later} = expressions(Operands, Flow),
    derived(lists:append(Values), data, Anno, Later).

-spec fallible([tuple()], erl_anno:anno(), #flow{}) -> walked().
fallible(Operands, Anno, Flow) ->
    {Value, Later} = combined(Operands, Anno, Flow),
    {Value, tested(Value, Later)}.

%% Code whose course decides its value.
-spec as_one(fun((#flow{}) -> walked()), erl_anno:anno(), #flow{}) -> walked().
as_one(Walk, Anno, #flow{course = Outer} = Flow) ->
    {Course, Started} = new(inner, Anno, Flow),
    {Value, Later} = Walk(Started#flow{course = Course}),
    {[Course | Value], tested([Course], Later#flow{course = Outer})}.

%% A fun's value stands for all that it would do.
-spec closure([tuple()], erl_anno:anno(), #flow{}) -> walked().
closure(Clauses, Anno, #flow{course = Outer, variables = Variables} = Flow) ->
    {Course, Started} = new(inner, Anno, Flow),
    Walk = fun({clause, _, Head, _, _} = Clause, Before) ->
        Names = zrule_flow_patterns:variables(Head),
        Inside = Before#flow{course = Course, variables = maps:without(Names, Variables)},
        {Value, Later} = clauses([Clause], [], Inside),
        depend(read_by(Names, Variables) ++ Value, data, Course, Later)
    end,
    {[Course], (lists:foldl(Walk, Started, Clauses))#flow{course = Outer, variables = Variables}}.

-spec qualifier(tuple(), #flow{}) -> #flow{}.
qualifier({Kind, Anno, Pattern, Source}, Flow) when Kind =:= generate; Kind =:= b_generate; Kind =:= m_generate ->
    {Items, #flow{variables = Variables} = Later} = fallible([Source], Anno, Flow),
    Own = maps:from_keys(zrule_flow_patterns:variables(Pattern), Items),
    tested(read_by(maps:keys(Own), Variables), Later#flow{variables = maps:merge(Variables, Own)});
qualifier(Filter, Flow) -> element(2, fallible([Filter], element(2, Filter), Flow)).

%% An exception quotes the whole of a value that nothing matches.
-spec clauses([tuple()], sources(), #flow{}) -> walked().
clauses(Clauses, Subject, #flow{variables = Bound} = Flow) ->
    Quoted = [Source || zrule_flow_patterns:may_reject(Clauses, maps:keys(Bound)), Source <- Subject],
    choice(Clauses, Subject, tested(Quoted, Flow)).

%% What decides between the clauses is a source of their value, and of each variable that they bind.
-spec choice([tuple()], sources(), #flow{}) -> walked().
choice(Clauses, Subject, #flow{variables = Outer} = Flow) ->
    Walk = fun({clause, Anno, Head, Guard, Body}, Before) ->
        {Tests, Matched} = zrule_flow_patterns:match(Head, Subject, Before#flow{variables = Outer}),
        {Conditions, Guarded} = combined(lists:append(Guard), Anno, Matched),
        {Value, Later} = body(Body, Guarded),
        {{Tests ++ Conditions, Value, Later#flow.variables}, Later}
    end,
    {Branches, Walked} = lists:mapfoldl(Walk, Flow, Clauses),
    {Tests, Values, Bindings} = lists:unzip3(Branches),
    {Choice, Later} = derived(lists:append(Tests), control, erl_anno:new(0), Walked),
    Selecting = [Source || length(Clauses) > 1, Source <- Choice],
    Join = fun(Bound, Known) ->
        Own = maps:map(fun(_, Sources) -> Selecting ++ Sources end, maps:without(maps:keys(Outer), Bound)),
        maps:merge_with(fun(_, Earlier, Sources) -> lists:usort(Earlier ++ Sources) end, Known, Own)
    end,
    Variables = lists:foldl(Join, Outer, Bindings),
    {lists:usort(Selecting ++ lists:append(Values)), tested(Choice, Later#flow{variables = Variables})}.
