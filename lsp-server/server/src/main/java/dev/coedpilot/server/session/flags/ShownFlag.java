package dev.coedpilot.server.session.flags;

import java.util.Optional;

/** A flag, with the lines that it and its cause are on now. */
public record ShownFlag(Flag flag, CurrentFiles.Lines lines, Optional<CurrentFiles.Lines> cause) {}
