%% What is known of a phrase without running it.
-module(zrule_literals).
-export([is_literal/2, is_constant/1, reads/2, list_items/1, may_fail/1, is_exhaustive/2]).

-include("zrule.hrl").

%% Whether it is a constant that means the same wherever it stands.
-spec is_literal(tuple(), #form{}) -> boolean().
is_literal(Phrase, Form) -> is_constant(Phrase) andalso reads(zrule_spans:span(Phrase, Form), Form) =:= nothing.

-spec is_constant(tuple()) -> boolean().
is_constant({Kind, _, _}) when Kind =:= atom; Kind =:= integer; Kind =:= float; Kind =:= char; Kind =:= string -> true;
is_constant({nil, _}) -> true;
is_constant({op, _, '-', {Kind, _, _}}) -> Kind =:= integer orelse Kind =:= float;
is_constant({tuple, _, Items}) -> lists:all(fun is_constant/1, Items);
is_constant({cons, _, Head, Tail}) -> is_constant(Head) andalso is_constant(Tail);
is_constant({map, _, Fields}) ->
    lists:all(fun({Kind, _, Key, Value}) ->
                  Kind =:= map_field_assoc andalso is_constant(Key) andalso is_constant(Value)
              end,
              Fields);
is_constant({bin, _, Segments}) ->
    lists:all(fun({_, _, Value, Size, Type}) ->
                  lists:member(element(1, Value), [integer, char, string]) andalso {Size, Type} =:= {default, default}
              end, Segments);
is_constant(_) -> false.

%% What the macros among these tokens depend on.
-spec reads(span(), #form{}) -> nothing | module | function.
reads({First, Last}, Form) ->
    Read = [(zrule_spans:token(Index, Form))#token.reads || Index <- lists:seq(First, Last)],
    hd([Sort || Sort <- [function, module], lists:member(Sort, Read)] ++ [nothing]).

%% The items of a list as it is written, and its tail.
-spec list_items(tuple()) -> {[tuple()], tuple()}.
list_items({cons, _, Head, Tail}) ->
    {Items, End} = list_items(Tail),
    {[Head | Items], End};
list_items(End) -> {[], End}.

%% Whether an operator may raise an exception, given that its operands do not.
-spec may_fail(tuple()) -> boolean().
may_fail({op, _, Operator, Left, _}) when Operator =:= 'andalso'; Operator =:= 'orelse' -> not is_truth(Left);
may_fail({op, _, 'not', Operand}) -> not is_truth(Operand);
may_fail(Operation) -> not is_truth(Operation) andalso number(Operation) =:= unknown.

-spec is_truth(tuple()) -> boolean().
is_truth({atom, _, Atom}) -> is_boolean(Atom);
is_truth({op, _, 'not', _}) -> true;
is_truth({op, _, Operator, Left, Right}) ->
    IsLogical = lists:member(Operator, ['and', 'or', 'xor', 'andalso', 'orelse']),
    erl_internal:comp_op(Operator, 2) orelse (IsLogical andalso is_truth(Left) andalso is_truth(Right));
is_truth(_) -> false.

-spec number(tuple()) -> number() | unknown.
number({Kind, _, Value}) when Kind =:= integer; Kind =:= float; Kind =:= char -> Value;
number({op, _, Operator, Operand}) -> arithmetic(Operator, [number(Operand)]);
number({op, _, Operator, Left, Right}) -> arithmetic(Operator, [number(Left), number(Right)]);
number(_) -> unknown.

%% A long shift could fill the memory.
-spec arithmetic(atom(), [number() | unknown]) -> number() | unknown.
arithmetic(Shift, [_, Bits]) when (Shift =:= 'bsl' orelse Shift =:= 'bsr'), abs(Bits) > 4096 -> unknown;
arithmetic(Operator, Operands) ->
    try
        true = erl_internal:arith_op(Operator, length(Operands)),
        apply(erlang, Operator, Operands)
    catch
        error:_ -> unknown
    end.

%% Whether one of the clauses is sure to be chosen, given the variables that are bound before them.
-spec is_exhaustive([tuple()], #{atom() => binding()}) -> boolean().
is_exhaustive(Clauses, Bound) ->
    IsSure = fun({clause, _, Patterns, Guards, _}) -> is_true(Guards) andalso accept_all(Patterns, Bound) end,
    lists:any(IsSure, Clauses).

-spec is_true([[tuple()]]) -> boolean().
is_true([]) -> true;
is_true([[{atom, _, true}]]) -> true;
is_true(_) -> false.

-spec accept_all([tuple()], #{atom() => term()}) -> boolean().
accept_all([], _) -> true;
accept_all([{var, _, '_'} | Rest], Bound) -> accept_all(Rest, Bound);
accept_all([{var, _, Name} | Rest], Bound) ->
    not is_map_key(Name, Bound) andalso accept_all(Rest, Bound#{Name => true});
accept_all(_, _) -> false.
