%% What OTP's functions do to the state that all code shares: tables, processes, files and settings.
-module(zrule_sharing).
-export([access/1]).
-export_type([access/0]).

%% One that changes the state may read it too.
-type access() :: nothing | reads | changes.

%% What these give hangs only on their arguments, or on the kind of system.
-define(STATELESS, [array, base64, binary, dict, erl_anno, erl_bits, erl_internal, erl_parse, erl_scan, gb_sets,
                    gb_trees, io_lib, io_lib_format, io_lib_fread, io_lib_pretty, lists, maps, math, orddict, ordsets,
                    proplists, queue, re, sets, sofs, string, unicode, unicode_util, uri_string, eqc, eqc_gen, proper,
                    proper_types]).

%% Nothing is taken to read what is printed. A function that is not listed changes the state.
-spec access(mfa()) -> access().
access({Module, Name, Arity}) ->
    IsStateless = lists:member(Module, ?STATELESS) orelse erl_bifs:is_pure(Module, Name, Arity)
        orelse erl_bifs:is_exit_bif(Module, Name, Arity) orelse is_stateless(Module, Name, Arity),
    case {IsStateless, only_reads(Module, Name)} of
        {true, _} -> nothing;
        {false, true} -> reads;
        {false, false} -> changes
    end.

%% Those that the compiler's tables leave out.
-spec is_stateless(module(), atom(), arity()) -> boolean().
is_stateless(io, Name, Arity) -> lists:member(Name, [format, fwrite]) andalso Arity < 3;
is_stateless(erlang, Name, _) ->
    lists:member(Name, [apply, binary_to_integer, bitstring_to_list, convert_time_unit, error, external_size,
                        float_to_binary, float_to_list, fun_info, integer_to_binary, integer_to_list, iolist_size,
                        iolist_to_binary, is_record, list_to_bitstring, list_to_integer, make_ref, make_tuple, map_size,
                        max, min, nif_error, node, phash, phash2, raise, self, term_to_binary]);
is_stateless(erts_internal, Name, _) -> Name =:= map_next orelse Name =:= cmp_term;
is_stateless(filename, Name, _) ->
    lists:member(Name, [basename, dirname, extension, flatten, join, nativename, pathtype, rootname, split]);
is_stateless(os, Name, _) -> Name =:= type orelse Name =:= version;
is_stateless(_, _, _) -> false.

-spec only_reads(module(), atom()) -> boolean().
only_reads(application, Name) -> lists:member(Name, [get_all_env, get_env, get_key]);
only_reads(calendar, _) -> true;
only_reads(code, Name) ->
    lists:member(Name, [get_path, is_loaded, lib_dir, objfile_extension, priv_dir, root_dir, which]);
only_reads(erlang, Name) ->
    lists:member(Name, [binary_to_existing_atom, date, function_exported, get, get_keys, is_alive, is_process_alive,
                        list_to_existing_atom, localtime, module_loaded, monotonic_time, nodes, process_info, processes,
                        registered, system_info, system_time, time, timestamp, universaltime, whereis]);
only_reads(ets, Name) ->
    lists:member(Name, [first, foldl, foldr, info, last, lookup, lookup_element, match, match_object, member, next,
                        prev, select, select_count, tab2list, whereis]);
only_reads(file, Name) -> lists:member(Name, [consult, get_cwd, list_dir, read_file, read_file_info]);
only_reads(filelib, Name) -> lists:member(Name, [file_size, is_dir, is_file, is_regular, wildcard]);
only_reads(filename, _) -> true;
only_reads(init, Name) -> lists:member(Name, [get_argument, get_arguments, get_plain_arguments]);
only_reads(io, Name) -> lists:member(Name, [columns, getopts, printable_range, rows]);
only_reads(os, Name) -> lists:member(Name, [find_executable, getenv, getpid, system_time, timestamp]);
only_reads(persistent_term, Name) -> Name =:= get;
only_reads(_, _) -> false.
