/** The model service: the transformer over HTTP. No code of a client reaches a log or a disk. */
@NullMarked
package dev.coedpilot.server.service;

import org.jspecify.annotations.NullMarked;
