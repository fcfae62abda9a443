package dev.coedpilot.server.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.text.Cancellation;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.util.ReferenceCountUtil;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Slow and odd clients, on a channel in memory whose clock the test moves. */
class ConnectionTest {
    private static final String POST = "POST /job HTTP/1.1\r\n";
    private static final String JOB = POST + "Content-Length: 2\r\n\r\n{}";

    private final EmbeddedChannel channel = new EmbeddedChannel();
    private final List<Job> jobs = new ArrayList<>();

    private record Job(String body, Cancellation abandonment, CompletableFuture<Supplier<Reply>> reply) {
        void answer(String text) {
            reply.complete(() -> Reply.text("text/plain", text));
        }
    }

    @BeforeEach
    void connect() {
        channel.freezeTime();
        Router router = new Router() {
            @Override
            public Handler route(HttpRequest head) {
                return (body, abandonment) -> {
                    Job job = new Job(body, abandonment, new CompletableFuture<>());
                    jobs.add(job);
                    return job.reply();
                };
            }

            @Override
            public void answered(HttpRequest head, int status, long nanos) {}
        };
        Connection.serve(channel, router, new ServiceLimits("127.0.0.1", 0, "", 1, 1));
    }

    @AfterEach
    void release() {
        channel.finishAndReleaseAll();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "POST /jo", POST + "Host: a"})
    void aHeadThatTricklesIsCutOff(String start) {
        send(start);
        pass(Connection.FOR_A_HEAD.minusSeconds(1));
        assertThat(channel.isOpen()).isTrue();
        send("a");
        pass(Duration.ofSeconds(1));
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void aBodyThatTricklesGets408() {
        send(POST + "Content-Length: 100\r\n\r\n");
        pass(Connection.FOR_A_BODY.minusSeconds(1));
        send("{");
        pass(Duration.ofSeconds(1));
        assertThat(received()).startsWith("HTTP/1.1 408").endsWith("{\"error\":\"the request came too slowly\"}");
        assertThat(channel.isOpen()).isFalse();
        assertThat(jobs).isEmpty();
    }

    @Test
    void aJobMayTakeLongButAnIdleConnectionIsClosed() {
        send(JOB);
        pass(Duration.ofHours(1));
        jobs.get(0).answer("done");
        assertThat(received()).endsWith("done");
        assertThat(channel.isOpen()).isTrue();
        pass(Connection.FOR_A_HEAD);
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void aClientThatReadsNothingIsNotReadEitherAndThenCutOff() {
        channel.pipeline().addFirst(new ChannelOutboundHandlerAdapter() {
            @Override
            public void write(ChannelHandlerContext context, Object message, ChannelPromise never) {
                ReferenceCountUtil.release(message);
            }
        });
        send(JOB + JOB);
        jobs.get(0).answer("done");
        pass(Duration.ZERO);
        assertThat(jobs).hasSize(1);
        assertThat(channel.config().isAutoRead()).isFalse();
        pass(Connection.FOR_READING_A_REPLY);
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void requestsInARowAreAnsweredInTheirOrder() {
        send(JOB + "HEAD /job HTTP/1.1\r\n\r\n" + POST
                + "Transfer-Encoding: chunked\r\n\r\n1\r\n[\r\n1\r\n]\r\n0\r\n\r\n");
        for (int job = 0; job < 3; job++) {
            jobs.get(job).answer("reply" + job);
            pass(Duration.ZERO);
        }
        assertThat(jobs).extracting(Job::body).containsExactly("{}", "", "[]");
        assertThat(received())
                .containsSubsequence("reply0", "200 OK", "200 OK", "reply2")
                .doesNotContain("reply1");
    }

    @Test
    void aClientThatAsksFirstIsToldWhetherToSendItsBody() {
        send(POST + "Expect: 100-continue\r\nContent-Length: 2\r\n\r\n");
        assertThat(received()).isEqualTo("HTTP/1.1 100 Continue\r\n\r\n");
        send("{}");
        jobs.get(0).answer("done");
        assertThat(received()).startsWith("HTTP/1.1 200");

        send(POST + "Expect: 100-continue\r\nContent-Length: 40000000000\r\n\r\n");
        assertThat(received()).startsWith("HTTP/1.1 413").contains("Connection: close");
        pass(Connection.FOR_A_BODY);
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void anEndlessBodyIsRefusedAtOnceAndReadOnlySoFar() {
        byte[] chunk = ("100000\r\n" + " ".repeat(1 << 20) + "\r\n").getBytes(UTF_8);
        send(POST + "Transfer-Encoding: chunked\r\n\r\n");
        channel.writeInbound(Unpooled.wrappedBuffer(chunk));
        assertThat(received()).startsWith("HTTP/1.1 413");
        int megabytes = 1;
        for (; channel.isOpen() && megabytes < 1000; megabytes++) {
            channel.writeInbound(Unpooled.wrappedBuffer(chunk));
        }
        assertThat(megabytes).isEqualTo((Connection.MAX_DISCARDED_BYTES >> 20) + 1);
        assertThat(jobs).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "secret\r\n\r\n",
                POST + "Content-Length: secret\r\n\r\n",
                POST + "Transfer-Encoding: chunked\r\n\r\nsecret\r\n"
            })
    void whatIsNotHttpGets400(String request) {
        send(request);
        assertThat(received()).startsWith("HTTP/1.1 400").doesNotContain("secret");
        assertThat(channel.isOpen()).isFalse();
        assertThat(jobs).isEmpty();
    }

    @Test
    void halfARequestIsNoJob() {
        send(POST + "Content-Length: 3\r\n\r\n{}");
        channel.pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
        pass(Duration.ZERO);
        assertThat(channel.isOpen()).isFalse();
        assertThat(jobs).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 20})
    void aClientThatOnlyStopsSendingGetsItsWholeReply(int seconds) {
        send(JOB);
        channel.pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
        for (int second = 0; second < seconds; second++) {
            pass(Duration.ofSeconds(1));
        }
        assertThat(jobs.get(0).abandonment().isCancelled()).isFalse();
        jobs.get(0).answer("done");
        assertThat(received()).startsWith("HTTP/1.1 200 OK\r\n").endsWith("\r\n\r\ndone");
        assertThat(channel.isOpen()).isFalse();
    }

    private void send(String text) {
        channel.writeInbound(Unpooled.copiedBuffer(text, UTF_8));
    }

    private void pass(Duration time) {
        channel.advanceTimeBy(time.toNanos(), TimeUnit.NANOSECONDS);
        channel.runPendingTasks();
    }

    private String received() {
        channel.runPendingTasks();
        StringBuilder text = new StringBuilder();
        for (ByteBuf part = channel.readOutbound(); part != null; part = channel.readOutbound()) {
            text.append(part.toString(UTF_8));
            part.release();
        }
        return text.toString();
    }
}
