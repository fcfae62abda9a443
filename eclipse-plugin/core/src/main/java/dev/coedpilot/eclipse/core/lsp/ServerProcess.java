package dev.coedpilot.eclipse.core.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.core.runtime.FileLocator;
import org.eclipse.core.runtime.Platform;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;

/** The embedded server, as a child process on Eclipse's own Java. */
final class ServerProcess {
    private static final String BUNDLE = "dev.coedpilot.eclipse.server";

    private static final int LOG_LINES = 20;
    private static final Pattern MEMORY_OPTION = Pattern.compile("-XX:\\+Use\\w+GC|-Xm[xsn]|HeapSize");

    private final Process process;
    private final Path log;

    /** @param proxies in place of the {@link ProxyVariables} of Eclipse's own environment */
    ServerProcess(Map<String, String> proxies) throws IOException {
        Bundle server = Platform.getBundle(BUNDLE);
        Path home = fileOf(server.getEntry("/"));
        List<String> classPath = new ArrayList<>();
        // It also finds the jars of the fragment with this platform's native libraries.
        for (URL jar : Collections.list(server.findEntries("lib", "*.jar", false))) {
            classPath.add(fileOf(jar).toString());
        }
        Path state = Platform.getStateLocation(FrameworkUtil.getBundle(ServerProcess.class))
                .toPath();
        log = state.resolve("server.log");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + home.resolve("lib").resolve("jvm.options")));
        if (!hasOwnMemoryOptions()) {
            command.add("@" + home.resolve("lib").resolve("memory.options"));
        }
        command.addAll(List.of(
                "-Dcoedpilot.home=" + home,
                "-cp",
                String.join(File.pathSeparator, classPath),
                "dev.coedpilot.server.Main",
                "lsp"));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(state.toFile()).redirectError(log.toFile());
        builder.environment().putAll(Map.of("DJL_OFFLINE", "true", "OPT_OUT_TRACKING", "true"));
        builder.environment().keySet().removeIf(ProxyVariables::isOne);
        builder.environment().putAll(proxies);
        process = builder.start();
    }

    /** Java does not start with two collectors, or with a heap that begins above its limit. */
    private static boolean hasOwnMemoryOptions() {
        return Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
                .map(System::getenv)
                .anyMatch(options ->
                        options != null && MEMORY_OPTION.matcher(options).find());
    }

    /** Eclipse's file URLs are not encoded. */
    private static Path fileOf(URL entry) throws IOException {
        return new File(FileLocator.toFileURL(entry).getPath()).toPath();
    }

    Process process() {
        return process;
    }

    /** The last that it wrote to its log. */
    String logTail() {
        try {
            List<String> lines =
                    new String(Files.readAllBytes(log), UTF_8).lines().toList();
            return String.join("\n", lines.subList(Math.max(0, lines.size() - LOG_LINES), lines.size()));
        } catch (IOException e) {
            return "Cannot read " + log + ": " + e.getMessage();
        }
    }

    /** For any thread, and at once: it ends the server's input, and kills a server that does not go by itself. */
    @SuppressWarnings("FutureReturnValueIgnored") // Whoever cares watches the process.
    void end(Duration patience) {
        ClientThread.daemon(this::closeInput, "CoEdPilot server's end").start();
        process.onExit()
                .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(tooSlow -> process.destroyForcibly());
    }

    void awaitEnd(Duration limit) {
        process.onExit()
                .completeOnTimeout(process, limit.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private void closeInput() {
        try {
            process.getOutputStream().close();
        } catch (IOException gone) {
            process.destroyForcibly();
        }
    }
}
