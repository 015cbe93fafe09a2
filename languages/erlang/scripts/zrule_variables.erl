%% Which variable each occurrence is.
-module(zrule_variables).
-export([declare/4, use/3, branches/4, local/2, settle/2]).

-include("zrule.hrl").

-type branch() :: fun((#at{}, #walk{}) -> #walk{}).

-spec declare(tuple(), IsShadowing :: boolean(), #at{}, #walk{}) -> {id(), #walk{}}.
declare({var, _, Name} = Variable, IsShadowing, At, Walk) ->
    Fields = zrule_graph:flags([{kind, variable}, {shadowing, IsShadowing}]),
    {Id, Added} = occurrence(Fields, Variable, At#at{is_restricted = false}, Walk),
    {Id, Added#walk{bound = (Added#walk.bound)#{Name => {[Id], unleaked}}}}.

-spec use(tuple(), #at{}, #walk{}) -> {id(), #walk{}}.
use({var, _, Name} = Variable, At, #walk{bound = Bound} = Walk) ->
    case Bound of
        #{Name := {[First | _], _} = Binding} ->
            occurrence(#{kind => use, declaration => First}, Variable, At, unite(Binding, Walk));
        #{} ->
            Message = zrule_problems:text("the variable `~ts` is not bound here", [Name]),
            Warned = zrule_problems:add(warning, zrule_spans:index(Variable), Message, Walk),
            occurrence(#{kind => use, fixed => true}, Variable, At, Warned)
    end.

-spec occurrence(map(), tuple(), #at{}, #walk{}) -> {id(), #walk{}}.
occurrence(Fields, {var, _, Name} = Variable, At, Walk) ->
    Index = zrule_spans:index(Variable),
    {Id, Added} = zrule_graph:add(Fields, {Index, Index}, At, Walk),
    {Id, zrule_graph:named(Id, Name, Index, Added)}.

%% A mention after the branches makes their bindings one variable, of the scope around them. It counts as declared
%% before them, or else it would not meet a namesake that the first branch binds ahead of it. Each later site
%% is a use, whose anchor is the branch that it binds the variable for.
-spec unite(binding(), #walk{}) -> #walk{}.
unite({_, unleaked}, Walk) -> Walk;
unite({[First | Others], {Home, Step}}, Walk) ->
    Demote = fun(Site, #walk{nodes = Nodes, scopes = Scopes} = Before) ->
        #{Site := #{scope := Scope}} = Nodes,
        Fields = #{kind => use, declaration => First, restricted => true, anchor => branch_of(Home, Scope, Scopes)},
        without_value(Site, zrule_graph:amend(Site, Fields, Before))
    end,
    lists:foldl(Demote, without_value(First, zrule_graph:amend(First, #{scope => Home, step => Step}, Walk)), Others).

%% The scope directly within `Home` that holds the given one.
-spec branch_of(Home :: id(), id(), #{id() => map()}) -> id().
branch_of(Home, Scope, Scopes) ->
    case Scopes of
        #{Scope := #{outer := Outer}} when Outer =/= Home -> branch_of(Home, Outer, Scopes);
        #{} -> Scope
    end.

-spec without_value(id(), #walk{}) -> #walk{}.
without_value(Id, #walk{nodes = Nodes} = Walk) ->
    Walk#walk{nodes = Nodes#{Id := maps:remove(value, maps:get(Id, Nodes))}}.

%% Walks alternatives, each in a scope of its own. None sees the variables of another, and what follows sees them all.
-spec branches([branch()], Opener :: id(), #at{}, #walk{}) -> #walk{}.
branches(Branches, Opener, At, #walk{bound = Before} = Walk) ->
    WalkBranch = fun(Branch, {Scopes, Leaked, Earlier}) ->
        {Inside, Opened} = zrule_graph:open(Opener, At, Earlier#walk{bound = Before}),
        #walk{bound = After} = Walked = Branch(Inside, Opened),
        New = maps:filter(fun(Name, _) -> not is_map_key(Name, Before) end, After),
        Joined = maps:merge_with(fun(_, {Sites, _}, {More, Home}) -> {Sites ++ More, Home} end, Leaked, New),
        {[Inside#at.scope | Scopes], Joined, Walked}
    end,
    {Start, Started} = zrule_graph:take_step(Walk),
    {Scopes, Leaked, Walked} = lists:foldl(WalkBranch, {[], #{}, Started}, Branches),
    Bound = maps:merge(Before, maps:map(fun(_, {Sites, _}) -> {Sites, {At#at.scope, Start}} end, Leaked)),
    zrule_graph:leak(Scopes, Walked#walk{bound = Bound}).

%% Walks code whose variables are forgotten after it.
-spec local(fun((#walk{}) -> #walk{}), #walk{}) -> #walk{}.
local(Code, #walk{bound = Before} = Walk) -> (Code(Walk))#walk{bound = Before}.

%% A use may still point to a binding that was later united with an earlier one.
-spec settle(map(), #{id() => map()}) -> map().
settle(#{declaration := Site} = Node, Nodes) ->
    case Nodes of
        #{Site := #{declaration := Earlier}} -> settle(Node#{declaration := Earlier}, Nodes);
        #{} -> Node
    end;
settle(Node, _) -> Node.
