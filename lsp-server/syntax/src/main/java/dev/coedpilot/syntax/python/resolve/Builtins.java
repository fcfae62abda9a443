package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.syntax.python.tree.Trees;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The names that Python and its standard library bring. */
final class Builtins {
    private static final Set<String> NAMES = words("""
            abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex
            copyright credits delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr
            globals hasattr hash help hex id input int isinstance issubclass iter len license list locals map max
            memoryview min next object oct open ord pow print property quit range repr reversed round set setattr slice
            sorted staticmethod str sum super tuple type vars zip basestring cmp execfile file long raw_input reduce
            reload unichr unicode xrange reveal_type frozendict _ Ellipsis NotImplemented BaseException Exception ExceptionGroup
            BaseExceptionGroup GeneratorExit KeyboardInterrupt SystemExit StopIteration StopAsyncIteration Warning
            ArithmeticError AssertionError AttributeError BlockingIOError BrokenPipeError BufferError ChildProcessError
            ConnectionAbortedError ConnectionError ConnectionRefusedError ConnectionResetError EOFError EnvironmentError
            FileExistsError FileNotFoundError FloatingPointError IOError ImportError IndentationError IndexError
            InterruptedError IsADirectoryError KeyError LookupError MemoryError ModuleNotFoundError NameError
            NotADirectoryError NotImplementedError OSError OverflowError PermissionError ProcessLookupError
            PythonFinalizationError RecursionError ReferenceError RuntimeError SyntaxError SystemError TabError
            TimeoutError TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError
            UnicodeTranslateError ValueError WindowsError ZeroDivisionError BytesWarning DeprecationWarning
            EncodingWarning FutureWarning ImportWarning PendingDeprecationWarning ResourceWarning RuntimeWarning
            SyntaxWarning UnicodeWarning UserWarning""");

    /** The members of built-in containers, strings and numbers. */
    static final Set<String> MEMBERS = words("""
            add append appendleft bit_length capitalize casefold center clear conjugate copy count decode denominator
            difference discard encode endswith expandtabs extend find format format_map from_bytes fromkeys get hex imag
            index insert intersection is_integer isalnum isalpha isdigit isdisjoint islower isnumeric isspace issubset
            issuperset isupper items join keys ljust lower lstrip move_to_end numerator partition pop popitem popleft
            real remove removeprefix removesuffix replace reverse rfind rindex rjust rpartition rsplit rstrip send
            setdefault sort split splitlines startswith strip title to_bytes translate union update upper values zfill""");

    /** The compound and private names among the members of much used classes of the standard library. */
    static final Set<String> COMPOUND_MEMBERS = words("""
            _asdict _field_defaults _fields _make _replace add_argument add_argument_group add_done_callback add_header
            add_note add_option add_parser add_section add_subparsers addFilter addHandler as_posix as_uri assert_called
            assert_called_once assert_called_once_with assert_called_with cache_clear cache_info call_args call_at
            call_count call_later call_soon create_connection create_future create_task enter_context exc_info
            format_help format_usage get_all get_content_type get_nowait get_payload has_option has_section is_absolute
            is_alive is_closed is_closing is_dir is_file is_running is_set is_symlink most_common notify_all parse_args
            parse_known_args print_help put_nowait read_bytes read_text relative_to removeHandler return_value
            run_forever run_in_executor run_until_complete send_signal set_defaults set_exception set_result
            setFormatter setLevel side_effect task_done total_seconds with_name with_suffix with_traceback write_bytes
            write_text""");

    /** Bases that give a class no members of their own but those with double underscores. */
    static final Set<String> EMPTY_BASES = words("object ABC Generic Protocol");

    /** Bases whose members are nearly all among those above. */
    private static final Set<String> SMALL_BASES = words("""
            Enum IntEnum Mapping MutableMapping NamedTuple Sequence dict list set tuple""");

    /** The same, but only where they come from the standard library. */
    private static final Pattern STANDARD_BASES = Pattern.compile("""
            enum\\.(StrEnum|Flag|IntFlag)|builtins\\.frozenset|collections\\.OrderedDict|(typing|collections\\.abc)\\.\
            (Dict|List|Set|Tuple|TypedDict|Iterable|Iterator|Collection|Container|Sized|Hashable|Mutable(Set|Sequence))""");

