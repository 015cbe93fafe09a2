%% Walks the expressions that open scopes: branches, handlers, funs and comprehensions.
-module(zrule_control).
-export([parts/3, guarded/3, guards/3]).

-include("zrule.hrl").

-import(zrule_expressions, [each/3, body/3]).

%% Walks the parts of the expression that is the `whole` of `At`, and gives that node's fields.
-spec parts(tuple(), #at{}, #walk{}) -> {map(), #walk{}}.
parts({'case', _, Subject, Clauses}, At, Walk) ->
    Evaluated = each([Subject], At, Walk),
    {choice(Clauses, Evaluated), branches(clauses(Clauses), At, Evaluated)};
parts({'if', _, Clauses}, At, Walk) -> {choice(Clauses, Walk), branches(clauses(Clauses), At, Walk)};
parts({'receive', _, Clauses}, At, Walk) -> {#{effect => true, fails => true}, branches(clauses(Clauses), At, Walk)};
parts({'receive', _, Clauses, Timeout, After}, At, Walk) ->
    Branches = clauses(Clauses) ++ [statements(After)],
    {#{effect => true, fails => true}, branches(Branches, At, each([Timeout], At, Walk))};
parts({'catch', _, Expression}, At, Walk) -> {#{}, guarded([Expression], At, Walk)};
parts({'try', _, Body, Clauses, Handlers, After}, At, Walk) ->
    Attempt = fun(Inside, Before) -> branches(clauses(Clauses), Inside, body(Body, Inside, Before)) end,
    Handled = with_handlers(Attempt, Handlers, At, Walk),
    {zrule_graph:flags([{fails, Clauses =/= []}]), branches([statements(After) || After =/= []], At, Handled)};
parts({'maybe', _, Body}, At, Walk) -> {#{}, branches([maybe_block(Body)], At, Walk)};
parts({'maybe', _, Body, {'else', _, Clauses}}, At, Walk) ->
    {choice(Clauses, Walk), with_handlers(maybe_block(Body), Clauses, At, Walk)};
parts({'fun', _, {clauses, Clauses}}, At, Walk) -> {#{}, fun_clauses(Clauses, At, Walk)};
parts({named_fun, _, _, Clauses}, At, Walk) ->
    {#{}, zrule_variables:local(fun(Before) -> named_fun(Clauses, At, Before) end, Walk)};
parts({Kind, _, Template, Qualifiers}, At, Walk) when Kind =:= lc; Kind =:= bc ->
    {Inside, Opened} = open(At, Walk),
    Code = fun(Before) -> qualifiers(Qualifiers, Template, Inside, Before) end,
    {#{fails => true}, zrule_variables:local(Code, Opened)};
parts(Other, At, Walk) ->
    {#{}, element(2, zrule_expressions:not_understood(Other, <<"this kind of expression is not known">>, At, Walk))}.

%% Code that may not run, or not to its end.
-spec guarded([tuple()], #at{}, #walk{}) -> #walk{}.
guarded(Statements, At, Walk) -> branches([statements(Statements)], At, Walk).

-spec guards([[tuple()]], #at{}, #walk{}) -> #walk{}.
guards(Guards, At, Walk) -> each(lists:append(Guards), At#at{is_restricted = true}, Walk).

-type branch() :: fun((#at{}, #walk{}) -> #walk{}).

-spec branches([branch()], #at{}, #walk{}) -> #walk{}.
branches(Branches, At, Walk) -> zrule_variables:branches(Branches, At#at.whole, At, Walk).

-spec open(#at{}, #walk{}) -> {#at{}, #walk{}}.
open(At, Walk) -> zrule_graph:open(At#at.whole, At, Walk).

-spec statements([tuple()]) -> branch().
statements(Statements) -> fun(At, Walk) -> body(Statements, At, Walk) end.

-spec clauses([tuple()]) -> [branch()].
clauses(Clauses) ->
    [fun(At, Walk) -> body(Body, At, guards(Guards, At, zrule_patterns:match(Patterns, At, Walk))) end
     || {clause, _, Patterns, Guards, Body} <- Clauses].

-spec choice([tuple()], #walk{}) -> map().
choice(Clauses, #walk{bound = Bound}) -> zrule_graph:flags([{fails, not zrule_literals:is_exhaustive(Clauses, Bound)}]).

%% Unlike those of a branch, the variables of an attempt are unsafe in the handlers, so its scope leaks before them.
-spec with_handlers(branch(), [tuple()], #at{}, #walk{}) -> #walk{}.
with_handlers(Attempt, Handlers, At, Walk) ->
    Leaking = fun(Inside, Before) -> zrule_graph:leak([Inside#at.scope], Attempt(Inside, Before)) end,
    branches([Leaking | clauses(Handlers)], At, Walk).

-spec maybe_block([tuple()]) -> branch().
maybe_block(Statements) -> fun(At, Walk) -> maybe_statements(Statements, At#at.scope, At, Walk) end.

%% What follows a `?=` runs only if it matches.
-spec maybe_statements([tuple()], Block :: id(), #at{}, #walk{}) -> #walk{}.
maybe_statements(Statements, Block, At, #walk{form = Form} = Walk) ->
    case lists:splitwith(fun(Statement) -> element(1, Statement) =/= maybe_match end, Statements) of
        {_, []} -> body(Statements, At, Walk);
        {Plain, [{maybe_match, _, Pattern, Value} = Match | Rest]} ->
            {Id, Reserved} = zrule_graph:reserve(body(Plain, At, Walk)),
            Inside = zrule_graph:inside(Id, At),
            Matched = zrule_patterns:match([Pattern], Inside, each([Value], Inside, Reserved)),
            Span = zrule_spans:span(Match, Form),
            {Id, Added} = zrule_graph:add(Id, #{kind => jump, anchor => Block}, Span, At, Matched),
            branches([fun(After, Before) -> maybe_statements(Rest, Block, After, Before) end || Rest =/= []], At, Added)
    end.

-spec fun_clauses([tuple()], #at{}, #walk{}) -> #walk{}.
fun_clauses(Clauses, At, Walk) ->
    lists:foldl(fun(Clause, Before) -> fun_clause(Clause, At#at{routine = none}, Before) end, Walk, Clauses).

-spec fun_clause(tuple(), #at{}, #walk{}) -> #walk{}.
fun_clause({clause, _, Patterns, Guards, Body}, At, Walk) ->
    {Inside, Opened} = open(At, Walk),
    Code = fun(Before) ->
        body(Body, Inside, guards(Guards, Inside, zrule_patterns:shadow(Patterns, Inside, Before)))
    end,
    zrule_variables:local(Code, Opened).

%% Each clause repeats the name, which the parser notes as the clause's own token.
-spec named_fun([tuple()], #at{}, #walk{}) -> #walk{}.
named_fun(Clauses, At, #walk{form = Form} = Walk) ->
    {Inside, Opened} = open(At, Walk),
    Names = [(zrule_spans:token(zrule_spans:index(Clause), Form))#token.scanned || Clause <- Clauses],
    Variables = [setelement(2, Name, element(2, Clause)) || {Name, Clause} <- lists:zip(Names, Clauses)],
    fun_clauses(Clauses, Inside, zrule_patterns:shadow(Variables, Inside, Opened)).

-spec qualifiers([tuple()], Template :: tuple(), #at{}, #walk{}) -> #walk{}.
qualifiers([], Template, At, Walk) -> each([Template], At, Walk);
qualifiers([{Kind, _, Pattern, Source} | Rest], Template, At, Walk) when Kind =:= generate; Kind =:= b_generate ->
    {Inside, Opened} = open(At, each([Source], At, Walk)),
    qualifiers(Rest, Template, Inside, zrule_patterns:shadow([Pattern], Inside, Opened));
qualifiers([Filter | Rest], Template, At, #walk{defined = Defined, imported = Imported} = Walk) ->
    IsOverridden = fun(Function) -> is_map_key(Function, Defined) orelse is_map_key(Function, Imported) end,
    IsGuard = fun(Test) -> erl_lint:is_guard_test(Test, Walk#walk.records, IsOverridden) end,
    {Inside, Opened} = open(At, each([Filter], zrule_rigid:in_filter(Filter, IsGuard, At), Walk)),
    qualifiers(Rest, Template, Inside, Opened).
