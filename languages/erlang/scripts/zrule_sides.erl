%% Two versions of some modules, which are kept between requests; versions.cpp is the other end.
-module(zrule_sides).
-export([answer/3, unit/2, units/1, definition/2, is_exported/2, trusted/0, label/1]).
-export_type([age/0, unit/0]).

-import(zrule_lines, [characters/1]).

-type age() :: old | new.
%% `functions` has their clauses with records and imports expanded, and `forms` the module as it is written.
-type unit() :: #{forms := [tuple()], functions := #{{atom(), arity()} => [tuple()]}, exports := [{atom(), arity()}]}.

-spec answer(map(), [string()], [{atom(), term()}]) -> map().
answer(#{<<"step">> := <<"read">>, <<"old">> := Old, <<"new">> := New} = Request, Includes, Macros) ->
    #{<<"scratch">> := Scratch, <<"trusted">> := Trusted} = Request,
    Options = [{i, Folder} || Folder <- Includes] ++ [{d, Name, Value} || {Name, Value} <- Macros],
    persistent_term:put({?MODULE, trusted}, [binary_to_atom(Module) || Module <- Trusted]),
    Paths = fun(Texts) -> [characters(Text) || Text <- Texts] end,
    case zrule_readings:both(Paths(Old), Paths(New), Options, characters(Scratch)) of
        {ok, Before, After} ->
            ok = file:set_cwd(characters(Scratch)),
            #{old => keep(old, Before), new => keep(new, After)};
        {error, Problems} -> #{problems => Problems}
    end;
answer(#{<<"step">> := <<"define">>, <<"age">> := Age, <<"function">> := Function}, _, _) ->
    #{tree => zrule_subset:tree(binary_to_atom(Age), mfa(Function))};
answer(#{<<"step">> := Step, <<"old">> := Old, <<"new">> := New, <<"order">> := Order} = Request, _, _) ->
    Pair = #{old => mfa(Old), new => mfa(New), order => Order},
    case {Step, Request} of
        {<<"prepare">>, _} -> zrule_trials:prepare(Pair);
        {<<"test">>, #{<<"seed">> := Seed, <<"calls">> := Calls, <<"milliseconds">> := Limit}} ->
            zrule_trials:test(Pair, Seed, Calls, Limit);
        {<<"replay">>, #{<<"arguments">> := Arguments, <<"milliseconds">> := Limit}} ->
            zrule_trials:replay(Pair, [zrule_subset:expression(Argument) || Argument <- Arguments], Limit)
    end.

-spec mfa([binary() | arity()]) -> mfa().
mfa([Module, Name, Arity]) -> {binary_to_atom(Module), binary_to_atom(Name), Arity}.

-spec units(age()) -> #{module() => unit()}.
units(Age) -> persistent_term:get({?MODULE, Age}).

-spec unit(age(), term()) -> unit() | none.
unit(Age, Module) -> maps:get(Module, units(Age), none).

-spec definition(age(), mfa()) -> [tuple()] | none.
definition(Age, {Module, Name, Arity}) ->
    case unit(Age, Module) of
        #{functions := #{{Name, Arity} := Clauses}} -> Clauses;
        _ -> none
    end.

-spec is_exported(age(), mfa()) -> boolean().
is_exported(Age, {Module, Name, Arity}) ->
    case unit(Age, Module) of
        #{exports := Exports} -> lists:member({Name, Arity}, Exports);
        none -> false
    end.

%% The modules that the user allows to be called.
-spec trusted() -> [module()].
trusted() -> persistent_term:get({?MODULE, trusted}).

-spec label(mfa()) -> binary().
label({Module, Name, Arity}) -> zrule_problems:text("~tw:~tw/~b", [Module, Name, Arity]).

-spec keep(age(), [zrule_readings:reading()]) -> [map()].
keep(Age, Readings) ->
    Units = maps:from_list([{Module, expanded(Module, Forms)} || {Module, _, Forms} <- Readings]),
    persistent_term:put({?MODULE, Age}, Units),
    [Outline || {Module, _, Forms} <- Readings, Outline <- zrule_outline:functions(Age, Module, Forms)].

-spec expanded(module(), [tuple()]) -> unit().
expanded(Module, Forms) ->
    Defined = maps:from_keys([{Name, Arity} || {function, _, Name, Arity, _} <- Forms], true),
    Qualify = fun(Tree) -> qualified(Module, Defined, Tree) end,
    Functions = maps:from_list([{{Name, Arity}, body({Module, Name, Arity}, zrule_trees:map(Qualify, Clauses))}
                                || {function, _, Name, Arity, Clauses} <- erl_expand_records:module(Forms, [])]),
    Exports =
        case lists:member(export_all, lists:flatten([Options || {attribute, _, compile, Options} <- Forms])) of
            true -> maps:keys(Functions);
            false -> lists:append([Listed || {attribute, _, export, Listed} <- Forms])
        end,
    #{forms => Forms, functions => Functions, exports => Exports}.

%% After this, a call without a module is always of a function that the module defines.
-spec qualified(module(), #{{atom(), arity()} => true}, tuple()) -> tuple().
qualified(Module, Defined, {call, _, {atom, _, Name}, Arguments})
        when not is_map_key({Name, length(Arguments)}, Defined) ->
    zrule_trees:call(home(Module, Name), Name, Arguments);
qualified(Module, Defined, {'fun', At, {function, Name, Arity}}) when not is_map_key({Name, Arity}, Defined) ->
    {'fun', At, {function, {atom, At, home(Module, Name)}, {atom, At, Name}, {integer, At, Arity}}};
qualified(_, _, Other) -> Other.

-spec home(module(), atom()) -> module().
home(Module, module_info) -> Module;
home(_, _) -> erlang.

%% OTP's sources have placeholders for the functions that the emulator implements.
-spec body(mfa(), [tuple()]) -> [tuple()].
body({Module, Name, Arity}, Clauses) ->
    case erlang:is_builtin(Module, Name, Arity) of
        true ->
            Parameters = zrule_trees:variables(Arity),
            Call = zrule_trees:call(zrule_sandbox, builtin, [erl_parse:abstract(Module), erl_parse:abstract(Name),
                                                             zrule_trees:list(Parameters)]),
            [{clause, erl_anno:new(0), Parameters, [], [Call]}];
        false -> Clauses
    end.
