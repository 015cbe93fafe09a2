%% The types of a function's parameters where it has no spec: from its patterns, its guards and what it does with them.
-module(zrule_guesses).
-export([signatures/1]).

-type type() :: zrule_types:type().
-type hints() :: [{atom(), type()}].

-define(INTEGER, {integer, none, none}).
-define(NUMBER, {union, [?INTEGER, ?INTEGER, ?INTEGER, float]}).

%% One for each clause of the old version's spec, or else of its code.
-spec signatures(mfa()) -> [[type()]].
signatures(Function) -> zrule_memo:once({?MODULE, Function}, fun() -> declared_or_guessed(Function) end).

-spec declared_or_guessed(mfa()) -> [[type()]].
declared_or_guessed({Module, _, Arity} = Function) ->
    case {zrule_types:signatures(Function), zrule_sides:definition(old, Function)} of
        {[], none} -> [];
        {[], Clauses} ->
            Rows = [row(Module, Clause) || Clause <- Clauses],
            %% A clause that takes anything still mostly gets what the others take.
            Columns = [[Type || Row <- Rows, Type <- [lists:nth(N, Row)], Type =/= any] || N <- lists:seq(1, Arity)],
            [lists:zipwith(fun(any, Others) -> {union, Others ++ [any]}; (Type, _) -> Type end, Row, Columns)
             || Row <- Rows];
        {Declared, _} -> Declared
    end.

-spec row(module(), tuple()) -> [type()].
row(Module, {clause, _, Patterns, Guard, Body}) ->
    Hints = fun(Code) -> [Hint || Part <- zrule_trees:parts(Code), Hint <- hints(Module, Part)] end,
    Guarded = Hints(Guard),
    Used = [Hint || {Name, _} = Hint <- Hints(Body), not lists:keymember(Name, 1, Guarded)],
    [pattern(Pattern, Guarded ++ Used, any) || Pattern <- Patterns].

-spec hints(module(), tuple()) -> hints().
hints(_, {op, _, Operator, Left, Right}) ->
    IsOrder = lists:member(Operator, ['<', '>', '=<', '>=']),
    HasNumber = element(1, Left) =:= integer orelse element(1, Right) =:= integer,
    case {erl_internal:arith_op(Operator, 2) orelse (IsOrder andalso HasNumber), Operator} of
        {true, _} -> about([Left, Right], ?NUMBER);
        {_, List} when List =:= '++'; List =:= '--' -> about([Left, Right], {list, any});
        {_, '!'} -> about([Left], pid);
        {_, Logic} when Logic =:= 'andalso'; Logic =:= 'orelse'; Logic =:= 'and'; Logic =:= 'or' ->
            about([Left, Right], {union, [{literal, false}, {literal, true}]});
        _ -> []
    end;
hints(_, {call, _, {var, _, Name}, Arguments}) -> [{Name, {'fun', length(Arguments), any}}];
hints(_, {call, _, {remote, _, {atom, _, erlang}, {atom, _, is_function}}, [Fun, {integer, _, Arity}]}) ->
    about([Fun], {'fun', Arity, any});
hints(_, {call, _, {remote, _, {atom, _, Home}, {atom, _, Name} = Callee}, Arguments}) ->
    Tests = #{is_integer => ?INTEGER, is_number => ?NUMBER, is_float => float, is_atom => atom, is_tuple => tuple,
              is_list => {list, any}, is_binary => {bits, 0, 8}, is_bitstring => {bits, 0, 1}, is_pid => pid,
              is_map => {map, [{optional, any, any}]}, is_boolean => {union, [{literal, false}, {literal, true}]},
              is_function => {'fun', 1, any}, is_reference => reference},
    case Tests of
        #{Name := Type} when Home =:= erlang -> about(Arguments, Type);
        _ -> hints(Home, {call, 0, Callee, Arguments})
    end;
hints(Module, {call, _, {atom, _, Name}, Arguments}) ->
    [{Variable, {parameter, {Module, Name, length(Arguments)}, N, any}}
     || {N, {var, _, Variable}} <- lists:enumerate(Arguments)];
hints(_, {'case', _, Subject, Clauses}) ->
    about([Subject], {union, [pattern(Pattern, [], any) || {clause, _, [Pattern], _, _} <- Clauses]});
hints(_, {match, _, Pattern, Subject}) -> about([Subject], pattern(Pattern, [], any));
hints(_, {generate, _, Pattern, List}) -> about([List], {list, pattern(Pattern, [], any)});
hints(_, {cons, _, _, Tail}) -> about([Tail], {list, any});
hints(_, _) -> [].

-spec about([tuple()], type()) -> hints().
about(Expressions, Type) -> [{Name, Type} || {var, _, Name} <- Expressions].

-spec pattern(tuple(), hints(), type()) -> type().
pattern({var, _, Name}, Hints, Default) ->
    WithDefault = fun({parameter, Function, N, _}) -> {parameter, Function, N, Default}; (Type) -> Type end,
    case lists:usort([WithDefault(Type) || {Hinted, Type} <- Hints, Hinted =:= Name]) of
        [] -> Default;
        Types ->
            case [Type || Type <- Types, not is_tuple(Type) orelse element(1, Type) =/= parameter] of
                [] -> {union, Types};
                Certain -> {union, Certain}
            end
    end;
pattern({match, _, {var, _, _}, Pattern}, Hints, Default) -> pattern(Pattern, Hints, Default);
pattern({match, _, Pattern, _}, Hints, Default) -> pattern(Pattern, Hints, Default);
pattern({tuple, _, Parts}, Hints, _) -> {tuple, [pattern(Part, Hints, any) || Part <- Parts]};
pattern({cons, _, Head, Tail}, Hints, _) ->
    Item = pattern(Head, Hints, any),
    {cons, Item, pattern(Tail, Hints, {list, {union, [Item, any]}})};
pattern({op, _, '++', {string, _, Prefix}, Rest}, Hints, _) ->
    lists:foldr(fun(Char, Tail) -> {cons, {literal, Char}, Tail} end, pattern(Rest, Hints, {list, char}), Prefix);
pattern({map, _, Fields}, Hints, _) ->
    {map, [{optional, any, any} | [{required, pattern(Key, [], any), pattern(Value, Hints, any)}
                                   || {_, _, Key, Value} <- Fields]]};
pattern({bin, _, Segments}, _, _) -> {segments, [segment(Segment) || Segment <- Segments]};
pattern(Literal, _, Default) ->
    try {literal, element(2, erl_eval:expr(Literal, []))} catch error:_ -> Default end.

-spec segment(tuple()) -> {type(), term(), term()}.
segment({bin_element, _, Value, Size, Specifiers}) ->
    Has = fun(Words) -> is_list(Specifiers) andalso Words -- Specifiers =/= Words end,
    case {Has([binary, bytes, bits, bitstring]), Has([utf8, utf16, utf32]), Size} of
        {true, _, {integer, _, Count}} -> {{bits, 8 * Count, 0}, Size, Specifiers};
        {true, _, _} -> {{bits, 0, 8}, default, [binary]};
        {_, true, _} -> {pattern(Value, [], char), Size, Specifiers};
        {_, _, {integer, _, _}} -> {pattern(Value, [], ?INTEGER), Size, Specifiers};
        _ -> {pattern(Value, [], ?INTEGER), default, default}
    end.
