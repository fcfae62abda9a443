package dev.coedpilot.server;

import dev.coedpilot.engine.testing.ShippedPack;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the built jar as users' launchers do. */
public final class PackagedServer {
    private PackagedServer() {}

    public static ProcessBuilder command(List<String> jvmOptions, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dcoedpilot.home=" + ShippedPack.MODELS.getParent()));
        command.addAll(jvmOptions);
        command.addAll(List.of("-jar", System.getProperty("server.jar")));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }
}
