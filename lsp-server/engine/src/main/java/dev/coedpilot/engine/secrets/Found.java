package dev.coedpilot.engine.secrets;

/** The characters of one secret in a text. They are on one line, so a secret of several lines is several of these. */
record Found(int start, int end) {
    String in(String content) {
        return content.substring(start, end);
    }
}
