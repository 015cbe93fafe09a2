%% Finds the names that something relies on which is no node. An edit would miss it, so what they name is fixed.
-module(zrule_unseen).
-export([functions/3, variables/1, plain_words/1, behaviours/1, callbacks/1]).

-include("zrule.hrl").

%% The functions named in text that the preprocessor leaves out, or in `-deprecated({f, '_'})`.
-spec functions(atom(), [#form{}], Skipped :: [[#token{}]]) -> [{Module :: binary(), Name :: binary()}].
functions(Own, Forms, Skipped) ->
    Texts = [Text || Text <- Skipped, not is_directive(Text)] ++ [Dropped || #form{dropped = Dropped} <- Forms],
    Mentioned = [Function || Text <- Texts, Function <- mentions(Own, [Scanned || #token{scanned = Scanned} <- Text])],
    Deprecated = [{Own, element(1, Entry)}
                  || #form{tree = {attribute, _, deprecated, Entries}} <- Forms, Entry <- lists:flatten([Entries]),
                     tuple_size(Entry) >= 2, is_atom(element(1, Entry)), element(2, Entry) =:= '_'],
    lists:usort([{atom_to_binary(Module), atom_to_binary(Name)} || {Module, Name} <- Mentioned ++ Deprecated]).

-spec is_directive([#token{}]) -> boolean().
is_directive([#token{scanned = {'-', _}}, Name | _]) ->
    not lists:member(zrule_text:symbol(Name), [export, import, spec, record, compile, on_load, dialyzer]);
is_directive(_) -> false.

-spec mentions(atom(), [erl_scan:token()]) -> [{atom(), atom()}].
mentions(Own, [{atom, _, Module}, {':', _}, {atom, _, Name} | Rest]) -> [{Module, Name} | mentions(Own, Rest)];
mentions(Own, [{atom, _, Name}, {Mark, _} | Rest]) when Mark =:= '('; Mark =:= '/' ->
    [{Own, Name} | mentions(Own, Rest)];
mentions(Own, [_ | Rest]) -> mentions(Own, Rest);
mentions(_, []) -> [].

%% The variables named in arguments that their macros ignore.
-spec variables(#form{}) -> [binary()].
variables(#form{dropped = Dropped}) -> [atom_to_binary(Name) || #token{scanned = {var, _, Name}} <- Dropped].

%% The words that a macro puts into the form in hand as something other than a node's name.
-spec plain_words(#walk{}) -> [range()].
plain_words(#walk{form = #form{tokens = Tokens}, named = Named}) ->
    [Spelt || {Index, Token} <- lists:enumerate(tuple_to_list(Tokens)),
              #token{is_expanded = true, spelt = {_, _, _} = Spelt} <- [Token],
              lists:member(zrule_text:category(Token), [atom, var]),
              not is_map_key(Index, Named)].

%% The behaviours that the module has, with their callbacks if they are OTP's.
-spec behaviours([#form{}]) -> [map()].
behaviours(Forms) ->
    [behaviour(Name, Form) || #form{tree = {attribute, _, Key, Name}} = Form <- Forms,
                              Key =:= behaviour orelse Key =:= behavior, is_atom(Name)].

-spec behaviour(atom(), #form{}) -> map().
behaviour(Name, #form{file = File} = Form) ->
    Fields = #{name => atom_to_binary(Name)},
    case zrule_library:callbacks(Name) of
        {ok, Callbacks} -> Fields#{callbacks => [{atom_to_binary(Callback), Arity} || {Callback, Arity} <- Callbacks]};
        unknown ->
            Location = erl_scan:location((zrule_spans:token(2, Form))#token.scanned),
            Message = zrule_problems:text("the callbacks of `~ts` are not known, so any export may be one", [Name]),
            Fields#{problem => zrule_problems:at(warning, File, Location, Message)}
    end.

%% The callbacks that the module asks of others.
-spec callbacks([#form{}]) -> [{binary(), arity()}].
callbacks(Forms) ->
    [{atom_to_binary(Name), Arity} || #form{tree = {attribute, _, callback, {{Name, Arity}, _}}} <- Forms].
