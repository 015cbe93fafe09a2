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
    Read = fun(Paths) -> [preprocessed(characters(Path), Options) || Path <- Paths] end,
    {Before, After} = {Read(Old), Read(New)},
    case [Problem || {error, Problems} <- Before ++ After, Problem <- Problems] ++ twins(Before) ++ twins(After) of
        [] ->
            Reply = #{old => keep(old, Before), new => keep(new, under_old_name(Before, After, Scratch, Options))},
            ok = file:set_cwd(characters(Scratch)),
            Reply;
        Problems -> #{problems => Problems}
    end;
answer(#{<<"step">> := <<"define">>, <<"age">> := Age, <<"function">> := Function}, _, _) ->
    #{tree => zrule_subset:tree(binary_to_atom(Age), mfa(Function))};
answer(#{<<"step">> := Step, <<"old">> := Old, <<"new">> := New, <<"order">> := Order} = Request, _, _) ->
    Pair = #{old => mfa(Old), new => mfa(New), order => Order},
    case {Step, Request} of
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

-type reading() :: {module(), string(), [tuple()]} | {error, [map()]}.

-spec preprocessed(string(), [term()]) -> reading().
preprocessed(Path, Options) ->
    case compile:noenv_file(Path, [binary, to_pp, return_errors | Options]) of
        {ok, _, Forms} -> {hd([Module || {attribute, _, module, Module} <- Forms]), Path, Forms};
        {error, Errors, Warnings} ->
            Reports = if Errors =:= [] -> Warnings; true -> Errors end,
            {error, [in_file(File, zrule_problems:from_error_info(0, Info)) || {File, Infos} <- Reports, Info <- Infos]}
    end.

-spec in_file(string(), map()) -> map().
in_file(File, Problem) -> Problem#{file => unicode:characters_to_binary(File)}.

-spec twins([reading()]) -> [map()].
twins(Readings) ->
    [in_file(Second, zrule_problems:at(error, 0, 1, zrule_problems:text("~ts is module ~tw too", [First, Module])))
     || {Module, First, _} <- Readings, {Same, Second, _} <- Readings, Module =:= Same, First < Second].

%% Two single modules correspond whatever they are called. The new one is read again, so that `?MODULE` agrees.
-spec under_old_name([reading()], [reading()], binary(), [term()]) -> [reading()].
under_old_name([{Old, _, _}], [{New, Path, Forms}], Scratch, Options) when Old =/= New ->
    {ok, Text} = file:read_file(Path),
    Copy = filename:join(characters(Scratch), "renamed.erl"),
    Parts = re:split(Text, "^\\s*\\K-\\s*module\\s*\\([^)]*\\)", [multiline, {parts, 2}]),
    ok = file:write_file(Copy, lists:join(zrule_problems:text("-module(~tw)", [Old]), Parts)),
    Reread =
        case preprocessed(Copy, [{i, filename:dirname(Path)} | Options]) of
            {Old, _, Renamed} -> Renamed;
            _ -> Forms
        end,
    Move = fun({remote, At, {atom, _, Module}, Name}) when Module =:= New -> {remote, At, {atom, At, Old}, Name};
              ({function, {atom, At, Module}, Name, Arity}) when Module =:= New ->
                  {function, {atom, At, Old}, Name, Arity};
              ({attribute, At, file, {File, Line}}) when File =:= Copy -> {attribute, At, file, {Path, Line}};
              ({string, At, File}) when File =:= Copy -> {string, At, Path};
              (Other) -> Other
           end,
    [{Old, Path, zrule_trees:map(Move, Reread)}];
under_old_name(_, After, _, _) -> After.

-spec keep(age(), [reading()]) -> [map()].
keep(Age, Readings) ->
    Units = maps:from_list([{Module, expanded(Module, Path, Forms)} || {Module, Path, Forms} <- Readings]),
    persistent_term:put({?MODULE, Age}, Units),
    [Outline || {Module, _, Forms} <- Readings, Outline <- zrule_outline:functions(Age, Module, Forms)].

-spec expanded(module(), string(), [tuple()]) -> unit().
expanded(Module, Path, Forms) ->
    %% The two versions cannot be in one place, so `?FILE` is no difference between them.
    Unplace = fun({string, At, File}) when File =:= Path -> {string, At, atom_to_list(Module) ++ ".erl"};
                 (Other) -> Other
              end,
    Functions = maps:from_list([{{Name, Arity}, body({Module, Name, Arity}, zrule_trees:map(Unplace, Clauses))}
                                || {function, _, Name, Arity, Clauses} <- erl_expand_records:module(Forms, [])]),
    Exports =
        case lists:member(export_all, lists:flatten([Options || {attribute, _, compile, Options} <- Forms])) of
            true -> maps:keys(Functions);
            false -> lists:append([Listed || {attribute, _, export, Listed} <- Forms])
        end,
    #{forms => Forms, functions => Functions, exports => Exports}.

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
