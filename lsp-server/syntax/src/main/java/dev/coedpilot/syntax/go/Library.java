package dev.coedpilot.syntax.go;

import dev.coedpilot.syntax.go.Type.Basic;
import dev.coedpilot.syntax.go.Type.Body;
import dev.coedpilot.syntax.go.Type.Channel;
import dev.coedpilot.syntax.go.Type.External;
import dev.coedpilot.syntax.go.Type.Func;
import dev.coedpilot.syntax.go.Type.Mapping;
import dev.coedpilot.syntax.go.Type.Opaque;
import dev.coedpilot.syntax.go.Type.Pointer;
import dev.coedpilot.syntax.go.Type.Sequence;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What is known of the language's own names and of the standard library, whose sources are not read. */
final class Library {
    private static final Set<String> TYPES = words("any bool byte comparable complex64 complex128 error float32 float64"
            + " int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64 uintptr");
    private static final Set<String> VALUES =
            words("append cap clear close complex copy delete false imag iota len make"
                    + " max min new nil panic print println real recover true _");
    private static final Set<String> GENERIC_PACKAGES = words("slices maps cmp iter unique weak");
    private static final Set<String> GENERIC_FUNCTIONS = words("OnceValue OnceValues AsType TypeAssert");
    private static final Set<String> KEEP_TYPE =
            words("Clip Clone Compact CompactFunc Concat Delete DeleteFunc Grow Insert Or Repeat Replace");
    private static final Set<String> MAPS = words("net/http.Header net/url.Values net/textproto.MIMEHeader"
            + " net/mail.Header text/template.FuncMap html/template.FuncMap testing/fstest.MapFS");

    /** All members of the types that are often embedded, without which a type could never be seen to lack one. */
    private static final Map<String, String> EMBEDDED = Map.ofEntries(
            Map.entry("sync.Mutex", "Lock Unlock TryLock"),
            Map.entry("sync.RWMutex", "Lock Unlock TryLock RLock RUnlock TryRLock RLocker"),
            Map.entry("context.Context", "Deadline Done Err Value"),
            Map.entry("fmt.Stringer", "String"),
            Map.entry("io.Reader", "Read"),
            Map.entry("io.Writer", "Write"),
            Map.entry("io.Closer", "Close"),
            Map.entry("io.ReadCloser", "Read Close"),
            Map.entry("io.WriteCloser", "Write Close"),
            Map.entry("net/http.Handler", "ServeHTTP"),
            Map.entry("net/http.ResponseWriter", "Header Write WriteHeader"),
            Map.entry("net/http.Flusher", "Flush"),
            Map.entry("net/http.Hijacker", "Hijack"));

    /** The methods of the standard interfaces, with their parameters' and results' types. */
    private static final Set<String> METHODS = words("""
            Error()string String()string GoString()string Format(State,int32) Unwrap()error Unwrap()[]error
            Is(error)bool As(any)bool Len()int Less(int,int)bool Swap(int,int) Push(any) Pop()any
            Read([]uint8)int,error Write([]uint8)int,error Close()error Seek(int64,int)int64,error
            ReadAt([]uint8,int64)int,error WriteAt([]uint8,int64)int,error ReadFrom(Reader)int64,error
            WriteTo(Writer)int64,error WriteString(string)int,error ReadByte()uint8,error WriteByte(uint8)error
            ServeHTTP(ResponseWriter,*Request) RoundTrip(*Request)*Response,error Header()Header WriteHeader(int)
            Hijack()Conn,*ReadWriter,error Unwrap()ResponseWriter Open(string)File,error Stat()FileInfo,error
            Readdir(int)[]FileInfo,error MarshalJSON()[]uint8,error UnmarshalJSON([]uint8)error
            MarshalText()[]uint8,error UnmarshalText([]uint8)error MarshalBinary()[]uint8,error
            UnmarshalBinary([]uint8)error MarshalXML(*Encoder,StartElement)error
            UnmarshalXML(*Decoder,StartElement)error GobEncode()[]uint8,error GobDecode([]uint8)error
            Scan(any)error Value()Value,error Deadline()Time,bool Done()<-chan{} Value(any)any
            Accept()Conn,error LocalAddr()Addr RemoteAddr()Addr SetDeadline(Time)error SetReadDeadline(Time)error
            SetWriteDeadline(Time)error LogValue()Value Handle(Context,Record)error Enabled(Context,Level)bool
            WithAttrs([]Attr)Handler WithGroup(string)Handler CloseNotify()<-chanbool""");

