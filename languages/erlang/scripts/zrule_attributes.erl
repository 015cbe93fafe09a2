%% Walks the attributes that name functions or hold code.
-module(zrule_attributes).
-export([attribute/3]).

-include("zrule.hrl").

-spec attribute(atom(), term(), #walk{}) -> #walk{}.
attribute(export, Functions, Walk) -> listed(Functions, #{kind => listing}, Walk);
attribute(import, {Module, Functions}, Walk) ->
    listed(Functions, #{kind => listing, import => true, module => atom_to_binary(Module)}, Walk);
attribute(on_load, Function, Walk) -> listed([Function], #{kind => reference}, Walk);
%% The library that replaces them knows them by name.
attribute(nifs, Functions, Walk) -> listed(functions_in(Functions), #{kind => listing, fixed => true}, Walk);
attribute(Name, Value, Walk) when Name =:= dialyzer; Name =:= deprecated ->
    listed(functions_in(Value), #{kind => listing}, Walk);
attribute(compile, Options, #walk{defined = Defined, imported = Imported} = Walk) ->
    Naming = [Value || {Option, Value} <- lists:flatten([Options]),
                       Option =:= inline orelse Option =:= nowarn_unused_function],
    %% Like an import, this takes a built-in function's name from it.
    Hidden = [Function || {no_auto_import, Value} <- lists:flatten([Options]), Function <- functions_in(Value),
                          not is_map_key(Function, Defined), not is_map_key(Function, Imported)],
    listed(Hidden, #{kind => listing, import => true}, listed(functions_in(Naming), #{kind => listing}, Walk));
attribute(spec, {{_, Name, Arity}, Clauses}, Walk) -> attribute(spec, {{Name, Arity}, Clauses}, Walk);
attribute(spec, {{Name, Arity}, Clauses}, Walk) ->
    Brackets = [zrule_spans:index(Clause) || Clause <- Clauses],
    lists:foldl(fun(Bracket, Before) -> signature(Name, Arity, hd(Brackets) - 1, Bracket, Before) end, Walk, Brackets);
attribute(record, {Name, Fields}, #walk{form = #form{tree = Tree}, records = Records} = Walk) ->
    Noted = Walk#walk{records = [Tree | Records]},
    lists:foldl(fun(Field, Before) -> record_field(Name, Field, Before) end, Noted, Fields);
attribute(_, _, Walk) -> Walk.

-spec functions_in(term()) -> [{atom(), integer()}].
functions_in({Name, Arity}) when is_atom(Name), is_integer(Arity) -> [{Name, Arity}];
functions_in({Name, Arity, _Description}) when is_atom(Name), is_integer(Arity) -> [{Name, Arity}];
functions_in({_Options, Functions}) -> functions_in(Functions);
functions_in([First | Rest]) -> functions_in(First) ++ functions_in(Rest);
functions_in(_) -> [].

%% The parser keeps no places here, so the entries are sought among the tokens, as `f/1` or `{f, 1`.
-spec listed([term()], map(), #walk{}) -> #walk{}.
listed(Functions, Fields, #walk{form = #form{tokens = Tokens}} = Walk) ->
    Entries = [{Index, Name, Arity}
               || Index <- lists:seq(1, tuple_size(Tokens) - 2),
                  #token{scanned = {atom, _, Name}} <- [element(Index, Tokens)],
                  #token{scanned = {integer, _, Arity}} <- [element(Index + 2, Tokens)],
                  lists:member({Name, Arity}, Functions)],
    Add = fun({Index, Name, Arity}, Before) ->
        {Id, Added} = zrule_graph:add(Fields#{arity => min(Arity, 256)}, {Index, Index + 2}, #at{}, Before),
        zrule_graph:named(Id, Name, Index, Added)
    end,
    Listed = lists:foldl(Add, Walk, Entries),
    case lists:usort(Functions) -- [{Name, Arity} || {_, Name, Arity} <- Entries] of
        [] -> Listed;
        [Lost | _] ->
            zrule_problems:add(warning, 2, zrule_problems:text("the entry `~0tp` is not understood", [Lost]), Listed)
    end.

%% Each alternative of a `-spec` is a heading, and they share one name.
-spec signature(atom(), arity(), NameIndex :: index(), Bracket :: index(), #walk{}) -> #walk{}.
signature(Name, Arity, NameIndex, Bracket, #walk{form = Form} = Walk) ->
    Span = {NameIndex, zrule_spans:partner(Bracket, Form)},
    {Id, Added} = zrule_graph:add((zrule_ties:anchor(Form))#{kind => heading, arity => Arity}, Span, #at{}, Walk),
    Add = fun({Slot, Type}, Before) ->
        At = #at{whole = Id, slot = {Slot, NameIndex, Bracket}},
        element(2, zrule_graph:add(#{kind => pattern}, Type, At, Before))
    end,
    lists:foldl(Add, zrule_graph:named(Id, Name, NameIndex, Added), lists:enumerate(zrule_spans:items(Bracket, Form))).

-spec record_field(atom(), tuple(), #walk{}) -> #walk{}.
record_field(Record, {typed_record_field, Field, _}, Walk) -> record_field(Record, Field, Walk);
record_field(_, {record_field, _, _}, Walk) -> Walk;
record_field(Record, {record_field, _, {atom, _, Field}, Default}, #walk{defaults = Defaults} = Walk) ->
    {Routine, Counted} = zrule_graph:new_routine(Walk),
    {At, Opened} = zrule_graph:open(none, #at{routine = Routine}, Counted),
    Walked = zrule_expressions:each([Default], At, Opened#walk{bound = #{}}),
    Walked#walk{defaults = Defaults#{Record => [{Field, Routine} | maps:get(Record, Defaults, [])]}}.
