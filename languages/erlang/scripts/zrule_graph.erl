%% Gathers the nodes and scopes of a unit. A node is a map with the fields of its JSON object: see unit_reply.cpp.
-module(zrule_graph).
-export([reserve/1, add/5, add/4, amend/3, amend_each/3, named/4, inside/2, open/3, leak/2]).
-export([take_step/1, new_routine/1, context/4, flags/1]).

-include("zrule.hrl").

%% A node's parts name it as their whole, and come before it in the order of steps.
-spec reserve(#walk{}) -> {id(), #walk{}}.
reserve(#walk{nodes = Nodes} = Walk) -> {map_size(Nodes), Walk#walk{nodes = Nodes#{map_size(Nodes) => #{}}}}.

-spec add(map(), span(), #at{}, #walk{}) -> {id(), #walk{}}.
add(Fields, Span, At, Walk) ->
    {Id, Reserved} = reserve(Walk),
    add(Id, Fields, Span, At, Reserved).

-spec add(id(), map(), span(), #at{}, #walk{}) -> {id(), #walk{}}.
add(Id, Fields, Span, #at{scope = Scope} = At, #walk{form = Form, step = Step} = Walk) ->
    Optional = [{whole, At#at.whole}, {routine, At#at.routine}, {restricted, At#at.is_restricted}
                | place(Span, At, Form)],
    Node = maps:merge(flags([{scope, Scope}, {step, Step} | Optional]), Fields),
    {Id, amend(Id, Node, Walk#walk{step = Step + 1})}.

%% An argument can trade places only in the text of its own call.
-spec place(span(), #at{}, #form{}) -> [{atom(), term()}].
place(Span, #at{slot = none}, Form) ->
    Range = zrule_spans:range(Span, Form),
    [{range, Range}, {fixed, Range =:= none}];
place(Span, #at{slot = {Slot, Name, Bracket}}, Form) ->
    Range = zrule_spans:range_beside(Span, Bracket, Form),
    #token{is_expanded = IsExpanded} = zrule_spans:token(Bracket, Form),
    IsShared = IsExpanded andalso not zrule_spans:is_one_passage(Name, Bracket, Form),
    [{slot, Slot}, {range, Range}, {fixed, Range =:= none orelse IsShared}].

-spec amend(id(), map(), #walk{}) -> #walk{}.
amend(Id, Fields, #walk{nodes = Nodes} = Walk) ->
    Walk#walk{nodes = Nodes#{Id := maps:merge(maps:get(Id, Nodes), Fields)}}.

-spec amend_each([id()], map(), #walk{}) -> #walk{}.
amend_each(Ids, Fields, Walk) -> lists:foldl(fun(Id, Before) -> amend(Id, Fields, Before) end, Walk, Ids).

%% Leaves out the fields that are false or absent.
-spec flags([{atom(), term()}]) -> map().
flags(Fields) -> maps:from_list([Field || {_, Value} = Field <- Fields, Value =/= false, Value =/= none]).

%% Gives a node the name that a token spells.
-spec named(id(), atom(), index(), #walk{}) -> #walk{}.
named(Id, Name, Index, #walk{form = Form, named = Named} = Walk) ->
    #token{spelt = Spelt, is_quoted = IsQuoted, is_in_body = IsInBody} = zrule_spans:token(Index, Form),
    Fields = flags([{name, atom_to_binary(Name)}, {name_range, Spelt}, {in_macro, IsInBody},
                    {fixed, IsQuoted orelse Spelt =:= none}]),
    amend(Id, Fields, Walk#walk{named = Named#{Index => true}}).

-spec inside(id() | none, #at{}) -> #at{}.
inside(Whole, At) -> At#at{whole = Whole, slot = none}.

-spec open(Opener :: id() | none, #at{}, #walk{}) -> {#at{}, #walk{}}.
open(Opener, #at{scope = Outer} = At, #walk{scopes = Scopes} = Walk) ->
    #{Outer := #{depth := Depth}} = Scopes,
    Scope = map_size(Scopes),
    Fields = flags([{depth, Depth + 1}, {outer, Outer}, {opener, Opener}]),
    {(inside(Opener, At))#at{scope = Scope}, Walk#walk{scopes = Scopes#{Scope => Fields}}}.

%% From now on, if not before, the variables of these scopes are bound or unsafe around them.
-spec leak([id()], #walk{}) -> #walk{}.
leak(Leaking, Walk) ->
    {Step, #walk{scopes = Scopes} = Stepped} = take_step(Walk),
    Mark = fun(Scope, Marked) -> Marked#{Scope := maps:merge(#{leaks => Step}, maps:get(Scope, Marked))} end,
    Stepped#walk{scopes = lists:foldl(Mark, Scopes, Leaking)}.

-spec take_step(#walk{}) -> {pos_integer(), #walk{}}.
take_step(#walk{step = Step} = Walk) -> {Step, Walk#walk{step = Step + 1}}.

-spec new_routine(#walk{}) -> {id(), #walk{}}.
new_routine(#walk{routines = Count} = Walk) -> {Count, Walk#walk{routines = Count + 1}}.

%% A node for a phrase whose meaning depends on the module or the function that it stands in.
-spec context(module | function | nothing, span(), #at{}, #walk{}) -> {id() | none, #walk{}}.
context(nothing, _, _, Walk) -> {none, Walk};
context(module, Span, At, Walk) -> add(#{kind => context, anchor => 0}, Span, At, Walk);
context(function, Span, At, Walk) -> add(#{kind => context, anchor => At#at.clause}, Span, At, Walk).
