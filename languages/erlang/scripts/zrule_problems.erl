%% Errors and warnings, with their places.
-module(zrule_problems).
-export([at/4, from_error_info/2, add/4, text/2]).
-export_type([problem/0]).

-include("zrule.hrl").

-type severity() :: error | warning.
-type problem() :: #{severity := severity(), file := id(), line := integer(), column := integer(), message := binary()}.

-spec at(severity(), id(), erl_anno:location() | none, binary()) -> problem().
at(Severity, File, {Line, Column}, Message) ->
    #{severity => Severity, file => File, line => Line, column => Column, message => Message};
at(Severity, File, none, Message) -> (at(Severity, File, 0, Message))#{column := 0};
at(Severity, File, Line, Message) -> at(Severity, File, {Line, 1}, Message).

-spec from_error_info(id(), {erl_anno:location() | none, module(), term()}) -> problem().
from_error_info(File, {Location, Module, Reason}) ->
    at(error, File, Location, text("~ts", [Module:format_error(Reason)])).

%% Reports a token of the form in hand.
-spec add(severity(), index(), binary(), #walk{}) -> #walk{}.
add(Severity, Index, Message, #walk{form = #form{tokens = Tokens, file = File}, problems = Problems} = Walk) ->
    #token{scanned = Scanned} = element(Index, Tokens),
    Walk#walk{problems = [at(Severity, File, erl_scan:location(Scanned), Message) | Problems]}.

-spec text(io:format(), [term()]) -> binary().
text(Format, Arguments) -> <<<<Character/utf8>> || Character <- lists:flatten(io_lib:format(Format, Arguments))>>.
