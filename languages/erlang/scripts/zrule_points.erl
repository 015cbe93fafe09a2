%% Adds points and dependences to the walk over a function.
-module(zrule_points).
-export([new/3, depend/4, derived/4, tested/2, drive/2]).

-include("zrule_flow.hrl").

-spec new(changed | call | 'receive' | inner, erl_anno:anno(), #flow{}) -> {point(), #flow{}}.
new(Role, Anno, #flow{function = Function, serial = Serial} = Flow) ->
    {{Role, Function, Anno, Serial}, Flow#flow{serial = Serial + 1}}.

-spec depend(sources(), dependence(), point(), #flow{}) -> #flow{}.
depend(Sources, Dependence, Point, #flow{links = Links} = Flow) ->
    Flow#flow{links = [{Source, Dependence, Point} || Source <- lists:usort(Sources)] ++ Links}.

%% A value that is worked out from others. It needs no point if nothing can change them.
-spec derived(sources(), dependence(), erl_anno:anno(), #flow{}) -> {sources(), #flow{}}.
derived([], _, _, Flow) -> {[], Flow};
derived(Sources, Dependence, Anno, Flow) ->
    {Point, Later} = new(inner, Anno, Flow),
    {[Point], depend(Sources, Dependence, Point, Later)}.

%% What runs next, or whether an exception is raised, hangs on these.
-spec tested(sources(), #flow{}) -> #flow{}.
tested(Sources, #flow{course = Course} = Flow) -> depend(Sources, control, Course, Flow).

%% The point changes whenever the function runs otherwise, even if only because its caller does.
-spec drive(point(), #flow{}) -> #flow{}.
drive(Point, #flow{function = Function} = Flow) -> depend([{drives, Function}], control, Point, Flow).
