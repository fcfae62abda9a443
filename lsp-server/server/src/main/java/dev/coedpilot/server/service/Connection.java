package dev.coedpilot.server.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Date;
import java.util.Deque;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One client's requests, one at a time. Whatever it waits for from the client has a limit. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class Connection extends ChannelInboundHandlerAdapter {
    static final Duration FOR_A_HEAD = Duration.ofSeconds(30);
    static final Duration FOR_A_BODY = Duration.ofSeconds(20);
    static final Duration FOR_READING_A_REPLY = Duration.ofMinutes(1);

    /** Many clients read only once they have sent all, and closing on unread bytes would reset the refusal away. */
    static final int MAX_DISCARDED_BYTES = 256 << 20;

    private static final int MAX_HEADER_BYTES = 64 << 10;

    private final Channel channel;
    private final Router router;
    private final ServiceLimits limits;

    /** What came before the present request was answered. Reading pauses while there is any. */
    private final Deque<HttpObject> unread = new ArrayDeque<>();

    private @Nullable Request request;
    private @Nullable Future<?> timer;
    private boolean hasInputEnded;
    private boolean isServiceEnding;

    enum Event {
        SERVICE_ENDS
    }

    private enum Stage {
        RECEIVING,
        WORKING,
        REPLYING,
        /** It was refused before its end. */
        DISCARDING
    }

    private static final class Request {
        final HttpRequest head;
        final long start = System.nanoTime();
        Stage stage = Stage.RECEIVING;
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        long discarded;

        Request(HttpRequest head) {
            this.head = head;
        }
    }

    private Connection(Channel channel, Router router, ServiceLimits limits) {
        this.channel = channel;
        this.router = router;
        this.limits = limits;
    }

    static void serve(Channel channel, Router router, ServiceLimits limits) {
        Connection connection = new Connection(channel, router, limits);
        channel.pipeline()
                .addLast(
                        new HttpRequestDecoder(new HttpDecoderConfig().setMaxHeaderSize(MAX_HEADER_BYTES)),
                        new HttpResponseEncoder(),
                        connection);
        connection.allow(FOR_A_HEAD, channel::close);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        unread.add((HttpObject) message);
        readOn();
    }

    private void readOn() {
        while (!unread.isEmpty() && !isBusy()) {
            HttpObject part = unread.remove();
            try {
                read(part);
            } finally {
                ReferenceCountUtil.release(part);
            }
        }
        channel.config().setAutoRead(unread.isEmpty());
    }

    private boolean isBusy() {
        return request != null && (request.stage == Stage.WORKING || request.stage == Stage.REPLYING);
    }

    private void read(HttpObject part) {
        if (request == null && part instanceof HttpRequest head) {
            request = new Request(head);
        }
        Request present = request;
        if (present == null || !channel.isActive()) {
            return;
        }
        if (present.stage == Stage.DISCARDING) {
            discard(present, part);
            return;
        }
        boolean isBroken = part.decoderResult().isFailure();
        try {
            if (isBroken) {
                throw new Refused(Refused.BAD_REQUEST, "the request is not HTTP, or its head is too large");
            } else if (part instanceof HttpContent content) {
                keep(present, content.content());
            } else {
                begin(present);
            }
            if (part instanceof LastHttpContent) {
                work(present);
            }
        } catch (RuntimeException failure) {
            Refused refusal = failure instanceof Refused known ? known : Refused.logged("the service failed", failure);
            if (isBroken || part instanceof LastHttpContent) {
                reply(present, refusal.reply(), !isBroken && HttpUtil.isKeepAlive(present.head));
            } else {
                refuseEarly(present, refusal);
            }
        }
    }

    private void begin(Request present) {
        long declared = HttpUtil.getContentLength(present.head, 0L);
        if (declared == 0 && !HttpUtil.isTransferEncodingChunked(present.head)) {
            return;
        }
        // It may refuse, which spares the client its upload and the service its memory.
        router.route(present.head);
        requireRoomFor(declared);
        allow(
                FOR_A_BODY,
                () -> reply(present, new Refused(Refused.TOO_SLOW, "the request came too slowly").reply(), false));
        if (HttpUtil.is100ContinueExpected(present.head)) {
            channel.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
    }

    /** It counts the bytes themselves, as a request need not declare its length. */
    private void keep(Request present, ByteBuf bytes) {
        requireRoomFor((long) present.body.size() + bytes.readableBytes());
        present.body.writeBytes(ByteBufUtil.getBytes(bytes));
    }

    private void requireRoomFor(long bytes) {
        if (bytes > limits.requestBytes()) {
            throw new Refused(Refused.TOO_LARGE, "a request has at most " + limits.requestKilobytes() + " KB");
        }
    }

    private void work(Request present) {
        stopTheTimer();
        String body = present.body.toString(UTF_8);
        present.body = new ByteArrayOutputStream();
        present.stage = Stage.WORKING;
        router.route(present.head)
                .handle(body, () -> !channel.isActive())
                .thenApplyAsync(Supplier::get, channel.eventLoop())
                .exceptionally(
                        failure -> Refused.logged("the service failed", failure).reply())
                .thenAcceptAsync(
                        reply -> reply(present, reply, HttpUtil.isKeepAlive(present.head)), channel.eventLoop());
    }

    private void refuseEarly(Request present, Refused refusal) {
        present.stage = Stage.DISCARDING;
        present.body = new ByteArrayOutputStream();
        allow(FOR_A_BODY, channel::close);
        channel.writeAndFlush(response(present, refusal.reply(), false));
    }

    private void discard(Request present, HttpObject part) {
        present.discarded +=
                part instanceof HttpContent content ? content.content().readableBytes() : 0;
        if (part instanceof LastHttpContent || present.discarded > MAX_DISCARDED_BYTES) {
            channel.close();
        }
    }

    private void reply(Request present, Reply reply, boolean mayGoOn) {
        present.stage = Stage.REPLYING;
        allow(FOR_READING_A_REPLY, channel::close);
        channel.writeAndFlush(response(present, reply, mayGoOn)).addListener(written -> {
            if (written.isSuccess() && mayGoOn) {
                // As a task, so that many requests in a row do not fill the stack.
                channel.eventLoop().execute(this::awaitTheNext);
            } else {
                channel.close();
            }
        });
    }

    private FullHttpResponse response(Request present, Reply reply, boolean mayGoOn) {
        router.answered(present.head, reply.status(), System.nanoTime() - present.start);
        byte[] body = reply.body().getBytes(UTF_8);
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(reply.status()),
                present.head.method().equals(HttpMethod.HEAD) ? Unpooled.EMPTY_BUFFER : Unpooled.wrappedBuffer(body));
        reply.headers().forEach(response.headers()::set);
        response.headers()
                .set("Date", DateFormatter.format(Date.from(Instant.now())))
                .set("Content-Length", body.length)
                .set("Connection", mayGoOn ? "keep-alive" : "close");
        return response;
    }

    private void awaitTheNext() {
        request = null;
        if (channel.isActive()) {
            allow(FOR_A_HEAD, channel::close);
            readOn();
            closeIfNoMoreCanCome();
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        isServiceEnding |= event == Event.SERVICE_ENDS;
        if (event instanceof ChannelInputShutdownEvent) {
            hasInputEnded = true;
            if (request != null && request.stage == Stage.WORKING) {
                channel.pipeline().addFirst(new HangUpProbe());
            }
        }
        closeIfNoMoreCanCome();
    }

    private void closeIfNoMoreCanCome() {
        if ((hasInputEnded || isServiceEnding) && !isBusy()) {
            channel.close();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        stopTheTimer();
        unread.forEach(ReferenceCountUtil::release);
        unread.clear();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        // A client resets its connection whenever its user types on.
        if (!(failure instanceof IOException)) {
            Refused.log(failure);
        }
        channel.close();
    }

    private void allow(Duration time, Runnable otherwise) {
        stopTheTimer();
        if (channel.isActive()) {
            timer = channel.eventLoop().schedule(otherwise, time.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    private void stopTheTimer() {
        if (timer != null) {
            timer.cancel(false);
        }
    }
}
