package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.workspace.FileName;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;

/** The modules that come with each language, as far as they are commonly imported. */
final class StandardLibrary {
    /** A name that several have is taken from the first. */
    private static final List<String> JAVA = words("""
            java.util java.util.function java.util.concurrent java.util.concurrent.atomic java.util.concurrent.locks
            java.util.regex java.util.stream java.io java.nio java.nio.file java.nio.charset java.nio.channels java.time
            java.time.format java.time.temporal java.math java.net java.text java.lang.reflect java.lang.annotation
            java.lang.ref java.security""");

    private static final List<String> GO = words("""
            bufio bytes cmp compress/gzip context crypto/sha256 crypto/subtle crypto/tls crypto/x509 embed
            encoding encoding/base64 encoding/binary encoding/hex encoding/json encoding/xml errors flag fmt io io/fs
            io/ioutil iter log log/slog maps math math/big math/rand mime mime/multipart net net/http net/http/httptest
            net/http/httputil net/netip net/url os os/exec os/signal path path/filepath reflect regexp runtime
            runtime/debug slices sort strconv strings sync sync/atomic syscall testing text/template time unicode
            unicode/utf8 unsafe""");

    private static final List<String> PYTHON = words("""
            __future__ abc argparse array ast asyncio atexit base64 binascii bisect builtins codecs collections
            concurrent configparser contextlib contextvars copy csv ctypes dataclasses datetime decimal difflib email enum
            errno fnmatch fractions functools gc getpass gettext glob gzip hashlib heapq hmac html http importlib inspect
            io ipaddress itertools json locale logging math mimetypes multiprocessing numbers operator os pathlib pickle
            pkgutil platform pprint queue random re secrets select shlex shutil signal socket sqlite3 ssl stat string
            struct subprocess sys sysconfig tarfile tempfile textwrap threading time traceback types typing unicodedata
            unittest urllib uuid warnings weakref xml zipfile zlib""");

    private static final List<String> NODE =
            words("assert crypto events fs http http2 https net os path querystring stream tls url util zlib");

    private static final List<String> GO_PREDECLARED = words("""
            _ any append bool byte cap clear close comparable complex complex128 complex64 copy delete error false float32
            float64 imag int int16 int32 int64 int8 iota len make max min new nil panic print println real recover rune
            string true uint uint16 uint32 uint64 uint8 uintptr""");

    private StandardLibrary() {}

    static boolean isPredeclaredInGo(String name) {
        return GO_PREDECLARED.contains(name);
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+", -1));
    }

    static boolean has(String module, Dialect dialect) {
        return switch (dialect) {
            case JAVA -> module.startsWith("java.");
            case GO -> !module.split("/", -1)[0].contains(".");
            case PYTHON -> PYTHON.contains(module.split("\\.", -1)[0]);
            case SCRIPT -> module.startsWith("node:") || NODE.contains(module);
        };
    }

    /** Whether the JDK that this program runs on has it as a public type. None of its code is run. */
    static boolean hasJavaType(String qualifiedName) {
        try {
            return Modifier.isPublic(Class.forName(qualifiedName, false, ClassLoader.getPlatformClassLoader())
                    .getModifiers());
        } catch (ClassNotFoundException | LinkageError absent) {
            return false;
        }
    }

    /** The line that imports a type of Java's, or a module of the others'. */
    static Optional<String> importOf(String name, Dialect dialect) {
        return switch (dialect) {
            case JAVA ->
                JAVA.stream()
                        .map(each -> each + "." + name)
                        .filter(StandardLibrary::hasJavaType)
                        .findFirst()
                        .map(type -> "import " + type + ";");
            case GO ->
                GO.stream()
                        .filter(path -> FileName.of(path).name().equals(name))
                        .findFirst()
                        .map(path -> "\t\"" + path + "\"");
            case PYTHON -> Optional.of("import " + name).filter(unused -> PYTHON.contains(name));
            case SCRIPT ->
                Optional.of("import " + name + " from 'node:" + name + "'").filter(unused -> NODE.contains(name));
        };
    }
}
