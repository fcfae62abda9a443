package dev.coedpilot.bench.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Measures another JVM on Linux from outside. */
public record MemoryProbe(long processId) {

    private static final Pattern HISTOGRAM_ROW = Pattern.compile("(?m)^ *\\d+: +\\d+ +(\\d+) +(\\S+)");

    /** All that the process has in RAM, so also what native libraries have allocated. */
    public long residentBytes() throws IOException {
        return bytesOf("VmRSS");
    }

    /** The most that it has had there. */
    public long peakBytes() throws IOException {
        return bytesOf("VmHWM");
    }

    private long bytesOf(String field) throws IOException {
        Path status = Path.of("/proc", Long.toString(processId), "status");
        Matcher resident =
                Pattern.compile(field + ":\\s+(\\d+) kB").matcher(Files.exists(status) ? Files.readString(status) : "");
        if (!resident.find()) {
            throw new BadInputException("cannot read the server's memory from " + status + ", which needs Linux");
        }
        return Long.parseLong(resident.group(1)) * 1024;
    }

    /** The bytes of each class that survive a full collection, which this causes. */
    public Map<String, Long> liveHeap() throws IOException {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        Process process = new ProcessBuilder(jcmd.toString(), Long.toString(processId), "GC.class_histogram")
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        Map<String, Long> bytes = HISTOGRAM_ROW
                .matcher(output)
                .results()
                .collect(Collectors.toMap(row -> row.group(2), row -> Long.parseLong(row.group(1)), Long::sum));
        if (bytes.isEmpty()) {
            throw new BadInputException("jcmd gave no histogram: "
                    + String.join(" ", output.lines().limit(2).toList()));
        }
        return bytes;
    }
}
