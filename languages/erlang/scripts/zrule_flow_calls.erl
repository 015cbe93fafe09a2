%% The dependences of calls, and of funs that name a function.
-module(zrule_flow_calls).
-export([call/4, reference/3]).

-include("zrule_flow.hrl").

-import(zrule_points, [new/3, depend/4, derived/4, tested/2, drive/2]).

-type walked() :: {sources(), #flow{}}.

-spec call(tuple(), [tuple()], erl_anno:anno(), #flow{}) -> walked().
call({remote, _, {atom, _, erlang}, {atom, _, element}}, [{integer, _, Index}, Tuple], Anno, Flow) when Index > 0 ->
    {[Value], Walked} = zrule_flow:expressions([Tuple], Flow),
    {Size, Measured} = derived(Value, {unpacks, 0}, Anno, Walked),
    derived(Value, {unpacks, Index}, Anno, tested(Size, Measured));
%% Each read of a field expands to this. If its quoting the value counted, no field would be apart from the others.
call({remote, _, {atom, _, erlang}, {atom, _, error}}, [{tuple, _, [{atom, _, badrecord}, {var, _, _}]}], _, Flow) ->
    {[], Flow};
call({remote, _, {atom, _, erlang}, {atom, _, send}}, [Receiver, Message], _, Flow) ->
    zrule_flow_messages:send(Receiver, Message, Flow);
call({remote, _, {atom, _, erlang}, {atom, _, send}}, [Receiver, Message, Options], Anno, Flow) ->
    {_, Sent} = zrule_flow_messages:send(Receiver, Message, Flow),
    given([Options], Anno, Sent);
call({atom, _, Name}, Arguments, Anno, #flow{function = {Module, _, _}} = Flow) ->
    {Given, Walked} = given(Arguments, Anno, Flow),
    joined(Given, local({Module, Name, length(Arguments)}, Anno, Walked));
call({remote, _, Module, Name}, Arguments, Anno, Flow) ->
    Target = {known(Module), known(Name), length(Arguments)},
    {Given, Walked} = given([Part || Part <- [Module, Name], known(Part) =:= '_'] ++ Arguments, Anno, Flow),
    {Direct, Called} = remote(Target, Anno, Walked),
    joined(Given ++ Direct, passed_on(Target, Arguments, Anno, Called));
call(Fun, Arguments, Anno, Flow) -> given([Fun | Arguments], Anno, Flow).

%% As for any fun, its value stands for all that it would do.
-spec reference(tuple(), erl_anno:anno(), #flow{}) -> walked().
reference(Named, Anno, #flow{course = Outer, function = {Home, _, _}} = Flow) ->
    {Course, Started} = new(inner, Anno, Flow),
    {Result, Later} =
        case Named of
            {function, Name, Arity} -> local({Home, Name, Arity}, Anno, Started#flow{course = Course});
            {function, Module, Name, Arity} ->
                {Given, Walked} = given([Part || Part <- [Module, Name, Arity], known(Part) =:= '_'], Anno, Started),
                joined(Given, remote({known(Module), known(Name), known(Arity)}, Anno, Walked#flow{course = Course}))
        end,
    {[Course], depend(Result, data, Course, Later#flow{course = Outer})}.

-spec known(tuple()) -> atom() | arity().
known({Kind, _, Value}) when Kind =:= atom; Kind =:= integer -> Value;
known(_) -> '_'.

-spec joined(sources(), walked()) -> walked().
joined(Earlier, {Sources, Flow}) -> {Earlier ++ Sources, Flow}.

%% With other arguments, any function may give or do anything else.
-spec given([tuple()], erl_anno:anno(), #flow{}) -> walked().
given(Arguments, Anno, Flow) ->
    {Values, Walked} = zrule_flow:expressions(Arguments, Flow),
    {Value, Later} = derived(lists:append(Values), data, Anno, Walked),
    {Value, tested(Value, Later)}.

-spec local(mfa(), erl_anno:anno(), #flow{}) -> walked().
local(Callee, Anno, #flow{function = Caller} = Flow) ->
    {Value, Started} = new(call, Anno, Flow),
    {Course, Begun} = new(call, Anno, Started),
    Links = [{{result, Callee}, call, Value}, {{course, Callee}, call, Course},
             {{sends, Callee}, call, {sends, Caller}}, {{drives, Caller}, call, {drives, Callee}}],
    {[Value], tested([Course], Begun#flow{links = Links ++ Begun#flow.links})}.

-spec remote(target(), erl_anno:anno(), #flow{}) -> walked().
remote({Module, Name, Arity} = Target, Anno, #flow{loaded = Loaded} = Flow)
        when Module =/= '_', Name =/= '_', Arity =/= '_' ->
    case is_map_key(Module, Loaded) of
        true -> local(Target, Anno, tested([{export, Target}], Flow));
        false -> outside(zrule_sharing:access(Target), Anno, Flow)
    end;
remote({Module, _, _} = Target, Anno, #flow{loaded = Loaded} = Flow) ->
    {Point, Started} = new(call, Anno, Flow),
    Linked = depend([{dynamic, Target}], data, Point, drive({dynamic_drives, Target}, Started)),
    Access = if is_map_key(Module, Loaded) -> nothing; true -> changes end,
    joined([Point], outside(Access, Anno, tested([Point], Linked))).

-spec outside(zrule_sharing:access(), erl_anno:anno(), #flow{}) -> walked().
outside(nothing, _, Flow) -> {[], Flow};
outside(reads, Anno, Flow) ->
    {Point, Started} = new(call, Anno, Flow),
    {[Point], tested([Point], depend([shared], data, Point, Started))};
outside(changes, Anno, Flow) -> outside(reads, Anno, drive(shared, Flow)).

%% apply/3, spawn/3 and their like.
-spec passed_on(target(), [tuple()], erl_anno:anno(), #flow{}) -> walked().
passed_on(Target, Arguments, Anno, Flow) ->
    case zrule_library:passes_on(Target) of
        none -> {[], Flow};
        Position ->
            [Module, Name | _] = lists:nthtail(Position - 1, Arguments),
            remote({known(Module), known(Name), '_'}, Anno, Flow)
    end.
