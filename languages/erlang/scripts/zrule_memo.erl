%% Keeps results for the life of the process, as is safe for all that follows from the two versions that it has read.
-module(zrule_memo).
-export([once/2]).

-spec once(Key :: term(), fun(() -> Result)) -> Result.
once(Key, Work) ->
    case get({?MODULE, Key}) of
        {kept, Result} -> Result;
        undefined ->
            Result = Work(),
            put({?MODULE, Key}, {kept, Result}),
            Result
    end.
