%% What is needed to tell whether a function has changed, and its size and shape.
-module(zrule_outline).
-export([functions/3, callees/2, reached/2, is_unchanged/1]).

-import(zrule_trees, [bare/1]).

-spec functions(zrule_sides:age(), module(), [tuple()]) -> [map()].
functions(Age, Module, Forms) ->
    Step = fun({attribute, _, file, {File, _}}, _) -> {[], File};
              ({function, _, _, _, _} = Function, File) -> {[outline(Age, Module, File, Function)], File};
              (_, File) -> {[], File}
           end,
    lists:append(element(1, lists:mapfoldl(Step, "", Forms))).

-spec outline(zrule_sides:age(), module(), string(), tuple()) -> map().
outline(Age, Module, File, {function, At, Name, Arity, Written}) ->
    Clauses = zrule_sides:definition(Age, {Module, Name, Arity}),
    Callees = callees(Module, Clauses),
    Parts = zrule_trees:parts(bare(Written)),
    #{
        label => zrule_sides:label({Module, Name, Arity}),
        module => atom_to_binary(Module), name => atom_to_binary(Name), arity => Arity,
        file => unicode:characters_to_binary(File), line => erl_anno:line(At),
        exported => zrule_sides:is_exported(Age, {Module, Name, Arity}),
        code => binary:encode_hex(erlang:md5(term_to_binary([nameless(Clause) || Clause <- bare(Clauses)]))),
        callees => [zrule_sides:label(Callee) || Callee <- Callees],
        dynamic => lists:any(fun zrule_safety:is_dynamic/1, Callees),
        size => length([Part || Part <- Parts, tuple_size(Part) > 1, element(2, Part) =:= erl_anno:new(0)]),
        branching => length(Written) + lists:sum([choices(Part) || Part <- Parts]),
        nesting => nesting(Written)
    }.

%% For a function that both versions define.
-spec is_unchanged(mfa()) -> boolean().
is_unchanged(Function) -> bare(zrule_sides:definition(old, Function)) =:= bare(zrule_sides:definition(new, Function)).

%% In the order of the text. A call whose target is computed counts as one of `apply/3`.
-spec callees(module(), [tuple()]) -> [mfa()].
callees(Module, Clauses) -> [Callee || Part <- zrule_trees:parts(Clauses), Callee <- callee(Module, Part)].

-spec callee(module(), tuple()) -> [mfa()].
callee(Module, {call, _, {atom, _, Name}, Arguments}) -> [{Module, Name, length(Arguments)}];
callee(_, {call, _, {remote, _, {atom, _, Home}, {atom, _, Name}}, Arguments}) -> [{Home, Name, length(Arguments)}];
callee(_, {call, _, {remote, _, _, _}, _}) -> [{erlang, apply, 3}];
callee(Module, {'fun', _, {function, Name, Arity}}) -> [{Module, Name, Arity}];
callee(_, {'fun', _, {function, {atom, _, Home}, {atom, _, Name}, {integer, _, Arity}}}) -> [{Home, Name, Arity}];
callee(_, {'fun', _, {function, _, _, {integer, _, _}}}) -> [{erlang, apply, 3}];
callee(_, {'fun', _, {function, _, _, _}}) -> [{erlang, make_fun, 3}];
callee(_, _) -> [].

%% The function, and all that it calls by name, directly or not.
-spec reached(zrule_sides:age(), mfa()) -> [mfa()].
reached(Age, Function) -> lists:sort(maps:keys(reach(Age, Function, #{}))).

-spec reach(zrule_sides:age(), mfa(), #{mfa() => true}) -> #{mfa() => true}.
reach(_, Function, Seen) when is_map_key(Function, Seen) -> Seen;
reach(Age, {Module, _, _} = Function, Seen) ->
    Callees =
        case zrule_sides:definition(Age, Function) of
            none -> [];
            Clauses -> callees(Module, Clauses)
        end,
    lists:foldl(fun(Callee, More) -> reach(Age, Callee, More) end, Seen#{Function => true}, Callees).

%% Variables are numbered, and the names of callees left out, since a mapping decides whether those agree.
-spec nameless(tuple()) -> term().
nameless(Clause) ->
    Number = fun({var, _, Name}, Known) when Name =/= '_' -> maps:merge(#{Name => map_size(Known)}, Known);
                (_, Known) -> Known
             end,
    Numbers = lists:foldl(Number, #{}, zrule_trees:parts(Clause)),
    Blank = fun({var, _, Name}) -> {var, maps:get(Name, Numbers, '_')};
               ({named_fun, _, Name, Clauses}) -> {named_fun, maps:get(Name, Numbers, '_'), Clauses};
               ({call, _, {atom, _, _}, Arguments}) -> {local_call, Arguments};
               ({call, _, {remote, _, {atom, _, _}, {atom, _, _}}, Arguments}) -> {remote_call, Arguments};
               ({'fun', _, {function, _, _}}) -> local_fun;
               ({'fun', _, {function, {atom, _, _}, {atom, _, _}, {integer, _, _}}}) -> remote_fun;
               (Other) -> Other
            end,
    zrule_trees:map(Blank, Clause).

%% The ways on that a construct adds.
-spec choices(tuple()) -> non_neg_integer().
choices({'case', _, _, Clauses}) -> length(Clauses) - 1;
choices({'if', _, Clauses}) -> length(Clauses) - 1;
choices({'receive', _, Clauses}) -> length(Clauses) - 1;
choices({'receive', _, Clauses, _, _}) -> length(Clauses);
choices({'try', _, _, Clauses, Handlers, _}) -> max(length(Clauses) - 1, 0) + length(Handlers);
choices({clauses, Clauses}) -> length(Clauses) - 1;
choices({named_fun, _, _, Clauses}) -> length(Clauses) - 1;
choices({op, _, Operator, _, _}) when Operator =:= 'andalso'; Operator =:= 'orelse' -> 1;
choices({Kind, _, _, _}) when Kind =:= generate; Kind =:= b_generate; Kind =:= maybe_match -> 1;
choices(_) -> 0.

-spec nesting(term()) -> non_neg_integer().
nesting([First | Rest]) -> max(nesting(First), nesting(Rest));
nesting(Tree) when is_tuple(Tree) ->
    Nests = lists:member(element(1, Tree), ['case', 'if', 'receive', 'try', 'maybe', clauses, named_fun, lc, bc]),
    nesting(tuple_to_list(Tree)) + if Nests -> 1; true -> 0 end;
nesting(_) -> 0.
