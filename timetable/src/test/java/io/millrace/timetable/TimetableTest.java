package io.millrace.timetable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimetableTest {
    private static final Zone NEW_YORK = Zone.parse("America/New_York");

    @Test
    void runsATimeThatTheClocksJumpOverAtTheJump() {
        assertThat(times(cron("30 2 * * *"), "2027-03-13T00:00-05:00", 3))
                .containsExactly("2027-03-13T02:30-05:00", "2027-03-14T03:00-04:00", "2027-03-15T02:30-04:00");
    }

    @Test
    void runsATimeThatComesTwiceOnce() {
        assertThat(times(cron("30 1 * * *"), "2027-11-07T00:00-04:00", 2))
                .containsExactly("2027-11-07T01:30-04:00", "2027-11-08T01:30-05:00");
        assertThat(times(cron("30 1 * * *"), "2027-11-07T01:10-05:00", 1)).containsExactly("2027-11-08T01:30-05:00");
    }

    @Test
    void keepsAnHourlyTimetableGoingThroughTheRepeatedHour() {
        assertThat(times(cron("*/30 * * * *"), "2027-11-07T01:00-04:00", 4))
                .containsExactly(
                        "2027-11-07T01:30-04:00",
                        "2027-11-07T01:00-05:00",
                        "2027-11-07T01:30-05:00",
                        "2027-11-07T02:00-05:00");
    }

    @Test
    void countsIntervalsFromTheZonesTimeOfDay() {
        Timetable timetable = new Timetable(null, Duration.ofHours(6), TimeOfDay.parse("1:15"), NEW_YORK);

        assertThat(times(timetable, "2027-03-14T00:00-05:00", 2))
                .containsExactly("2027-03-14T01:15-05:00", "2027-03-14T07:15-04:00");
    }

    @Test
    void agreesWithAWalkThroughEveryMinuteOfAYear() {
        Map<String, Predicate<LocalDateTime>> meanings = Map.of(
                "0 0 * * 0", time -> midnight(time) && weekday(time) == 7,
                "0 0 * * 6,7", time -> midnight(time) && weekday(time) >= 6,
                "0 0 * * 5-7", time -> midnight(time) && weekday(time) >= 5,
                "0 0 * * 0-2", time -> midnight(time) && weekday(time) % 7 <= 2,
                "0  0 * * mon-fri", time -> midnight(time) && weekday(time) <= 5,
                "0 0 31 * *", time -> midnight(time) && time.getDayOfMonth() == 31,
                "0 0 29 FEB *", time -> midnight(time) && time.getDayOfYear() == 60,
                "0 0 */10 * *", time -> midnight(time) && time.getDayOfMonth() % 10 == 1,
                "0 0 1,15 * 5",
                        time -> midnight(time)
                                && (weekday(time) == 5 || Set.of(1, 15).contains(time.getDayOfMonth())),
                "5-55/25 8-18/5 1 */3 *",
                        time -> time.getMinute() % 25 == 5
                                && Set.of(8, 13, 18).contains(time.getHour())
                                && time.getDayOfMonth() == 1
                                && time.getMonthValue() % 3 == 1);
        meanings.forEach((text, meaning) -> {
            Cron cron = Cron.parse(text);
            LocalDateTime last = LocalDateTime.of(2027, 12, 31, 23, 59);
            for (LocalDateTime time = last.plusMinutes(1); time.getYear() == 2028; time = time.plusMinutes(1)) {
                if (meaning.test(time)) {
                    assertThat(cron.next(last)).as(text).isEqualTo(time);
                    assertThat(cron.next(time.minusNanos(1))).as(text).isEqualTo(time);
                    last = time;
                }
            }
        });
    }

    @Test
    void refusesWhatIsNoCronExpressionOrNeverComes() {
        for (String text : List.of("", "0 0 2 * * *", "60 * * * *", "0 0 30 2 *", "*/0 * * * *", "nightly")) {
            assertThatThrownBy(() -> Cron.parse(text)).as(text).hasMessageContaining("is no cron expression");
        }
    }

    @Test
    void keepsAWindowOpenOverMidnightAndThroughARepeatedHour() {
        DailyWindow window = DailyWindow.parse("23:00 - 01:30");

        assertThat(window.end(at("2027-11-06T22:59-04:00"), NEW_YORK)).isEmpty();
        assertThat(window.end(at("2027-11-06T23:00-04:00"), NEW_YORK)).contains(at("2027-11-07T01:30-05:00"));
        assertThat(window.end(at("2027-11-07T01:45-04:00"), NEW_YORK)).contains(at("2027-11-07T01:30-05:00"));
        assertThat(window.end(at("2027-11-07T01:30-05:00"), NEW_YORK)).isEmpty();
    }

    private static boolean midnight(LocalDateTime time) {
        return time.toLocalTime().equals(LocalTime.MIDNIGHT);
    }

    private static int weekday(LocalDateTime time) {
        return time.getDayOfWeek().getValue();
    }

    private static Timetable cron(String text) {
        return new Timetable(Cron.parse(text), null, null, NEW_YORK);
    }

    private static Instant at(String time) {
        return OffsetDateTime.parse(time).toInstant();
    }

    private static List<String> times(Timetable timetable, String after, int count) {
        return Stream.iterate(timetable.next(at(after)), timetable::next)
                .limit(count)
                .map(time -> time.atZone(NEW_YORK.id()).toOffsetDateTime().toString())
                .toList();
    }
}
