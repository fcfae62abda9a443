package dev.coedpilot.protocol;

/** @param uri that of a file with GitHub's JSON of a pull request's review comments */
public record CommentsParams(String uri) {}