    /** Much extended classes, each with a pattern that at least all its public members match. */
    private static final Map<String, String> BASE_MEMBERS = Map.of(
            "(twisted\\.trial\\.)?unittest\\.\\w*TestCase",
            "[a-z]+[A-Z].*|assert.*|debug|fail|id|mktemp|patch|run|skip|timeout|todo",
            "json\\.(\\w+\\.)?JSONEncoder",
            "allow_nan|check_circular|default|(iter)?encode|ensure_ascii|indent|\\w+_separator|skipkeys|sort_keys",
            "threading\\.Thread",
            "[a-z]+[A-Z].*|daemon|ident|is_alive|join|name|native_id|run|start",
            "logging\\.((Stream|Null)?Handler|Formatter|Filter)",
            "[a-z]+[A-Z].*|acquire|close|converter|datefmt|default_.*|emit|filters?|flush|format(ter)?|[gs]et_name"
                    + "|handle|level|lock|name|nlen|release|stream|terminator",
            "io\\.\\w+",
            "buffer|closed?|detach|encoding|errors|fileno|flush|get(buffer|value)|isatty|line_buffering|mode|name"
                    + "|newlines|peek|raw|(read|seek|writ).*|reconfigure|tell|truncate|closefd",
            "ast\\.Node(Visitor|Transformer)",
            "(generic_)?visit.*",
            "(contextlib\\.Abstract|typing\\.)(Async)?ContextManager",
            "");

    private static final Pattern EXCEPTIONS = Pattern.compile("builtins\\.\\w*(Error|Exception|Warning)");
    private static final Set<String> EXCEPTION_MEMBERS = words("""
            add_note args characters_written encoding end end_lineno end_offset errno filename filename2 lineno msg name
            name_from obj object offset path print_file_and_line reason start strerror text winerror with_traceback""");

    /** Decorators after which a function is called as it is declared. */
    static final Set<String> SIGNATURE_KEEPERS = words("""
            abstractmethod asynccontextmanager cache classmethod contextmanager deprecated final lru_cache no_type_check
            overload override singledispatch singledispatchmethod staticmethod wraps""");

    private static final Set<String> SERIES = words("""
            abstractset asyncgenerator asynciterable asynciterator collection deque frozenset generator iterable
            iterator keysview list mutablesequence mutableset reversible sequence set tuple valuesview weakset""");
    private static final Set<String> MAPPINGS = words("""
            chainmap defaultdict dict mapping mappingproxytype mutablemapping ordereddict weakkeydictionary
            weakvaluedictionary""");
    private static final Set<String> HOLDERS = words("""
            abstractasynccontextmanager abstractcontextmanager asynccontextmanager contextmanager contextvar queue""");
    private static final Set<String> PLAIN = words("bool bytearray bytes complex float int literal str");

    private Builtins() {}

    static boolean has(String name) {
        return NAMES.contains(name) || Trees.isDunder(name);
    }

    /** Whether a library's class may have a member. */
    static boolean mayHave(Meaning.Library base, String name) {
        if (EXCEPTIONS.matcher(base.name()).matches()) {
            return base.lastName().matches("(Base)?Exception|(Runtime|Type|Value|Key|Lookup)Error")
                    ? name.matches("add_note|args|with_traceback|__.*")
                    : EXCEPTION_MEMBERS.contains(name) || Trees.isDunder(name);
        }
        Optional<String> members = BASE_MEMBERS.entrySet().stream()
                .filter(entry -> base.name().matches(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
        if (members.isPresent()) {
            return name.matches("_.*|" + members.get());
        }
        return !(SMALL_BASES.contains(base.lastName())
                        || STANDARD_BASES.matcher(base.name()).matches())
                || MEMBERS.contains(name)
                || COMPOUND_MEMBERS.contains(name)
                || name.matches("name|value|_\\w+_|\\w+_(update|difference)");
    }

    /** Of the objects of a library's class. */
    static Type.Shape shapeOf(String className) {
        String name = className.toLowerCase(Locale.ROOT);
        if (SERIES.contains(name)) {
            return Type.Shape.SERIES;
        }
        if (MAPPINGS.contains(name)) {
            return Type.Shape.MAPPING;
        }
        if (HOLDERS.contains(name)) {
            return Type.Shape.HOLDER;
        }
        return PLAIN.contains(name) ? Type.Shape.PLAIN : Type.Shape.OTHER;
    }

    /** Whether the objects of a library's class may pass for those of any other. */
    static boolean standsIn(String className) {
        return className.matches("Any|object|type|.*(Mock|Proxy|Lazy|Namespace|Var$).*");
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
