%% Reads one version of a module into a form in which equal code means the same: macros, records and imports are gone.
-module(zrule_version).
-export([read/3]).
-export_type([version/0, definition/0]).

-include("zrule.hrl").

-type definition() :: #{file := binary(), anno := erl_anno:anno(), clauses := [erl_parse:abstract_clause()]}.
-type version() :: #{
    module := module(),
    files := [file:filename()], % its own, and then its headers
    functions := #{{atom(), arity()} => definition()},
    exported := [{atom(), arity()}],
    is_callback_module := boolean(),
    loading := [term()] % what happens when it is compiled and loaded
}.

%% These add exports, generators or tables, and leave what the functions do.
-define(KNOWN_TRANSFORMS, [ms_transform, qlc, eunit_autoexport, eunit_striptests, proper_transformer,
                           proper_unused_imports_remover, eqc_warn]).

-spec read(file:filename(), [file:filename()], [{atom(), term()}]) -> {ok, version()} | {error, [map()]}.
read(Path, Includes, Macros) ->
    #{files := Files, forms := Forms, problems := Problems} = zrule_forms:read(Path, Includes, Macros),
    Named = fun(File) -> unicode:characters_to_binary(lists:nth(File + 1, Files)) end,
    Trees = [{Named(File), reparsed(Form)} || #form{file = File} = Form <- Forms],
    case [Problem#{file := Named(File)} || #{severity := error, file := File} = Problem <- Problems] of
        [] ->
            HasGenerators = [File || File <- Files, lists:member(filename:basename(File), ["proper.hrl", "eqc.hrl"])],
            case faults(Named(0), Trees, HasGenerators =/= []) of
                [] -> {ok, version(Files, Trees)};
                Faults -> {error, Faults}
            end;
        Errors -> {error, Errors}
    end.

%% ?LINE and ?FILE differ wherever code has only moved.
-spec reparsed(#form{}) -> erl_parse:abstract_form().
reparsed(#form{tokens = Tokens}) ->
    Neutral = fun
        (#token{reads = module, scanned = {integer, Anno, _}}) -> {integer, Anno, 1};
        (#token{reads = module, scanned = {string, Anno, _}}) -> {string, Anno, ""};
        (#token{scanned = Scanned}) -> Scanned
    end,
    {ok, Tree} = erl_parse:parse_form(lists:map(Neutral, tuple_to_list(Tokens))),
    Tree.

%% The compiler's errors. The generators of properties come with a parse transform, and so seem to be undefined.
-spec faults(binary(), [{binary(), erl_parse:abstract_form()}], boolean()) -> [map()].
faults(Path, Trees, HasGenerators) ->
    Forms = lists:append([[file_attribute(File), Tree] || {File, Tree} <- [{Path, {eof, 1}} | Trees]]),
    Features = [{features, erl_features:all()}, nowarn_keywords],
    IsOpaque = unknown_transforms(Forms) =/= [],
    [
        (zrule_problems:from_error_info(0, Info))#{file := unicode:characters_to_binary(File)}
     || {error, Errors, _} <- [erl_lint:module([Form || Form <- Forms, Form =/= {eof, 1}], "", Features)],
        {File, Infos} <- Errors,
        {_, _, Reason} = Info <- Infos,
        not (IsOpaque andalso Reason =/= undefined_module),
        not (HasGenerators andalso is_tuple(Reason) andalso element(1, Reason) =:= undefined_function)
    ].

-spec file_attribute(binary()) -> erl_parse:abstract_form().
file_attribute(File) -> {attribute, erl_anno:new(1), file, {zrule_lines:characters(File), 1}}.

-spec values(atom(), [term()]) -> [term()].
values(Attribute, Forms) -> lists:flatten([Value || {attribute, _, Name, Value} <- Forms, Name =:= Attribute]).

-spec unknown_transforms([term()]) -> [module()].
unknown_transforms(Forms) ->
    [Module || {parse_transform, Module} <- values(compile, Forms), not lists:member(Module, ?KNOWN_TRANSFORMS)].

-spec version([file:filename()], [{binary(), erl_parse:abstract_form()}]) -> version().
version(Sources, Trees) ->
    Forms = [Tree || {_, Tree} <- Trees],
    Files = maps:from_list([{{Name, Arity}, File} || {File, {function, _, Name, Arity, _}} <- Trees]),
    %% A parse transform may give any of the code any meaning.
    IsOpaque = unknown_transforms(Forms) =/= [],
    Expanded = case IsOpaque of true -> Forms; false -> erl_expand_records:module(Forms, []) end,
    Functions = maps:from_list([
        {{Name, Arity}, #{file => maps:get({Name, Arity}, Files), anno => Anno, clauses => renumbered(Clauses)}}
     || {function, Anno, Name, Arity, Clauses} <- Expanded
    ]),
    ExportsAll = IsOpaque orelse lists:member(export_all, values(compile, Forms)),
    #{
        module => hd(values(module, Forms)),
        files => Sources,
        functions => Functions,
        exported => case ExportsAll of true -> maps:keys(Functions); false -> values(export, Forms) end,
        is_callback_module => values(behaviour, Forms) ++ values(behavior, Forms) =/= [],
        loading => values(on_load, Forms) ++ [zrule_trees:bare(Form) || IsOpaque, Form <- Forms]
    }.

%% Expanding records numbers its variables throughout the module, so that one change would renumber all later functions.
-spec renumbered([erl_parse:abstract_clause()]) -> [erl_parse:abstract_clause()].
renumbered(Clauses) ->
    {Renumbered, _} = renumber(Clauses, #{}),
    Renumbered.

-spec renumber(term(), #{atom() => atom()}) -> {term(), #{atom() => atom()}}.
renumber({var, Anno, Name} = Variable, Names) when is_atom(Name) ->
    case atom_to_binary(Name) of
        <<"rec", _/binary>> ->
            New = maps:get(Name, Names, list_to_atom("rec" ++ integer_to_list(map_size(Names)))),
            {{var, Anno, New}, Names#{Name => New}};
        _ -> {Variable, Names}
    end;
renumber({string, _, _} = String, Names) -> {String, Names};
renumber(Tuple, Names) when is_tuple(Tuple) ->
    {Parts, Later} = renumber(tuple_to_list(Tuple), Names),
    {list_to_tuple(Parts), Later};
renumber(Parts, Names) when is_list(Parts) -> lists:mapfoldl(fun renumber/2, Names, Parts);
renumber(Leaf, Names) -> {Leaf, Names}.
