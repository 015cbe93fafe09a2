%% Marks the smallest expressions of a function that differ from its old version, as {changed, Anno, Reach, New}.
%% Reach is `value` if the two are known to raise, end and act alike, and otherwise `course`.
-module(zrule_difference).
-export([marked/3]).

-import(zrule_trees, [bare/1]).

%% The functions that only the old and only the new version has.
-type helpers() :: {Old :: #{{atom(), arity()} => zrule_version:definition()},
                    New :: #{{atom(), arity()} => zrule_version:definition()}}.
-type clause() :: tuple().

%% Clauses whose heads differ are changed as a whole, from the place that is given.
-spec marked([clause()], [clause()], helpers()) -> {ok, [clause()]} | {whole, erl_anno:anno()}.
marked(Old, New, Helpers) ->
    try
        {ok, parts(Old, New, Helpers)}
    catch
        throw:unlike -> {whole, element(2, first_unlike(Old, New))}
    end.

-spec first_unlike([clause()], [clause(), ...]) -> clause().
first_unlike([Old | Olds], [New | [_ | _] = News]) ->
    case is_same(Old, New) of true -> first_unlike(Olds, News); false -> New end;
first_unlike(_, [New | _]) -> New.

-spec is_same(term(), term()) -> boolean().
is_same(Old, New) -> bare(Old) =:= bare(New).

-spec kept(term(), Tree) -> Tree.
kept(Old, New) ->
    case is_same(Old, New) of true -> New; false -> throw(unlike) end.

-spec parts([tuple()], [tuple()], helpers()) -> [tuple()].
parts(Old, New, Helpers) when length(Old) =:= length(New) ->
    lists:zipwith(fun(Before, After) -> part(Before, After, Helpers) end, Old, New);
parts(_, _, _) -> throw(unlike).

-spec part(tuple(), tuple(), helpers()) -> tuple().
part({clause, _, OldHead, OldGuard, OldBody}, {clause, Anno, Head, Guard, Body}, Helpers) ->
    {clause, Anno, kept(OldHead, Head), kept(OldGuard, Guard), parts(OldBody, Body, Helpers)};
part(Old, New, Helpers) ->
    case is_same(Old, New) of
        true -> New;
        false ->
            try
                within(Old, New, Helpers)
            catch
                throw:unlike -> {changed, element(2, New), reach(Old, New, Helpers), New}
            end
    end.

%% Only a change of value is worth following into these.
-spec within(tuple(), tuple(), helpers()) -> tuple().
within({match, _, OldPattern, Old}, {match, Anno, Pattern, New}, Helpers) ->
    {match, Anno, kept(OldPattern, Pattern), part(Old, New, Helpers)};
within({Kind, _, Old}, {Kind, Anno, New}, Helpers) when Kind =:= tuple; Kind =:= block; Kind =:= 'if';
                                                        Kind =:= 'receive' ->
    {Kind, Anno, parts(Old, New, Helpers)};
within({cons, _, OldHead, OldTail}, {cons, Anno, Head, Tail}, Helpers) ->
    {cons, Anno, part(OldHead, Head, Helpers), part(OldTail, Tail, Helpers)};
within({op, _, Operator, OldLeft, OldRight}, {op, Anno, Operator, Left, Right}, Helpers) ->
    {op, Anno, Operator, part(OldLeft, Left, Helpers), part(OldRight, Right, Helpers)};
within({call, _, OldCallee, Old}, {call, Anno, Callee, New}, Helpers) ->
    {call, Anno, kept(OldCallee, Callee), parts(Old, New, Helpers)};
within({'case', _, OldSubject, Old}, {'case', Anno, Subject, New}, Helpers) ->
    {'case', Anno, part(OldSubject, Subject, Helpers), parts(Old, New, Helpers)};
within({'fun', _, {clauses, Old}}, {'fun', Anno, {clauses, New}}, Helpers) ->
    {'fun', Anno, {clauses, parts(Old, New, Helpers)}};
within(_, _, _) -> throw(unlike).

-spec reach(tuple(), tuple(), helpers()) -> value | course.
reach(Old, New, {Removed, Added}) ->
    case (is_total(Old) andalso is_total(New)) orelse is_same(unfolded(Old, Removed), unfolded(New, Added)) of
        true -> value;
        false -> course
    end.

%% It binds nothing, has no effect, and cannot fail.
-spec is_total(tuple()) -> boolean().
is_total({Kind, _, _}) when Kind =:= var; Kind =:= atom; Kind =:= integer; Kind =:= float; Kind =:= char;
                            Kind =:= string ->
    true;
is_total({nil, _}) -> true;
is_total({tuple, _, Elements}) -> lists:all(fun is_total/1, Elements);
is_total({cons, _, Head, Tail}) -> is_total(Head) andalso is_total(Tail);
is_total({op, _, Operator, Left, Right}) ->
    erl_internal:comp_op(Operator, 2) andalso is_total(Left) andalso is_total(Right);
is_total(_) -> false.

%% The body of a function that was extracted or inlined, in place of its call.
-spec unfolded(tuple(), #{{atom(), arity()} => zrule_version:definition()}) -> tuple().
unfolded({call, _, {atom, _, Name}, Arguments} = Call, Helpers) ->
    case maps:find({Name, length(Arguments)}, Helpers) of
        {ok, #{clauses := [{clause, _, Head, [], [Body]}]}} ->
            Parameters = [Variable || {var, _, Variable} <- Head],
            IsPlain = length(lists:usort(Parameters)) =:= length(Head) andalso lists:all(fun is_total/1, Arguments),
            try
                true = IsPlain,
                substituted(Body, maps:from_list(lists:zip(Parameters, Arguments)))
            catch
                error:_ -> Call
            end;
        _ -> Call
    end;
unfolded(Other, _) -> Other.

%% Raises an error for anything that could bind a variable.
-spec substituted(tuple(), #{atom() => tuple()}) -> tuple().
substituted(Expression, Values) ->
    Each = fun(Part) -> substituted(Part, Values) end,
    case Expression of
        {var, _, Name} -> maps:get(Name, Values);
        {tuple, Anno, Elements} -> {tuple, Anno, lists:map(Each, Elements)};
        {cons, Anno, Head, Tail} -> {cons, Anno, Each(Head), Each(Tail)};
        {remote, Anno, Module, Name} -> {remote, Anno, Each(Module), Each(Name)};
        {op, Anno, Operator, Operand} -> {op, Anno, Operator, Each(Operand)};
        {op, Anno, Operator, Left, Right} -> {op, Anno, Operator, Each(Left), Each(Right)};
        {call, Anno, {var, _, _}, _} -> error({call_of_fun, Anno});
        {call, Anno, Callee, Arguments} -> {call, Anno, Each(Callee), lists:map(Each, Arguments)};
        _ ->
            true = is_total(Expression),
            Expression
    end.
