package dev.coedpilot.bench.dependency;

/** A line of a project's file, counted from 0. */
record Line(String path, int index) {
    /** Reads {@code path:number}, where numbers count from 1. */
    static Line parse(String place) {
        int colon = place.lastIndexOf(':');
        return new Line(place.substring(0, colon), Integer.parseInt(place.substring(colon + 1)) - 1);
    }
}
