package dev.coedpilot.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** How a command ended, with its stdout and stderr together. */
record Outcome(int exitCode, String output) {
    static Outcome of(ProcessBuilder command) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.onExit().join().exitValue(), output);
    }
}
