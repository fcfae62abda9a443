package dev.coedpilot.inference;

import dev.coedpilot.engine.text.Token;

/** A name at one place in a piece, as the dependency model sees it. Any change here needs a newly fitted model. */
record Occurrence(CodePiece piece, int index) {
    /** The rows of the model's embedding table. */
    private static final int BUCKETS = 12_288;

    private static final int REACH = 6;
    static final int FEATURES = 2 * REACH + 16;

    /** Keywords are no longer than this. */
    private static final int MAX_WORD = 10;

    /** The rows that describe it. */
    int[] features() {
        int opener = piece.opener(index);
        int lineStart = piece.lineEdge(index, -1);
        int[] facts = {
            word(index),
            31 * shape(index) + Math.min(piece.token(index).text().length() / 2, 10),
            31 * shape(index - 1) + shape(index - 2),
            31 * shape(index + 1) + shape(index + 2),
            31 * neighbour(-1) + neighbour(1),
            31 * (31 * shape(index - 1) + shape(index)) + shape(index + 1),
            Math.min(index - lineStart, 8),
            Math.min(indentation(), 16),
            word(lineStart),
            word(piece.lineEdge(index, 1)),
            31 * word(opener) + shape(opener - 1),
            word(opener - 2),
            word(piece.lineEdge(opener, -1)),
            wordAfterBrackets(opener),
            wordAfterBrackets(index + 1),
            Math.min(piece.arity(index), 5)
        };
        int[] rows = new int[FEATURES];
        int slot = 0;
        for (int fact : facts) {
            rows[slot] = row(slot, fact);
            slot++;
        }
        for (int distance = 1; distance <= REACH; distance++) {
            rows[slot] = row(slot, neighbour(-distance));
            rows[slot + 1] = row(slot + 1, neighbour(distance));
            slot += 2;
        }
        return rows;
    }

    /** One of nine: the two have equal, unequal or unknown arities, and the same neighbour on no, one or both sides. */
    int likeness(Occurrence other) {
        int arity = piece.arity(index);
        int otherArity = other.piece.arity(other.index);
        int arities = arity == CodePiece.NONE || otherArity == CodePiece.NONE ? 0 : arity == otherArity ? 1 : 2;
        return 3 * arities + sameText(other, -1) + sameText(other, 1);
    }

    private int sameText(Occurrence other, int offset) {
        return text(offset).equals(other.text(offset)) ? 1 : 0;
    }

    private String text(int offset) {
        return piece.has(index + offset) ? piece.token(index + offset).text() : "";
    }

    private int indentation() {
        return piece.token(piece.lineEdge(index, -1)).start();
    }

    private int neighbour(int offset) {
        int other = index + offset;
        boolean onOtherLine = piece.has(other)
                && piece.token(other).line() != piece.token(index).line();
        return 2 * word(other) + (onOtherLine ? 1 : 0);
    }

    private int wordAfterBrackets(int opener) {
        int closer = piece.closer(opener);
        return closer == CodePiece.NONE ? 1 : word(closer + 1);
    }

    /** Keeps what could be a keyword of some language. Other names belong to one project, so only their shape counts. */
    private int word(int at) {
        int shape = shape(at);
        boolean couldBeKeyword = shape == 'a' && piece.token(at).text().length() <= MAX_WORD;
        return couldBeKeyword ? piece.token(at).text().hashCode() : shape;
    }

    private int shape(int at) {
        if (!piece.has(at)) {
            return 0;
        }
        Token token = piece.token(at);
        int shape =
                switch (token.kind()) {
                    case SIGN -> 131 * token.text().hashCode();
                    case NUMBER -> '0';
                    case NAME -> casing(token.text());
                };
        return token.zone() == Token.Zone.STRING ? -shape : shape;
    }

    /** A letter for each of: lower, snake_case, camelCase, UPPER and Capitalised. */
    private static char casing(String name) {
        boolean hasLower = false;
        boolean hasUpper = false;
        for (int at = 0; at < name.length(); at++) {
            hasLower |= Character.isLowerCase(name.charAt(at));
            hasUpper |= Character.isUpperCase(name.charAt(at));
        }
        if (!hasUpper) {
            return name.indexOf('_') < 0 ? 'a' : 's';
        }
        return !hasLower ? 'U' : Character.isUpperCase(name.charAt(0)) ? 'C' : 'c';
    }

    private static int row(int slot, int fact) {
        long mixed = (((long) slot << 32) + fact) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L;
        return (int) (mixed >>> 33) % BUCKETS;
    }
}
