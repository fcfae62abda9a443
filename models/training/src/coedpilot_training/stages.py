"""Shows what each stage adds, by fitting the ranker with more and more of the features. The places stay the same."""

from collections.abc import Sequence
from pathlib import Path

from coedpilot_training.command import parser_for
from coedpilot_training.examples import measures, read_examples
from coedpilot_training.fit_ranker import chances, fit, fit_places, unread_log_odds
from coedpilot_training.places import NEEDED, calibration, listed, summary

# A measure belongs to the last stage that has a start of its name; "" is the start of every name.
STAGES = {
    "Names, position and the kind of line and edit": ("",),
    "+ dependency": ("dependency",),
    "+ similarity and the file locator": ("like.segment", "file.score"),
    "+ patterns": ("pattern", "place.rewritten", "place.isRewrite"),
    "+ followers": ("follower",),
    "+ the screen": ("prospect", "rivals"),
}
TRANSFORMER = "label"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("stages", __doc__)
    parser.add_argument("fit", type=Path, help="the ranker's examples")
    parser.add_argument("report", type=Path, help="the places of a replay of other repositories")
    options = parser.parse_args(arguments)
    try:
        table, report = read_examples([options.fit], NEEDED), read_examples([options.report], NEEDED)
    except (ValueError, OSError) as error:
        parser.exit(2, f"stages: {error}\n")
    print(f"The transformer alone: {summary(listed(report, report['label.most'].to_numpy()))}")
    for number, stage in enumerate(STAGES, 1):
        later = [start for starts in list(STAGES.values())[number:] for start in starts] + [TRANSFORMER]
        places = listed(report, chances(unread_log_odds(fit_places(table, measures(table, later)), report)))
        print(f"{stage}: {summary(places)}")
    places = listed(report, chances(fit(table).log_odds(report)))
    print(f"+ the transformer, as shipped: {summary(places)}")
    print(calibration(places))


if __name__ == "__main__":
    main()
