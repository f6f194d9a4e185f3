package dev.ambit.core.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class BurstTest {
    private static final int MANY = 2000;
    private static final Duration SOON = Duration.ofNanos(100_000);

    @TempDir
    Path folder;

    @Test
    void onlyRecordsThatComeFastBeginOne() {
        assertThat(burstsIn(new Burst(0), SOON)).isEqualTo(1);
        assertThat(burstsIn(new Burst(0), Duration.ofMillis(10))).isZero();
    }

    @Test
    void noneBeginsBesideAnotherWriter() {
        Burst burst = new Burst(0);
        burst.sawAnotherWriter(0);
        assertThat(burstsIn(burst, SOON)).isZero();
    }

    @Test
    void theChainGoesOnThroughARotationAndASecondSink() throws IOException {
        Path audit = folder.resolve("audit.jsonl");
        Path rotated = folder.resolve("audit.jsonl.1");
        try (FileSink first = new FileSink(audit, "");
                FileSink second = new FileSink(audit, "")) {
            writeMany(first);
            Files.move(audit, rotated);
            writeMany(second);
            writeMany(first);
        }
        List<String> lines = new ArrayList<>(Files.readAllLines(rotated));
        lines.addAll(Files.readAllLines(audit));
        Link last = Link.START;
        for (String line : lines) {
            Seal seal = Seal.of(line).orElseThrow();
            assertThat(seal.prev()).isEqualTo(last.hash());
            last = seal.link();
        }
        assertThat(last.seq()).isEqualTo(3 * MANY);
        assertThat(HeadFile.peek(audit)).contains(last);
    }

    @Test
    @Timeout(60)
    void theHeadCatchesUpWithoutAnotherRecord() throws Exception {
        Path audit = folder.resolve("audit.jsonl");
        try (FileSink sink = new FileSink(audit, "")) {
            writeMany(sink);
            Optional<Link> last =
                    Seal.of(Iterables.getLast(Files.readAllLines(audit))).map(Seal::link);
            assertThat(last).map(Link::seq).contains((long) MANY);
            while (!HeadFile.peek(audit).equals(last)) {
                Thread.sleep(10);
            }
        }
    }

    private static long burstsIn(Burst burst, Duration gap) {
        return LongStream.rangeClosed(1, Burst.LEAST_RECORDS)
                .filter(record -> burst.beginsWith(record * gap.toNanos()))
                .count();
    }

    private static void writeMany(FileSink sink) throws IOException {
        for (int i = 0; i < MANY; i++) {
            sink.write("{\"version\":1}".getBytes(UTF_8));
        }
    }
}
