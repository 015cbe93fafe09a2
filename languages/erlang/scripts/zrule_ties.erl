%% Finds what a function or its `-spec` needs of its module that is no node: a macro, a type, a record or a feature.
-module(zrule_ties).
-export([anchor/1]).

-include("zrule.hrl").

%% The fields that anchor the form's heading at the module, if another module might not compile it.
-spec anchor(#form{}) -> #{anchor => 0}.
anchor(#form{tree = Tree, tokens = Tokens}) ->
    case is_local_spec(Tree) orelse lists:any(fun needs_directive/1, tuple_to_list(Tokens)) of
        true -> #{anchor => 0};
        false -> #{}
    end.

-spec needs_directive(#token{}) -> boolean().
needs_directive(#token{is_expanded = IsExpanded, reads = Reads} = Token) ->
    IsExpanded orelse Reads =:= module orelse zrule_text:category(Token) =:= 'maybe'.

-spec is_local_spec(erl_parse:abstract_form()) -> boolean().
is_local_spec({attribute, _, spec, {{_Module, _, _}, _}}) -> true;
is_local_spec({attribute, _, spec, {_, Clauses}}) -> lists:any(fun is_local_type/1, zrule_trees:parts(Clauses));
is_local_spec(_) -> false.

-spec is_local_type(tuple()) -> boolean().
is_local_type({user_type, _, _, _}) -> true;
is_local_type({type, _, record, _}) -> true;
is_local_type(_) -> false.
