package dev.coedpilot.engine.index;

import dev.coedpilot.engine.fitted.FittedFile;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;

/**
 * Gives code a vector: the sum of the learned vectors of its distinct words. Words are hashed, so one that training
 * never saw still matches itself.
 */
public final class Embeddings {
    /** The file has this many rows, each a big-endian float that scales the signed bytes after it. */
    private static final int BUCKETS = 1 << 14;

    static final int DIMENSIONS = 64;

    private static final int ROW_BYTES = Float.BYTES + DIMENSIONS;

    /** The length of every stored vector. */
    private static final int UNIT = 127;

    private final ByteBuffer table = ByteBuffer.wrap(new FittedFile("embeddings.bin").bytes());

    /** The rows for some code, as training needs them too. */
    public static int[] buckets(List<String> lines) {
        BitSet buckets = new BitSet(BUCKETS);
        Names.in(lines.stream()
                        .filter(line -> line.length() <= NameIndex.MAX_LINE_LENGTH)
                        .toList())
                .forEach(name -> Names.words(name).forEach(word -> buckets.set(bucket(word))));
        return buckets.stream().toArray();
    }

    /** The high bits of this product depend on every letter. */
    private static int bucket(String word) {
        return (word.hashCode() * 0x9E3779B1) >>> Integer.numberOfLeadingZeros(BUCKETS - 1);
    }

    public byte[] of(List<String> lines) {
        float[] sum = new float[DIMENSIONS];
        for (int bucket : buckets(lines)) {
            float scale = table.getFloat(bucket * ROW_BYTES);
            for (int axis = 0; axis < DIMENSIONS; axis++) {
                sum[axis] += scale * table.get(bucket * ROW_BYTES + Float.BYTES + axis);
            }
        }
        double squares = 0;
        for (float part : sum) {
            squares += part * part;
        }
        byte[] vector = new byte[DIMENSIONS];
        for (int axis = 0; axis < DIMENSIONS && squares > 0; axis++) {
            vector[axis] = (byte) Math.round(UNIT * sum[axis] / Math.sqrt(squares));
        }
        return vector;
    }

    /** Of a vector and the one that starts at {@code offset}; 0 if either had no words. */
    public static double cosine(byte[] vector, byte[] others, int offset) {
        int product = 0;
        for (int axis = 0; axis < DIMENSIONS; axis++) {
            product += vector[axis] * others[offset + axis];
        }
        return product / (double) (UNIT * UNIT);
    }
}
