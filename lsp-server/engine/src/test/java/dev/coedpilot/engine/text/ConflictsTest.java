package dev.coedpilot.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConflictsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', emptyValue = "", textBlock = """
            1-6     # a;<<<<<<< HEAD;b;=======;c;>>>>>>> side;d
            0-7     # <<<<<<< HEAD;b;||||||| 1a2b3c4;o;=======;c;>>>>>>> 5d6e7f8 (Mend it)
            0-5     # <<<< HEAD;b;====;c;>>>> side
            0-6     # <<<<<<<<<<<< HEAD;Title;=======;============;c;>>>>>>>>>>>> side
            0-3 4-7 # <<<<<<< a;=======;>>>>>>> b;x;<<<<<<< a;=======;>>>>>>> b
            0-7     # <<<<<<< a;||||||| o;<<<<<<<<< one;=========;>>>>>>>>> two;=======;>>>>>>> b
            2-7     # Title;=======;<<<<<<< a;Title;=======;=======;>>>>>>> b;More;=======
            1-4     # b;=======;c;>>>>>>> side
            0-3     # <<<<<<< HEAD;b;=======;c
            1-2     # c;>>>>>>> side
            ''      # Heading;=======;text;Another;=======
            ''      # Heading;<<<<<<<;Another;=======;A third;>>>>>>>
            ''      # Use;===;>>> print(1);1
            ''      # x = "<<<<<<< HEAD";  =======;  >>>>>>> side
            """)
    void findsThemWithTheirMarkers(String ranges, String lines) {
        assertThat(Conflicts.in(text(lines)).ranges().stream()
                        .map(range -> range.start() + "-" + range.end())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(ranges);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            true  # 0 # 1 # x             # a;<<<<<<< HEAD;b;=======;c;>>>>>>> side
            true  # 1 # 1 # x             # a;<<<<<<< HEAD;b;=======;c;>>>>>>> side
            false # 2 # 2 # x             # a;<<<<<<< HEAD;b;=======;c;>>>>>>> side
            false # 0 # 2 # x             # a;<<<<<<< HEAD;b;=======;c;>>>>>>> side
            false # 0 # 1 # =======       # a;<<<<<<< HEAD;b;=======;c;>>>>>>> side
            false # 0 # 1 # <<<<<<< HEAD  # a
            true  # 0 # 1 # Title;======= # a
            """)
    void aFixStaysOutOfThemAndWritesNoMarker(boolean isAllowed, int start, int end, String lines, String file) {
        assertThat(Conflicts.in(text(file))
                        .allow(new Replacement(
                                new LineRange(start, end), text(lines).lines())))
                .isEqualTo(isAllowed);
    }

    private static Text text(String lines) {
        return new Text(List.of(lines.split(";", -1)));
    }
}
