%% Two versions of a program as one graph of dependences, with the points at which they differ.
-module(zrule_impact).
-export([compare/3]).

-include("zrule_flow.hrl").

-import(zrule_version, [bare/1]).

-type side() :: {Units :: [file:filename()], Includes :: [file:filename()]}.
-type program() :: #{module() => zrule_version:version()}.
-type status() :: same | changed | added | removed.
-type compared() ::
    #{function := mfa(), status := status(), definition := zrule_version:definition(), links := [link()]}.

%% Tests usually stand under `-ifdef(TEST)`.
-spec compare(side(), side(), [{atom(), term()}]) -> map().
compare(OldSide, NewSide, Macros) ->
    try
        Testing = lists:ukeysort(1, Macros ++ [{'TEST', true}]),
        Old = program(OldSide, Testing),
        New = program(NewSide, Testing),
        Untested = differing(program(with_conditions(OldSide), Macros), program(with_conditions(NewSide), Macros)),
        Both = lists:usort(maps:keys(Old) ++ maps:keys(New)),
        InEither = fun(Module) -> maps:merge(functions(Module, Old), functions(Module, New)) end,
        Loaded = maps:from_list([{Module, InEither(Module)} || Module <- Both]),
        Compared = lists:append([module(Module, Old, New, Loaded) || Module <- Both]),
        Hidden = Untested -- differing(Old, New),
        Functions = [with_hidden_change(Function, Hidden) || Function <- Compared],
        Links = lists:append([Own || #{links := Own} <- Functions]),
        zrule_impact_reply:reply(Functions, Links ++ unseen_calls(Links, Old, New), changed_exports(Old, New))
    catch
        throw:{problems, Problems} -> #{problems => Problems}
    end.

-spec program(side(), [{atom(), term()}]) -> program().
program({Units, Includes}, Macros) ->
    Add = fun(Unit, Program) ->
        Headers = filename:join([filename:dirname(Unit), "..", "include"]),
        case zrule_version:read(Unit, [Headers | Includes], Macros) of
            {ok, #{module := Module}} when is_map_key(Module, Program) ->
                Problem = zrule_problems:at(error, 0, 1, zrule_problems:text("a second module `~tw`", [Module])),
                throw({problems, [Problem#{file := unicode:characters_to_binary(Unit)}]});
            {ok, #{module := Module} = Version} -> Program#{Module => Version};
            {error, Problems} -> throw({problems, Problems})
        end
    end,
    lists:foldl(Add, #{}, Units).

-spec with_conditions(side()) -> side().
with_conditions({Units, Includes}) ->
    HasOne = fun(Unit) ->
        {ok, Text} = file:read_file(Unit),
        binary:match(Text, [<<"-else">>, <<"-ifndef">>, <<"-elif">>, <<"-if(">>]) =/= nomatch
    end,
    {lists:filter(HasOne, Units), Includes}.

-spec functions(module(), program()) -> #{{atom(), arity()} => zrule_version:definition()}.
functions(Module, Program) -> maps:get(functions, maps:get(Module, Program, #{}), #{}).

-spec loading(module(), program()) -> [term()].
loading(Module, Program) -> maps:get(loading, maps:get(Module, Program, #{}), []).

-spec differing(program(), program()) -> [mfa()].
differing(Old, New) ->
    [
        {Module, Name, Arity}
     || Module <- maps:keys(New),
        {{Name, Arity}, #{clauses := Clauses}} <- maps:to_list(functions(Module, New)),
        #{clauses := Earlier} <- [maps:get({Name, Arity}, functions(Module, Old), none)],
        bare(Earlier) =/= bare(Clauses)
    ].

%% A change that shows only without TEST.
-spec with_hidden_change(compared(), [mfa()]) -> compared().
with_hidden_change(#{function := Function, definition := #{anno := Anno}, links := Links} = Compared, Hidden) ->
    case lists:member(Function, Hidden) of
        true -> Compared#{status := changed, links := whole_change(Function, Anno) ++ Links};
        false -> Compared
    end.

-spec whole_change(mfa(), erl_anno:anno()) -> [link()].
whole_change(Function, Anno) ->
    Change = {changed, Function, Anno, 0},
    [{Change, data, {result, Function}}, {Change, control, {course, Function}}].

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
        with_hidden_change(Compared, [Function || LoadsOtherwise, Status =:= same])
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
