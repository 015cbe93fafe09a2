%% Walks calls and the other expressions that name a function. Each function gives the fields of the node that is the
%% `whole` of `At`. What a call of a function in the sources does is left to the linker, which sees all modules.
-module(zrule_calls).
-export([call/4, reference/3]).

-include("zrule.hrl").

-import(zrule_expressions, [each/3]).
-import(zrule_graph, [flags/1]).

-spec call(Callee :: tuple(), [tuple()], #at{}, #walk{}) -> {map(), #walk{}}.
call(Callee, Arguments, At, #walk{form = Form} = Walk) ->
    Bracket = zrule_spans:arguments_bracket(Callee, Form),
    Arity = length(Arguments),
    case Callee of
        {atom, _, Name} ->
            {Qualifier, Home} = local_home(Name, Arity, Walk),
            direct({Home, Name, Arity}, Qualifier, Callee, {Bracket, Arguments}, At, Walk);
        {remote, _, {atom, _, Module}, {atom, _, Name} = Atom} ->
            direct({Module, Name, Arity}, qualifier(Module), Atom, {Bracket, Arguments}, At, Walk);
        {remote, _, Module, Function} -> dynamic(Module, Function, Arity, Arguments, At, Walk);
        {tuple, _, [{atom, _, Module}, {atom, _, _} = Atom]} ->
            {Fields, Walked} = static(qualifier(Module), Atom, {Bracket, Arguments}, At, Walk),
            {Fields#{fails => true}, Walked};
        %% A fun is made by an expression that is a node too, so calling one hides no name.
        _ -> {#{effect => true, fails => true}, each([Callee | Arguments], At, Walk)}
    end.

-spec reference(tuple(), #at{}, #walk{}) -> {map(), #walk{}}.
reference({'fun', _, {function, Name, Arity}} = Fun, At, Walk) ->
    {Qualifier, _} = local_home(Name, Arity, Walk),
    Atom = {atom, erl_anno:new(zrule_spans:index(Fun) + 1), Name},
    {Qualifier#{kind => reference, arity => Arity}, name(Atom, At, Walk)};
reference({'fun', _, {function, {atom, _, Module}, {atom, _, _} = Atom, {integer, _, Arity}}}, At, Walk) ->
    {(qualifier(Module))#{kind => reference, arity => Arity}, name(Atom, At, Walk)};
%% Only a variable or a literal may stand in `fun M:F/A`.
reference({'fun', _, {function, Module, Function, {integer, _, Arity}}}, At, Walk) ->
    dynamic(Module, Function, Arity, [], At#at{is_restricted = true}, Walk);
reference({'fun', _, {function, Module, Function, Arity}}, At, Walk) ->
    dynamic(Module, Function, none, [Arity], At#at{is_restricted = true}, Walk).

%% The qualifier that an unqualified name gets, and the module of its function.
-spec local_home(atom(), arity(), #walk{}) -> {map(), atom()}.
local_home(Name, Arity, #walk{module = Own, defined = Defined, imported = Imported}) ->
    case Imported of
        _ when is_map_key({Name, Arity}, Defined) -> {#{}, Own};
        #{{Name, Arity} := Module} -> {qualifier(Module), Module};
        #{} -> {#{}, erlang}
    end.

-spec qualifier(atom()) -> #{module := binary()}.
qualifier(Module) -> #{module => atom_to_binary(Module)}.

-type arguments() :: {Bracket :: index(), [tuple()]}.

-spec direct(mfa(), Qualifier :: map(), Atom :: tuple(), arguments(), #at{}, #walk{}) -> {map(), #walk{}}.
direct({Module, Name, Arity} = Function, Qualifier, Atom, {Bracket, Arguments}, At, #walk{form = Form} = Walk) ->
    case zrule_library:passes_on(Function) of
        none ->
            Inside = zrule_rigid:in_arguments(Function, Arguments, At),
            {Fields, Walked} = static(Qualifier, Atom, {Bracket, Arguments}, Inside, Walk),
            Index = zrule_spans:index(Atom),
            {_, Noted} = zrule_graph:context(zrule_library:reads(Function), {Index, Index}, At, Walked),
            {maps:merge(Fields, zrule_library:behaviour(Function)), Noted};
        Position when Module =:= erlang ->
            {Before, [Target, TargetName, Passed | After]} = lists:split(Position - 1, Arguments),
            {Fields, Walked} = passed_on(Target, TargetName, Passed, At, each(Before, At, Walk)),
            {maps:merge(Fields, flags([{effect, Name =/= apply}])), each(After, At, Walked)};
        Position ->
            %% This function may be in the sources too, so the one that it is given has a node of its own.
            {Before, [Target, TargetName, Passed | After]} = lists:split(Position - 1, Arguments),
            Slots = {zrule_spans:index(Atom), Bracket},
            {Id, Reserved} = zrule_graph:reserve(slots(Before ++ [Target, TargetName], 1, Slots, At, Walk)),
            Inside = zrule_graph:inside(Id, At),
            {Fields, Walked} = passed_on(walked(Target), walked(TargetName), Passed, Inside, Reserved),
            Span = zrule_spans:span(Passed, Form),
            {Id, Added} = zrule_graph:add(Id, Fields, Span, slot(Position + 2, Slots, At), Walked),
            Finished = slots(After, Position + 3, Slots, At, Added),
            {Qualifier#{kind => call, arity => Arity, effect => true}, name(Atom, At, Finished)}
    end.

-spec walked(tuple()) -> tuple() | walked.
walked({atom, _, _} = Atom) -> Atom;
walked(_) -> walked.

%% A function that is given as a module, a name, and a list of arguments or an arity.
-spec passed_on(tuple() | walked, tuple() | walked, tuple(), #at{}, #walk{}) -> {map(), #walk{}}.
passed_on(Target, Name, Passed, At, Walk) ->
    case {Target, Name, zrule_literals:list_items(Passed)} of
        {{atom, _, Module}, {atom, _, _}, {Items, {nil, _}}} ->
            static(qualifier(Module), Name, {zrule_spans:index(Passed), Items}, At, Walk);
        {{atom, _, Module}, {atom, _, _}, {Items, End}} when element(1, End) =:= string; element(1, End) =:= integer ->
            Fields = #{kind => reference, arity => arity(Items, End), effect => true, fails => true},
            {maps:merge(qualifier(Module), Fields), name(Name, At, each([Passed], At, Walk))};
        {_, _, {Items, End}} -> dynamic(Target, Name, arity(Items, End), [Passed], At, Walk)
    end.

-spec arity([tuple()], End :: tuple()) -> non_neg_integer() | none.
arity(Items, {nil, _}) -> length(Items);
arity(Items, {string, _, Characters}) -> length(Items) + length(Characters);
arity(_, {integer, _, Arity}) -> min(Arity, 256);
arity(_, _) -> none.

-spec static(Qualifier :: map(), Atom :: tuple(), arguments(), #at{}, #walk{}) -> {map(), #walk{}}.
static(Qualifier, Atom, {Bracket, Arguments}, At, Walk) ->
    Walked = slots(Arguments, 1, {zrule_spans:index(Atom), Bracket}, At, Walk),
    {Qualifier#{kind => call, arity => length(Arguments)}, name(Atom, At, Walked)}.

-spec dynamic(tuple() | walked, tuple() | walked, non_neg_integer() | none, [tuple()], #at{}, #walk{}) ->
    {map(), #walk{}}.
dynamic(Module, Function, Arity, Others, At, Walk) ->
    Computed = [Part || Part <- [Module, Function], Part =/= walked, element(1, Part) =/= atom],
    Walked = each(Computed ++ Others, At, Walk),
    Fields = flags([{kind, dynamic}, {arity, Arity}, {effect, true}, {fails, true}]
                   ++ [{module, atom_to_binary(Known)} || {atom, _, Known} <- [Module]]),
    case Function of
        {atom, _, _} -> {Fields, name(Function, At, Walked)};
        _ -> {Fields, Walked}
    end.

-spec slots([tuple()], First :: pos_integer(), {Name :: index(), Bracket :: index()}, #at{}, #walk{}) -> #walk{}.
slots([], _, _, _, Walk) -> Walk;
slots([Argument | Rest], Slot, Slots, At, Walk) ->
    slots(Rest, Slot + 1, Slots, At, each([Argument], slot(Slot, Slots, At), Walk)).

-spec slot(pos_integer(), {Name :: index(), Bracket :: index()}, #at{}) -> #at{}.
slot(Slot, {Name, Bracket}, At) -> At#at{slot = {Slot, Name, Bracket}}.

%% The name may be ?FUNCTION_NAME.
-spec name(tuple(), #at{}, #walk{}) -> #walk{}.
name({atom, _, Name} = Atom, At, #walk{form = Form} = Walk) ->
    Index = zrule_spans:index(Atom),
    {_, Noted} = zrule_graph:context(zrule_literals:reads({Index, Index}, Form), {Index, Index}, At, Walk),
    zrule_graph:named(At#at.whole, Name, Index, Noted).
