package dev.coedpilot.inference;

import java.util.List;
import java.util.OptionalInt;

/** Continuations of some inputs. Each node comes with the likeliest tokens after it. */
interface TokenTree {
    /** A run of tokens after a node. */
    record Branch(int parent, List<Integer> tokens) {}

    /** The node of each input's last token. */
    List<Integer> roots();

    /** Empty if it has not been grown. */
    OptionalInt child(int node, int token);

    List<NextToken> after(int node);

    /** How many more nodes it can take. */
    int room();

    /** Reads them all in one pass. */
    void grow(List<Branch> branches);
}
