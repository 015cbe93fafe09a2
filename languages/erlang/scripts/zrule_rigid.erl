%% Finds the phrases, outside patterns and guards, that mean something else once a variable or a call takes their place.
%% Each function gives the place from which to walk them, so that they are restricted.
-module(zrule_rigid).
-export([in_segments/2, in_arguments/3, in_filter/3]).

-include("zrule.hrl").

%% A string in a binary is short for a segment for each character.
-spec in_segments([tuple()], #at{}) -> #at{}.
in_segments(Segments, At) -> with([String || {bin_element, _, {string, _, _} = String, _, _} <- Segments], At).

%% The compiler reads these arguments as they are written. A match specification is all patterns and guards.
-spec in_arguments(mfa(), [tuple()], #at{}) -> #at{}.
in_arguments({Module, fun2ms, 1}, _, At) when Module =:= ets; Module =:= dbg -> At#at{is_restricted = true};
in_arguments({qlc, q, _}, [Query | _], At) -> with([Query], At);
in_arguments({erlang, is_record, 2}, [_, {Kind, _, _} = Tag], At) when Kind =:= atom; Kind =:= var -> with([Tag], At);
in_arguments(_, _, At) -> At.

%% A filter that could be a guard is one: where it fails, it is false. Another becomes one if all that keeps it from
%% that moves out, which only a phrase without variables can.
-spec in_filter(tuple(), IsGuard :: fun((tuple()) -> boolean()), #at{}) -> #at{}.
in_filter(Filter, IsGuard, At) ->
    HidesFailure = fun(Phrase) ->
        Rest = with_variable_for(Phrase, Filter),
        IsGuard(Rest) andalso not is_plain_comparison(Rest)
    end,
    case IsGuard(Filter) of
        true -> At#at{is_restricted = true};
        false -> with(lists:filter(HidesFailure, closed_phrases(Filter)), At)
    end.

-spec with([tuple()], #at{}) -> #at{}.
with(Phrases, #at{rigid = Rigid} = At) -> At#at{rigid = Phrases ++ Rigid}.

-spec closed_phrases(tuple()) -> [tuple()].
closed_phrases(Expression) ->
    Kinds = [call, 'fun', op, tuple, cons, map, bin, record, block],
    [Phrase || Phrase <- zrule_trees:parts(Expression), tuple_size(Phrase) > 2, lists:member(element(1, Phrase), Kinds),
               not lists:keymember(var, 1, zrule_trees:parts(Phrase))].

-spec with_variable_for(tuple(), term()) -> term().
with_variable_for(Phrase, Code) ->
    zrule_trees:map(fun(Part) when Part =:= Phrase -> {var, element(2, Phrase), 'Moved'}; (Part) -> Part end, Code).

%% It cannot fail, and is true or false.
-spec is_plain_comparison(tuple()) -> boolean().
is_plain_comparison({op, _, Operator, Left, Right}) ->
    IsPlain = fun(Operand) -> element(1, Operand) =:= var orelse zrule_literals:is_constant(Operand) end,
    erl_internal:comp_op(Operator, 2) andalso IsPlain(Left) andalso IsPlain(Right);
is_plain_comparison(_) -> false.
