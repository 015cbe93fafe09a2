%% Makes a tape of choices shorter and smaller, while what it gives still fails.
-module(zrule_shrinking).
-export([smallest/3]).

-type sample() :: {term(), zrule_samples:tape()}.
%% False if the tape gives nothing that fails.
-type attempt() :: fun((zrule_samples:tape()) -> sample() | false).

-spec smallest(sample(), attempt(), integer()) -> sample().
smallest(Sample, Attempt, Tries) ->
    case sweep(Sample, 0, Attempt, Tries) of
        {Smaller, Left} when Smaller =/= Sample, Left > 0 -> smallest(Smaller, Attempt, Left);
        {Smallest, _} -> Smallest
    end.

-spec sweep(sample(), non_neg_integer(), attempt(), integer()) -> {sample(), integer()}.
sweep({_, Tape} = Sample, At, _, Tries) when At >= length(Tape); Tries =< 0 -> {Sample, Tries};
sweep({_, Tape} = Sample, At, Attempt, Tries) ->
    {Before, [Choice | After] = Rest} = lists:split(At, Tape),
    Lowered = [[Less | After] || Less <- lists:usort([0, Choice div 2, Choice - 1]), 0 =< Less, Less < Choice],
    %% Another alternative may begin with a choice more.
    Shifted = [[0, 0 | After] || Choice > 0],
    Cut = [lists:nthtail(Count, Rest) || Count <- [128, 64, 32 | lists:seq(16, 1, -1)], Count =< length(Rest)],
    case first([Before ++ Changed || Changed <- Cut ++ Lowered ++ Shifted], Tape, Attempt, Tries) of
        {none, Left} -> sweep(Sample, At + 1, Attempt, Left);
        {Smaller, Left} -> sweep(Smaller, At, Attempt, Left)
    end.

-spec first([zrule_samples:tape()], zrule_samples:tape(), attempt(), integer()) -> {sample() | none, integer()}.
first([], _, _, Tries) -> {none, Tries};
first([Candidate | Others], Tape, Attempt, Tries) ->
    case Attempt(Candidate) of
        {_, Used} = Smaller when {length(Used), Used} < {length(Tape), Tape} -> {Smaller, Tries - 1};
        _ -> first(Others, Tape, Attempt, Tries - 1)
    end.
