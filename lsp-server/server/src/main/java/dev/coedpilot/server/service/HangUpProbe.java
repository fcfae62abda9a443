package dev.coedpilot.server.service;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import java.util.concurrent.TimeUnit;

/**
 * Tells a client that has gone from one that has only closed its sending side and still reads, as netcat does. The two
 * look alike until they are written to. So it sends the start of the reply, which is always the same, byte by byte: a
 * client that has gone resets the connection at one byte, which fails a later one.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class HangUpProbe extends ChannelOutboundHandlerAdapter {
    private static final String START = "HTTP/1.1 ";
    private static final long FIRST_PAUSE_MILLIS = 10;

    private int sent;
    private boolean hasReplyBegun;

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        probe(context);
    }

    private void probe(ChannelHandlerContext context) {
        if (!hasReplyBegun && sent < START.length() && context.channel().isActive()) {
            long pause = FIRST_PAUSE_MILLIS << sent;
            context.writeAndFlush(Unpooled.copiedBuffer(START, sent++, 1, US_ASCII))
                    .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
            context.executor().schedule(() -> probe(context), pause, TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (!hasReplyBegun && message instanceof ByteBuf reply) {
            hasReplyBegun = true;
            reply.skipBytes(sent);
        }
        context.write(message, promise);
    }
}
