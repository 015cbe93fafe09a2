%% A function as a tree for symbolic execution: see languages/versions.hpp. What is not over integers, atoms and tuples
%% becomes a node `beyond`, which matters only if a path reaches it.
-module(zrule_subset).
-export([tree/2, expression/1]).

-type tree() :: {atom(), binary(), [tree()]}.
-type home() :: {zrule_sides:age(), module()}.

-define(TYPE_DEPTH, 6).

-spec tree(zrule_sides:age(), mfa()) -> tree().
tree(Age, {Module, _, _} = Function) ->
    Signatures = [{signature, <<>>, [type(Type, ?TYPE_DEPTH) || Type <- Types]}
                  || Age =:= old, Types <- zrule_types:signatures(Function)],
    Clauses = trees(zrule_sides:definition(Age, Function), {Age, Module}),
    {function, <<>>, [{spec, <<>>, Signatures}, {clauses, <<>>, Clauses}]}.

%% It may hold more terms than the type does, but never fewer.
-spec type(zrule_types:type(), integer()) -> tree().
type(_, 0) -> {any, <<>>, []};
type({literal, Atom}, _) when is_atom(Atom) -> {literal, atom_to_binary(Atom), []};
type(char, Depth) -> type({integer, 0, 16#10FFFF}, Depth);
type({integer, Low, High}, _) ->
    Bounds = [{Side, integer_to_binary(Bound), []} || {Side, Bound} <- [{low, Low}, {high, High}], Bound =/= none],
    {integers, <<>>, Bounds};
type({Kind, Types}, Depth) when Kind =:= tuple; Kind =:= union ->
    {Kind, <<>>, [type(Type, Depth - 1) || Type <- Types]};
type({Kind, _, _, _} = Type, Depth) when Kind =:= named; Kind =:= record -> type(zrule_types:unfolded(Type), Depth - 1);
type({literal, []}, _) -> {collections, <<>>, []};
type(Type, _) ->
    Kinds = #{atom => atoms, float => floats, tuple => tuples, pid => handles, reference => handles, 'fun' => handles,
              list => collections, cons => collections, map => collections, bits => collections},
    {maps:get(if is_tuple(Type) -> element(1, Type); true -> Type end, Kinds, any), <<>>, []}.

-spec trees([tuple()], home()) -> [tree()].
trees(Forms, Home) -> [form(Form, Home) || Form <- Forms].

-spec form(tuple(), home()) -> tree().
form({Kind, _, Value}, _) when Kind =:= integer; Kind =:= char -> {integer, integer_to_binary(Value), []};
form({Kind, _, Name}, _) when Kind =:= atom; Kind =:= var -> {Kind, atom_to_binary(Name), []};
form({Kind, _, Parts}, Home) when Kind =:= tuple; Kind =:= block; Kind =:= 'if' -> {Kind, <<>>, trees(Parts, Home)};
form({match, _, Pattern, Value}, Home) -> {match, <<>>, trees([Pattern, Value], Home)};
form({'case', _, Subject, Clauses}, Home) -> {'case', <<>>, trees([Subject | Clauses], Home)};
form({clause, At, Patterns, Guard, Body}, Home) ->
    {clause, <<>>, [{patterns, <<>>, trees(Patterns, Home)},
                    {guard, <<>>, [{tests, <<>>, trees(Tests, Home)} || Tests <- Guard]},
                    form({block, At, Body}, Home)]};
form({'try', At, Body, Clauses, Handlers, []}, Home) ->
    {'try', <<>>, [form({block, At, Body}, Home), {clauses, <<>>, trees(Clauses, Home)},
                   {clauses, <<>>, [handler(Handler, Home) || Handler <- Handlers]}]};
form({op, _, Operator, Left, Right}, Home) when Operator =:= 'andalso'; Operator =:= 'orelse' ->
    {Operator, <<>>, trees([Left, Right], Home)};
form({op, _, Operator, Operand}, Home) -> {builtin, atom_to_binary(Operator), trees([Operand], Home)};
form({op, _, Operator, Left, Right}, Home) -> {builtin, atom_to_binary(Operator), trees([Left, Right], Home)};
form({call, _, {atom, _, Name}, Arguments}, {_, Module} = Home) ->
    {call, zrule_sides:label({Module, Name, length(Arguments)}), trees(Arguments, Home)};
form({call, _, {remote, _, {atom, _, erlang}, {atom, _, Name}}, Arguments}, Home) ->
    {builtin, atom_to_binary(Name), trees(Arguments, Home)};
form({call, _, {remote, _, {atom, _, Module}, {atom, _, Name}}, Arguments}, {Age, _} = Home) ->
    Function = {Module, Name, length(Arguments)},
    case zrule_sides:is_exported(Age, Function) of
        true -> {call, zrule_sides:label(Function), trees(Arguments, Home)};
        false -> {beyond, <<"a call of ", (zrule_sides:label(Function))/binary>>, []}
    end;
form(Other, _) ->
    Words = #{nil => "a list", cons => "a list", string => "a list", lc => "a list", bin => "a binary", map => "a map",
              bc => "a binary", float => "a float", call => "a computed call", 'fun' => "a fun", named_fun => "a fun",
              'try' => "`after`"},
    Kind = element(1, Other),
    {beyond, list_to_binary(maps:get(Kind, Words, [$`, atom_to_binary(Kind), $`])), []}.

%% A clause with two patterns, for the class and the reason.
-spec handler(tuple(), home()) -> tree().
handler({clause, At, [{tuple, _, [Class, Reason, {var, _, '_'}]}], Guard, Body}, Home) ->
    form({clause, At, [Class, Reason], Guard, Body}, Home);
handler(_, _) -> {clause, <<>>, [{patterns, <<>>, []}, {guard, <<>>, []}, {beyond, <<"a stack trace">>, []}]}.

%% An argument that the prover has found. A float is given by the integer that it rounds down to.
-spec expression(list()) -> tuple().
expression([<<"tuple">>, _, Parts]) -> {tuple, erl_anno:new(0), [expression(Part) || Part <- Parts]};
expression([<<"list">>, _, [[_, <<"0">>, _]]]) -> {nil, erl_anno:new(0)};
expression([<<"list">>, _, [Item]]) -> {cons, erl_anno:new(0), expression(Item), {nil, erl_anno:new(0)}};
expression([<<"fun">>, _, [Result]]) ->
    {'fun', erl_anno:new(0), {clauses, [{clause, erl_anno:new(0), [], [], [expression(Result)]}]}};
expression([<<"atom">>, Name, _]) -> erl_parse:abstract(binary_to_atom(string:slice(Name, 0, 255)));
expression([<<"integer">>, Digits, _]) -> erl_parse:abstract(binary_to_integer(Digits));
expression([<<"whole">>, Digits, _]) -> erl_parse:abstract(float(binary_to_integer(Digits) rem (1 bsl 1000)));
expression([<<"fraction">>, Digits, _]) -> erl_parse:abstract(binary_to_integer(Digits) rem (1 bsl 52) + 0.5).
