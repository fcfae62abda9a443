package dev.coedpilot.server.service;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.service.ServiceAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;

/**
 * Whom a service lets in, and with how much.
 *
 * @param token empty if anyone on this machine may use it
 * @param queue how many jobs may wait
 */
public record ServiceLimits(String host, int port, String token, int queue, int requestKilobytes) {
    private static final int MAX_PORT = 65_535;
    private static final int MAX_QUEUE = 10_000;
    private static final int MAX_KILOBYTES = 65_536;

    public ServiceLimits {
        token = ServiceAddress.checkedToken(token);
        require("port", port, 0, MAX_PORT);
        require("queue", queue, 1, MAX_QUEUE);
        require("maxRequest", requestKilobytes, 1, MAX_KILOBYTES);
        if (!resolve(host).isLoopbackAddress() && token.isEmpty()) {
            throw new BadInputException("other machines could reach " + host + ", so it needs a token: set "
                    + ServiceAddress.TOKEN_VARIABLE + " or give --tokenFile");
        }
    }

    InetSocketAddress address() {
        return new InetSocketAddress(resolve(host), port);
    }

    int requestBytes() {
        return requestKilobytes << 10;
    }

    private static InetAddress resolve(String host) {
        try {
            return InetAddress.getAllByName(host)[0];
        } catch (UnknownHostException e) {
            throw new BadInputException("unknown host: " + host, e);
        }
    }

    private static void require(String name, int value, int least, int most) {
        if (value < least || value > most) {
            throw new BadInputException(name + " must be from " + least + " to " + most + ", not " + value);
        }
    }

    /** Never with the token. */
    @Override
    public String toString() {
        return host + ":" + port;
    }
}