    /** Methods that are too common to tell by themselves, each with another that its standard interface has too. */
    private static final Map<String, String> PAIRED_METHODS = Map.of(
            "Set(string)error", "String",
            "Flush()", "WriteHeader",
            "Err()error", "Deadline",
            "Addr()Addr", "Accept",
            "Name()string", "ModTime",
            "Size()int64", "ModTime",
            "IsDir()bool", "ModTime",
            "Mode()FileMode", "ModTime",
            "ModTime()Time", "Sys",
            "Sys()any", "ModTime");

    private Library() {}

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+", -1));
    }

    static boolean isStandard(String importPath) {
        return !importPath.replaceFirst("/.*", "").contains(".");
    }

    static boolean isPredeclared(String name) {
        return TYPES.contains(name) || VALUES.contains(name);
    }

    static Optional<Type> predeclaredType(String name) {
        String canonical = name.equals("byte") ? "uint8" : name.equals("rune") ? "int32" : name;
        return TYPES.contains(name) ? Optional.of(new Basic(canonical, /* isUntyped= */ false)) : Optional.empty();
    }

    static boolean isMap(External type) {
        return MAPS.contains(type.path() + "." + type.name());
    }

    static boolean mayHaveMember(Type type, String name) {
        if (type instanceof External external) {
            String methods = EMBEDDED.get(external.path() + "." + external.name());
            if (methods != null) {
                return words(methods).contains(name);
            }
        }
        return Trees.isExported(name)
                || (type instanceof External external && external.path().equals("C"));
    }

    /** @param hasMethod whether the method's type has another of some name */
    static boolean dictates(String name, Func method, Predicate<String> hasMethod) {
        String signature = name + "(" + brief(method.parameters()) + ")" + brief(method.results());
        String partner = PAIRED_METHODS.get(signature);
        return !method.isVariadic() && (partner == null ? METHODS.contains(signature) : hasMethod.test(partner));
    }

    private static String brief(List<Type> types) {
        return types.stream().map(Library::brief).collect(Collectors.joining(","));
    }

    private static String brief(Type type) {
        if (type instanceof Basic basic) {
            return basic.name();
        } else if (type instanceof External external) {
            return isStandard(external.path()) ? external.name() : "?";
        } else if (type instanceof Pointer pointer) {
            return "*" + brief(pointer.element());
        } else if (type instanceof Sequence sequence) {
            return "[" + sequence.length() + "]" + brief(sequence.element());
        } else if (type instanceof Channel channel) {
            return channel.keyword() + brief(channel.element());
        }
        return type instanceof Body ? "{}" : "?";
    }

    /** Only a generic function can return one of the project's types, and only one that it was given. */
    static Type resultOf(String path, String name, Supplier<List<Type>> arguments, UnaryOperator<Type> underlying) {
        if (isStandard(path) && !GENERIC_PACKAGES.contains(path) && !GENERIC_FUNCTIONS.contains(name)) {
            return Opaque.FOREIGN;
        }
        List<Type> given = arguments.get();
        if (given.stream().allMatch(Type::isForeign)) {
            return Opaque.FOREIGN;
        } else if (path.equals("sync")) {
            return given.get(0);
        } else if (!GENERIC_PACKAGES.contains(path)) {
            return Opaque.UNKNOWN;
        }
        List<Type> parts = underlying.apply(given.get(0)).parts();
        if (KEEP_TYPE.contains(name)) {
            return given.get(0);
        } else if (parts.isEmpty()) {
            return Opaque.UNKNOWN;
        }
        Type last = parts.get(parts.size() - 1);
        return switch (name) {
            case "Keys" -> new External("iter", "Seq", List.of(parts.get(0)));
            case "Values" -> new External("iter", "Seq", List.of(last));
            case "All", "Backward" ->
                new External("iter", "Seq2", List.of(parts.size() == 1 ? Basic.INT : parts.get(0), last));
            case "Collect", "Sorted", "SortedFunc", "SortedStableFunc" ->
                path.equals("slices") ? new Sequence("", last) : new Mapping(parts.get(0), last);
            case "Max", "MaxFunc", "Min", "MinFunc" -> last;
            default -> Opaque.UNKNOWN;
        };
    }

    static Type memberOf(External type, String name) {
        if (type.path().equals("sync/atomic") && type.arguments().size() == 1 && name.matches("Load|Swap|Store")) {
            List<Type> pointer = List.of(new Pointer(type.arguments().get(0)));
            return new Func(name.equals("Load") ? List.of() : pointer, pointer, /* isVariadic= */ false, List.of());
        }
        return type.isForeign() ? Opaque.FOREIGN : Opaque.UNKNOWN;
    }
}
