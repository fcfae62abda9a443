package dev.coedpilot.inference.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;

/** A proxy on loopback that forwards nothing: it answers every request itself, even inside a tunnel. */
final class StubProxy implements AutoCloseable {
    private static final Pattern LENGTH = Pattern.compile("(?i)content-length: (\\d+)");

    private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final List<String> heads = new CopyOnWriteArrayList<>();
    private final int status;
    private final String body;
    private final SSLContext target;

    /** @param target what stands at the end of a tunnel; without it, a request for one gets the status too */
    StubProxy(int status, String body, SSLContext target) throws IOException {
        this.status = status;
        this.body = body;
        this.target = target;
        new Thread(this::serve).start();
    }

    private void serve() {
        while (!server.isClosed()) {
            try (Socket socket = server.accept()) {
                answer(socket);
            } catch (IOException closed) {
                // The test is over, or its client will tell what went wrong.
            }
        }
    }

    private void answer(Socket socket) throws IOException {
        if (readRequest(socket.getInputStream()).startsWith("CONNECT") && target != null) {
            socket.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
            try (Socket tunnel = target.getSocketFactory().createSocket(socket, null, true)) {
                answer(tunnel);
            }
        } else {
            String head = "HTTP/1.1 " + status + " Said\r\nProxy-Authenticate: Basic realm=\"stub\"\r\n"
                    + "Connection: close\r\nContent-Length: " + body.length() + "\r\n\r\n";
            socket.getOutputStream().write((head + body).getBytes(UTF_8));
        }
    }

    private String readRequest(InputStream input) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = input.read();
            if (next < 0) {
                throw new IOException("half a request");
            }
            head.append((char) next);
        }
        Matcher length = LENGTH.matcher(head);
        input.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
        heads.add(head.toString());
        return head.toString();
    }

    String address() {
        return "127.0.0.1:" + server.getLocalPort();
    }

    List<String> heads() {
        return List.copyOf(heads);
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
