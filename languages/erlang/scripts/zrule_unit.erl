%% Reads one module into nodes and scopes. Its own scope is 0, and it names other modules without looking at them.
-module(zrule_unit).
-export([read/3]).

-include("zrule.hrl").

%% These leave the module's names and bindings as they are written.
-define(KNOWN_TRANSFORMS, [ms_transform, qlc, eunit_autoexport, eunit_striptests]).

-spec read(file:filename(), [file:filename()], [{atom(), term()}]) -> map().
read(Path, Includes, Macros) ->
    #{files := Files, forms := Forms, skipped := Skipped, problems := Problems} =
        zrule_forms:read(Path, Includes, Macros),
    Reply = #{files => [unicode:characters_to_binary(File) || File <- Files], problems => Problems},
    case {[Problem || #{severity := error} = Problem <- Problems], values(module, Forms)} of
        {[], [Module]} when is_atom(Module) ->
            #{problems := Later} = Graph = graph(Module, Forms),
            Unseen = zrule_unseen:functions(Module, Forms, Skipped),
            maps:merge(Reply, Graph#{problems := Problems ++ Later, unseen => Unseen});
        {[], _} ->
            Reply#{problems := [zrule_problems:at(error, 0, 1, <<"a module needs exactly one `-module(Name).`">>)]};
        _ -> Reply
    end.

-spec values(atom(), [#form{}]) -> [term()].
values(Attribute, Forms) -> [Value || #form{tree = {attribute, _, Name, Value}} <- Forms, Name =:= Attribute].

-spec graph(atom(), [#form{}]) -> map().
graph(Module, Forms) ->
    Start = #walk{
        module = Module,
        defined = maps:from_keys([{Name, Arity} || #form{tree = {function, _, Name, Arity, _}} <- Forms], true),
        imported = maps:from_list([{Function, Home} || {Home, Listed} <- values(import, Forms), Function <- Listed])
    },
    {PlainWords, #walk{nodes = Nodes} = Walk} = lists:mapfoldl(fun form/2, Start, Forms),
    Options = lists:flatten(values(compile, Forms)),
    Problems = lists:reverse(Walk#walk.problems) ++ repeated_functions(Forms) ++ unknown_transforms(Forms),
    Marks = zrule_graph:flags([{fixed, unknown_transforms(Forms) =/= []}]),
    Finish = fun(Node) ->
        maps:merge(with_exports(zrule_variables:settle(Node, Nodes), Module, Forms, Options), Marks)
    end,
    #{
        module => atom_to_binary(Module),
        nodes => [Finish(Node) || Node <- in_order(Nodes)],
        scopes => in_order(Walk#walk.scopes),
        routines => Walk#walk.routines,
        plain_words => lists:usort(lists:append(PlainWords)),
        behaviours => zrule_unseen:behaviours(Forms),
        callbacks => zrule_unseen:callbacks(Forms),
        problems => Problems
    }.

-spec in_order(#{id() => map()}) -> [map()].
in_order(Table) -> [maps:get(Id, Table) || Id <- lists:seq(0, map_size(Table) - 1)].

-spec form(#form{}, #walk{}) -> {[range()], #walk{}}.
form(#form{tree = Tree} = Form, #walk{nodes = Earlier, problems = Problems} = Walk) ->
    Started = Walk#walk{form = Form, named = #{}},
    #walk{nodes = Nodes} = Walked =
        case Tree of
            {function, _, Name, Arity, Clauses} -> function(Name, Arity, Clauses, Started);
            {attribute, _, Name, Value} -> zrule_attributes:attribute(Name, Value, Started)
        end,
    IsUnderstood = length(Walked#walk.problems) =:= length(Problems),
    Unseen = zrule_unseen:variables(Form),
    Fixed = [Id || Id <- lists:seq(map_size(Earlier), map_size(Nodes) - 1),
                   not IsUnderstood orelse lists:member(maps:get(name, maps:get(Id, Nodes), none), Unseen)],
    {zrule_unseen:plain_words(Walked), zrule_graph:amend_each(Fixed, #{fixed => true}, Walked)}.

-spec function(atom(), arity(), [tuple(), ...], #walk{}) -> #walk{}.
function(Name, Arity, [First | Others] = Clauses, #walk{form = Form} = Walk) ->
    {Routine, Counted} = zrule_graph:new_routine(Walk),
    IsPartial = not zrule_literals:is_exhaustive(Clauses, #{}),
    Fields = zrule_graph:flags([{kind, function}, {step, 0}, {arity, Arity}, {defines, Routine}, {partial, IsPartial}]),
    Add = fun(Clause, Before) -> clause(Name, #{kind => heading, arity => Arity}, Clause, Routine, Before) end,
    lists:foldl(Add, clause(Name, maps:merge(Fields, zrule_ties:anchor(Form)), First, Routine, Counted), Others).

-spec clause(atom(), map(), tuple(), Routine :: id(), #walk{}) -> #walk{}.
clause(Name, Fields, {clause, _, Patterns, Guards, Body} = Clause, Routine, #walk{form = Form} = Walk) ->
    Index = zrule_spans:index(Clause),
    {Id, Added} = zrule_graph:add(Fields, {Index, zrule_spans:partner(Index + 1, Form)}, #at{}, Walk),
    {Opened, Named} = zrule_graph:open(Id, #at{}, zrule_graph:named(Id, Name, Index, Added)),
    Head = Opened#at{clause = Opened#at.scope},
    At = Head#at{whole = none, routine = Routine},
    Matched = zrule_patterns:parameters(Patterns, Index, Head, Named#walk{bound = #{}}),
    zrule_expressions:body(Body, At, zrule_control:guards(Guards, At, Matched)).

%% The run-time system knows its own functions by name, and EUnit its tests. Their code may not be what runs.
-spec with_exports(map(), atom(), [#form{}], [term()]) -> map().
with_exports(#{kind := function, name := Text, arity := Arity} = Node, Module, Forms, Options) ->
    Name = binary_to_atom(Text),
    IsListed = fun(Attribute) -> lists:member({Name, Arity}, lists:flatten(values(Attribute, Forms))) end,
    IsNative = IsListed(nifs) orelse (Arity =< 255 andalso erlang:is_builtin(Module, Name, Arity)),
    IsTest = Arity =:= 0 andalso lists:member({parse_transform, eunit_autoexport}, Options)
        andalso re:run(Text, "_test_?$") =/= nomatch,
    IsExported = IsTest orelse IsListed(export) orelse lists:member(export_all, Options),
    maps:merge(Node, zrule_graph:flags([{exported, IsExported}, {native, IsNative}, {fixed, IsNative orelse IsTest}]));
with_exports(Node, _, _, _) -> Node.

-spec repeated_functions([#form{}]) -> [zrule_problems:problem()].
repeated_functions(Forms) ->
    Definitions = [{{Name, Arity}, Form} || #form{tree = {function, _, Name, Arity, _}} = Form <- Forms],
    Groups = maps:groups_from_list(fun({Function, _}) -> Function end, Definitions),
    [problem(error, Form, zrule_problems:text("the function `~tw/~b` is already defined", [Name, Arity]))
     || [_, {{Name, Arity}, Form} | _] <- maps:values(Groups)].

-spec unknown_transforms([#form{}]) -> [zrule_problems:problem()].
unknown_transforms(Forms) ->
    [problem(warning, Form, zrule_problems:text("the parse transform `~0tp` may change anything here", [Transform]))
     || #form{tree = {attribute, _, compile, Options}} = Form <- Forms,
        {parse_transform, Transform} <- lists:flatten([Options]),
        not lists:member(Transform, ?KNOWN_TRANSFORMS)].

-spec problem(error | warning, #form{}, binary()) -> zrule_problems:problem().
problem(Severity, #form{file = File} = Form, Message) ->
    zrule_problems:at(Severity, File, erl_scan:location((zrule_spans:token(1, Form))#token.scanned), Message).
