package dev.coedpilot.server.service;

import dev.coedpilot.engine.workspace.BadInputException;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Takes connections. A slow one holds no thread. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do where closing fails.
final class Listener implements AutoCloseable {
    private static final int THREADS = 4;
    private static final int BACKLOG = 512;
    private static final int MAX_CONNECTIONS = 2048;
    private static final int TICK_MILLIS = 250;
    private static final int LAST_REPLIES_SECONDS = 5;

    /** Netty would look for a hardware address, and use internals of the JDK. Both can print warnings. */
    private static final Map<String, String> NETTY_OPTIONS =
            Map.of("io.netty.machineId", "02:00:00:00:00:00", "io.netty.noUnsafe", "true");

    private final EventLoopGroup threads;
    private final ChannelGroup connections;
    private final Channel server;

    /**
     * @param tick runs a few times a second
     * @throws BadInputException if it cannot listen
     */
    Listener(ServiceLimits limits, Router router, Runnable tick) {
        NETTY_OPTIONS.forEach(System.getProperties()::putIfAbsent);
        threads = new MultiThreadIoEventLoopGroup(
                THREADS, new DefaultThreadFactory("coedpilot-http"), NioIoHandler.newFactory());
        connections = new DefaultChannelGroup(threads.next());
        ChannelFuture bound = new ServerBootstrap()
                .group(threads)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.SO_BACKLOG, BACKLOG)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        if (connections.size() >= MAX_CONNECTIONS) {
                            channel.close();
                        } else {
                            connections.add(channel);
                            Connection.serve(channel, router, limits);
                        }
                    }
                })
                .bind(limits.address())
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            threads.shutdownGracefully(0, 0, TimeUnit.SECONDS);
            throw new BadInputException(
                    "cannot listen on " + limits + ": " + bound.cause().getMessage(), bound.cause());
        }
        server = bound.channel();
        threads.scheduleWithFixedDelay(tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    int port() {
        return ((InetSocketAddress) server.localAddress()).getPort();
    }

    /** Replies that are under way get a moment to arrive. */
    @Override
    public synchronized void close() {
        if (server.isOpen()) {
            server.close().awaitUninterruptibly();
            connections.forEach(channel -> channel.pipeline().fireUserEventTriggered(Connection.Event.SERVICE_ENDS));
            connections.newCloseFuture().awaitUninterruptibly(LAST_REPLIES_SECONDS, TimeUnit.SECONDS);
            threads.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }
}
