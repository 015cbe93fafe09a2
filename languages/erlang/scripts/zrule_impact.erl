%% Two versions of a program as one graph of dependences, with the points at which they differ.
-module(zrule_impact).
-export([compare/3]).

-include("zrule_flow.hrl").

-import(zrule_trees, [bare/1]).

-type side() :: {Units :: [file:filename()], Includes :: [file:filename()]}.
-type program() :: #{module() => zrule_version:version()}.
-type status() :: same | changed | added | removed.
-type compared() ::
    #{function := mfa(), status := status(), definition := zrule_version:definition(), links := [link()]}.

%% Tests usually stand under `-ifdef(TEST)`, and the code that is shipped may differ from what they see. So the graph
%% has the dependences of both readings.
-spec compare(side(), side(), [{atom(), term()}]) -> map().
compare({_, OldIncludes} = OldSide, {_, NewIncludes} = NewSide, Macros) ->
    try
        Testing = lists:ukeysort(1, Macros ++ [{'TEST', true}]),
        Old = program(OldSide, Testing),
        New = program(NewSide, Testing),
        OldShipped = shipped(Old, OldIncludes, Macros),
        NewShipped = shipped(New, NewIncludes, Macros),
        Readings = lists:uniq([{Old, New}, {OldShipped, NewShipped}]),
        Compared = lists:append([modules(Before, After) || {Before, After} <- Readings]),
        ByName = maps:groups_from_list(fun(#{function := Function}) -> Function end, Compared),
        Functions = [merged(Alike) || {_, Alike} <- lists:sort(maps:to_list(ByName))],
        Links = lists:append([Own || #{links := Own} <- Functions]),
        Unseen = lists:append([unseen_calls(Links, Before, After) || {Before, After} <- Readings]),
        Exports = lists:append([changed_exports(Before, After) || {Before, After} <- Readings]),
        zrule_impact_reply:reply(Functions, Links ++ Unseen, lists:usort(Exports))
    catch
        throw:{problems, Problems} -> #{problems => Problems}
    end.

-spec read(file:filename(), [file:filename()], [{atom(), term()}]) -> {ok, zrule_version:version()} | {error, [map()]}.
read(Unit, Includes, Macros) ->
    zrule_version:read(Unit, [filename:join([filename:dirname(Unit), "..", "include"]) | Includes], Macros).

-spec program(side(), [{atom(), term()}]) -> program().
program({Units, Includes}, Macros) ->
    Add = fun(Unit, Program) ->
        case read(Unit, Includes, Macros) of
            {ok, #{module := Module}} when is_map_key(Module, Program) ->
                Problem = zrule_problems:at(error, 0, 1, zrule_problems:text("a second module `~tw`", [Module])),
                throw({problems, [Problem#{file := unicode:characters_to_binary(Unit)}]});
            {ok, #{module := Module} = Version} -> Program#{Module => Version};
            {error, Problems} -> throw({problems, Problems})
        end
    end,
    lists:foldl(Add, #{}, Units).

%% The program without TEST. A module that then does not compile is taken to be for tests, and stays as it is.
-spec shipped(program(), [file:filename()], [{atom(), term()}]) -> program().
shipped(Program, Includes, Macros) ->
    Reread = fun(_, #{files := [Unit | _] = Files} = Version) ->
        case lists:any(fun mentions_test/1, Files) andalso read(Unit, Includes, Macros) of
            {ok, Shipped} -> Shipped;
            _ -> Version
        end
    end,
    maps:map(Reread, Program).

-spec mentions_test(file:filename()) -> boolean().
mentions_test(File) ->
    {ok, Text} = file:read_file(File),
    binary:match(Text, <<"TEST">>) =/= nomatch.

-spec functions(module(), program()) -> #{{atom(), arity()} => zrule_version:definition()}.
functions(Module, Program) -> maps:get(functions, maps:get(Module, Program, #{}), #{}).

-spec loading(module(), program()) -> [term()].
loading(Module, Program) -> maps:get(loading, maps:get(Module, Program, #{}), []).

%% One function in the readings that have it.
-spec merged([compared(), ...]) -> compared().
merged([Only]) -> Only;
merged([#{status := Status, links := Links} = Tested, #{status := ShippedStatus, links := More} = Shipped]) ->
    Both = Tested#{links := Links ++ More},
    case {Status, ShippedStatus} of
        {Same, Same} -> Both;
        {same, changed} -> Shipped#{links := Links ++ More};
        {changed, same} -> Both;
        _ -> wholly_changed(Both)
    end.

-spec wholly_changed(compared()) -> compared().
wholly_changed(#{function := Function, definition := #{anno := Anno}, links := Links} = Compared) ->
    Compared#{status := changed, links := whole_change(Function, Anno) ++ Links}.

-spec whole_change(mfa(), erl_anno:anno()) -> [link()].
whole_change(Function, Anno) ->
    Change = {changed, Function, Anno, 0},
    [{Change, data, {result, Function}}, {Change, control, {course, Function}}].

-spec modules(program(), program()) -> [compared()].
modules(Old, New) ->
    Both = lists:usort(maps:keys(Old) ++ maps:keys(New)),
    Loaded = maps:from_list([{Module, maps:merge(functions(Module, Old), functions(Module, New))} || Module <- Both]),
    lists:append([module(Module, Old, New, Loaded) || Module <- Both]).

-spec module(module(), program(), program(), #{module() => map()}) -> [compared()].
module(Module, OldProgram, NewProgram, Loaded) ->
    Old = functions(Module, OldProgram),
    New = functions(Module, NewProgram),
    Helpers = {maps:without(maps:keys(New), Old), maps:without(maps:keys(Old), New)},
    LoadsOtherwise = loading(Module, OldProgram) =/= loading(Module, NewProgram),
    Compare = fun({{Name, Arity} = Key, Definition}) ->
        Function = {Module, Name, Arity},
        Walk = fun(Clauses) -> zrule_flow:function(Function, Clauses, Loaded) end,
        {Status, Links} = function(Function, maps:get(Key, Old, none), maps:get(Key, New, none), Helpers, Walk),
        Compared = #{function => Function, status => Status, definition => Definition, links => Links},
        if LoadsOtherwise, Status =:= same -> wholly_changed(Compared); true -> Compared end
    end,
    lists:map(Compare, lists:sort(maps:to_list(maps:get(Module, Loaded)))).

%% What the old version drove may no longer happen, so those dependences stay.
-spec function(mfa(), zrule_version:definition() | none, zrule_version:definition() | none, {map(), map()},
               fun(([tuple()]) -> [link()])) -> {status(), [link()]}.
function(_, none, #{clauses := New}, _, Walk) -> {added, Walk(New)};
function(_, #{clauses := Old}, none, _, Walk) -> {removed, driving(Walk(Old))};
function(Function, #{clauses := Old}, #{clauses := New}, Helpers, Walk) ->
    case bare(Old) =:= bare(New) orelse zrule_difference:marked(Old, New, Helpers) of
        true -> {same, Walk(New)};
        {ok, Marked} -> {changed, Walk(Marked) ++ driving(Walk(Old))};
        {whole, Anno} -> {changed, whole_change(Function, Anno) ++ Walk(New) ++ driving(Walk(Old))}
    end.

-spec driving([link()]) -> [link()].
driving(Links) -> [Link || {{Role, _}, _, _} = Link <- Links, Role =:= drives orelse Role =:= mailbox].

-spec exports(program()) -> [mfa()].
exports(Program) ->
    lists:usort([{Module, Name, Arity} || {Module, #{exported := All}} <- maps:to_list(Program), {Name, Arity} <- All]).

-spec changed_exports(program(), program()) -> [point()].
changed_exports(Old, New) ->
    [{export, Function} || Function <- (exports(Old) -- exports(New)) ++ (exports(New) -- exports(Old))].

%% A dynamic call may reach each export that fits it, and a library each export of a module whose name it is given.
-spec unseen_calls([link()], program(), program()) -> [link()].
unseen_calls(Links, Old, New) ->
    Exports = lists:umerge(exports(Old), exports(New)),
    Callbacks = [Module || {Module, #{is_callback_module := true}} <- maps:to_list(New)],
    Named = lists:usort(Callbacks ++ [Module || {{named, Module}, _, _} <- Links]),
    Dynamic = lists:usort([Target || {{dynamic, Target}, _, _} <- Links]
                          ++ [Target || {_, _, {dynamic_drives, Target}} <- Links]),
    Callers = [{Target, {dynamic_drives, Target}, {dynamic, Target}} || Target <- Dynamic]
        ++ [{{Module, '_', '_'}, shared, {named, Module}} || Module <- Named],
    Served = [{From, data, shared} || Module <- Callbacks, From <- [{mailbox, all}, {named, Module}]],
    Served ++ [
        Link
     || {Target, Driver, Caller} <- Callers,
        Function <- Exports,
        fits(Target, Function),
        Link <- [{Driver, control, {drives, Function}}
                 | [{{Role, Function}, data, Caller} || Role <- [export, result, course, sends]]]
    ].

-spec fits(target(), mfa()) -> boolean().
fits(Target, Function) ->
    lists:all(fun({Known, Actual}) -> Known =:= '_' orelse Known =:= Actual end,
              lists:zip(tuple_to_list(Target), tuple_to_list(Function))).
