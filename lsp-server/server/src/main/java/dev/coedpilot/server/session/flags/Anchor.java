package dev.coedpilot.server.session.flags;

import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;

/** A place, with the text of its file in which it was found. */
public record Anchor(Place place, Text text) {
    public static Anchor of(Place place, PredictionInput input) {
        return new Anchor(place, input.snapshot().text(place.path()));
    }

    public String path() {
        return place.path();
    }
}
