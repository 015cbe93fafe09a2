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

-spec type(zrule_types:type(), integer()) -> tree().
type(_, 0) -> {beyond, <<>>, []};
type(Type, _) when Type =:= any; Type =:= atom -> {Type, <<>>, []};
type({literal, Atom}, _) when is_atom(Atom) -> {literal, atom_to_binary(Atom), []};
type(char, Depth) -> type({integer, 0, 16#10FFFF}, Depth);
type({integer, Low, High}, _) ->
    {integer, <<>>, [{Side, integer_to_binary(Bound), []} || {Side, Bound} <- [{low, Low}, {high, High}], Bound =/= none]};
type({Kind, Types}, Depth) when Kind =:= tuple; Kind =:= union -> {Kind, <<>>, [type(Type, Depth - 1) || Type <- Types]};
type({Kind, _, _, _} = Type, Depth) when Kind =:= named; Kind =:= record -> type(zrule_types:unfolded(Type), Depth - 1);
type(_, _) -> {beyond, <<>>, []}.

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
                    {guard, <<>>, [{tests, <<>>, trees(Tests, Home)} || Tests <- Guard]}, form({block, At, Body}, Home)]};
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
              bc => "a binary", float => "a float", call => "a computed call", 'fun' => "a fun", named_fun => "a fun"},
    Kind = element(1, Other),
    {beyond, list_to_binary(maps:get(Kind, Words, [$`, atom_to_binary(Kind), $`])), []}.

%% An argument that the prover has found. Two floats, or two lists, differ if their numbers do.
-spec expression(list()) -> tuple().
expression([<<"tuple">>, _, Parts]) -> {tuple, erl_anno:new(0), [expression(Part) || Part <- Parts]};
expression([<<"atom">>, Name, _]) -> erl_parse:abstract(binary_to_atom(Name));
expression([<<"integer">>, Digits, _]) -> erl_parse:abstract(binary_to_integer(Digits));
expression([<<"float">>, Digits, _]) -> erl_parse:abstract(binary_to_integer(Digits) rem (1 bsl 52) + 0.5);
expression([<<"list">>, Digits, _]) -> erl_parse:abstract([binary_to_integer(Digits)], [{encoding, none}]).
