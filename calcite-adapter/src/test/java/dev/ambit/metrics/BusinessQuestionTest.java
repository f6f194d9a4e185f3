package dev.ambit.metrics;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.fixture.Answers.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.ambit.Ambit;
import dev.ambit.MetricInfo;
import dev.ambit.MetricQuery;
import dev.ambit.Result;
import dev.ambit.TableInfo;
import dev.ambit.demo.Shop;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.promise.PostgresTestServer;
import dev.ambit.testkit.database.GovernedDatabase;
import java.io.IOException;
import java.time.LocalDate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Questions whose answers can be checked by eye against {@code rentals.sql}. */
class BusinessQuestionTest {
    private static final LocalDate JUNE = LocalDate.of(2026, 6, 1);
    private static final MetricQuery REVENUE = MetricQuery.of("revenue");

    private static GovernedDatabase database;
    private static Ambit ambit;

    @BeforeAll
    static void open() throws IOException {
        database = new GovernedDatabase(
                new PostgresTestServer(Shop.shared().postgres()),
                text("rentals.sql"),
                GovernedDatabase.parseModel(text("rentals.json")));
        ambit = Ambit.open(database.model());
    }

    @AfterAll
    static void close() {
        ambit.close();
        database.close();
    }

    private static String text(String name) throws IOException {
        return Resources.toString(Resources.getResource(BusinessQuestionTest.class, name), UTF_8);
    }

    private static Result ask(MetricQuery query) {
        return ambit.queryMetrics("owner", query);
    }

    @Test
    void aLongViaIsFollowed() {
        MetricQuery byCountry = REVENUE.dimensions("country.name");
        String[] throughStore = {
            "payment.staff_id", "staff.store_id", "store.address_id", "address.city_id", "city.country_id"
        };

        Result result = ask(byCountry.via(throughStore));

        assertThat(result.paths()).containsExactly("payment to country via " + String.join(", ", throughStore));
        assertThat(result.notices()).isEmpty();
        assertThat(rows(result)).containsExactly("Chad|160", "Peru|200");
        assertThat(rows(ask(byCountry))).containsExactly("Fiji|90", "Laos|120", "Oman|150");
    }

    @Test
    void anUnusedEntryOfViaGetsANotice() {
        try (Result result = ask(REVENUE.dimensions("country.name").via("film_category.film_id"))) {
            assertThat(result.notices())
                    .singleElement()
                    .asString()
                    .contains("film_category.film_id of via was not used");
        }
    }

    @Test
    void aFilterThroughOtherFactsGetsANoticeAndATimeRangeNeedsNone() {
        MetricQuery both = MetricQuery.of("revenue", "rentals");

        Result filtered = ask(both.filters("paid_at >= '2026-06-01'"));
        Result ranged = ask(both.timeRange(JUNE, JUNE.plusMonths(1)));

        assertThat(filtered.notices()).singleElement().asString().contains("reaches rentals through payment");
        assertThat(rows(filtered)).containsExactly("330|6");
        assertThat(ranged.notices()).isEmpty();
        assertThat(rows(ranged)).containsExactly("330|5");
    }

    @Test
    void aPathCrossesABridgeAndCountsEachRowOnce() {
        assertThat(rows(ask(MetricQuery.of("rentals").dimensions("category.name"))))
                .containsExactly("Drama|2", "Music|5", "null|3");
    }

    @Test
    void tablesWithoutARelationshipAreNotJoined() {
        MetricQuery query = MetricQuery.of("notes").dimensions("stock.units");

        assertRefused("0A000", "no relationship leads", () -> ask(query));
    }

    @Test
    void theTopFive() {
        assertThat(rows(ask(
                        REVENUE.dimensions("customer.id").orderBy("-revenue").limit(5))))
                .containsExactly("8|80", "7|70", "6|60", "5|50", "4|40");
        assertThat(rows(ask(REVENUE.dimensions("category.name")
                        .orderBy("-category.name")
                        .having("rentals > 2"))))
                .containsExactly("Music|210", "null|150");
    }

    @Test
    void stockIsThatOfThePeriodsLastDayAndTheCallersOwn() {
        MetricQuery monthly = MetricQuery.of("units").timeGrain("month");

        assertThat(rows(ask(monthly))).containsExactly("2026-05-01|30");
        assertThat(rows(ambit.queryMetrics("keeper", monthly))).containsExactly("2026-05-01|10");
        assertThat(rows(ask(MetricQuery.of("units").dimensions("stock.counted_on"))))
                .hasSize(31);
    }

    @Test
    void aRunningFigureReadsBeforeTheRangeAndRunsThroughEmptyPeriods() {
        assertThat(rows(ask(MetricQuery.of("revenue", "so_far", "month_before")
                        .timeGrain("month")
                        .timeRange(JUNE, JUNE.plusMonths(3)))))
                .containsExactly("2026-06-01|330|360|30", "2026-07-01|null|360|330", "2026-08-01|null|360|null");
    }

    @Test
    void timeInADimensionOrAFilterNeverBendsAFigureWithoutAWord() {
        assertThat(rows(ask(MetricQuery.of("units").dimensions("stock.is_early"))))
                .containsExactly("f|30", "t|30");
        assertRefused(
                "22023", "Use timeGrain", () -> ask(MetricQuery.of("so_far").dimensions("payment.paid_at")));
        assertRefused(
                "22023",
                "time to count back from",
                () -> ask(MetricQuery.of("month_before").timeRange(JUNE, null)));
        try (Result result =
                ask(MetricQuery.of("so_far").timeGrain("month").filters("Payment.Paid_At >= '2026-06-01'"))) {
            assertThat(result.notices()).singleElement().asString().contains("removes the earlier rows");
        }
        try (Result result = ask(MetricQuery.of("rentals").filters("payment.amount IS NULL"))) {
            assertThat(result.notices()).singleElement().asString().contains("and those with none");
        }
        assertRefused("42703", "in having", () -> ask(REVENUE.filters("revenue > 5")));
    }

    @Test
    void aDimensionIsComputedOnMaskedValuesAndIsNotInTheStar() {
        String sql = "SELECT c.mailbox, shouted FROM customer c WHERE id = 1";

        assertThat(rows(ambit, "owner", sql)).containsExactly("c1|C1");
        assertThat(rows(ambit, "keeper", sql)).containsExactly("c***|C***");
        assertThat(rows(ambit, "keeper", "SELECT *, c.*, c FROM customer c WHERE c.mailbox <> '' AND id = 1")
                        .get(0))
                .isEqualTo("1|4|c***@example.com|1|4|c***@example.com|(1,4,c***@example.com)");
        assertThat(rows(
                        ambit,
                        "owner",
                        "SELECT c.kind FROM store s LEFT JOIN customer c ON c.id = 8 * s.id ORDER BY s.id"))
                .containsExactly("person", "null");
        assertThat(rows(ask(REVENUE.filters("payment.is_large")))).containsExactly("210");
    }

    @Test
    void whatIsBuiltOnAHiddenColumnDoesNotExist() {
        assertThat(rows(ambit, "owner", "SELECT DISTINCT customer.hint FROM customer"))
                .containsExactly("sec");
        assertRefused("42703", "does not exist", () -> ambit.query("keeper", "SELECT customer.hint FROM customer"));
        assertRefused("42704", "does not exist", () -> ambit.queryMetrics("keeper", MetricQuery.of("noted_price")));
        assertThat(ambit.metrics("owner")).extracting(MetricInfo::name).contains("notes", "noted_price");
        assertThat(ambit.metrics("keeper"))
                .extracting(MetricInfo::name)
                .containsExactly("revenue", "rentals", "units", "price", "so_far", "month_before");
        assertThat(ambit.searchTables("keeper", "members").get(0).dimensions())
                .extracting(TableInfo.Column::name)
                .containsExactly("mailbox", "shouted", "kind");
        assertThat(ambit.searchTables("keeper", "hint")).isEmpty();
        assertThat(ambit.describeTable("keeper", "payment").metrics()).contains("revenue", "price");
    }

    @Test
    void measureTakesFormulasAndAFilterThatOnlySomeCopiesOfARowPass() {
        assertThat(rows(ambit, "owner", """
                SELECT MEASURE(price), MEASURE(rentals) FILTER (WHERE fc.category_id = 3), MEASURE(p.price) FILTER (WHERE p.is_large)
                FROM rental r JOIN payment p ON p.rental_id = r.id LEFT JOIN film_category fc USING (film_id)""")).containsExactly("45.00|2|70.00");
        assertThat(rows(ambit, "owner", "SELECT MEASURE(units) FROM stock GROUP BY counted_on LIMIT 1"))
                .containsExactly("30");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SELECT MEASURE(units) FROM stock | would add up its rows of different times
        SELECT MEASURE(units) FROM stock GROUP BY ROLLUP (counted_on) | would add up its rows of different times
        SELECT MEASURE(so_far) FROM payment | reads other periods than its own
        SELECT MEASURE(price) FROM payment | needs "rental"
        SELECT MEASURE(x.price) FROM payment, rental | reads no table that this query calls x
        """)
    void measureSaysWhyItCannotGoSomewhere(String sql, String words) {
        assertThat(refusal(() -> ambit.query("owner", sql))).hasMessageContaining(words);
    }

    @Test
    void aRequestThatMakesNoSenseIsRefusedByItsCause() {
        assertRefused("22023", "time to count back from", () -> ask(MetricQuery.of("month_before")));
        assertRefused("22023", "must be after", () -> REVENUE.timeRange(JUNE, JUNE));
        assertRefused("22023", "is no metric and no column", () -> ask(REVENUE.orderBy("1; DROP TABLE film")));
        assertRefused("22023", "limit must be", () -> ask(REVENUE.limit(0)));
        assertRefused(
                "22023", "no time column", () -> ask(MetricQuery.of("notes").timeRange(JUNE, null)));
        assertRefused("42704", "\"amount\" does not exist", () -> ask(REVENUE.having("amount > 1")));
        assertRefused("42601", "syntax error", () -> ask(REVENUE.having("true) OR (true")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        metrics.rentals | {formula: 'price + 1'} | it leads in a circle: rentals -> price -> rentals
        metrics.x | {formula: 'revenu'} | the model has no metric "revenu"
        metrics.x | {formula: 'sum(revenue)'} | cannot have aggregates
        metrics.x | {formula: 'lower(revenue)'} | metrics.x.formula
        metrics.x | {formula: 'revenue', table: 'payment'} | cannot stand beside "formula"
        metrics.x | {of: 'revenue'} | needs a "window" or a "shift"
        metrics.x | {of: 'revenue', window: '7 dyas'} | unknown span
        metrics.x | {of: 'so_far', window: 'year'} | has a window itself
        metrics.x | {of: 'month_before', window: 'year'} | Put the window first
        metrics.x | {of: 'units', window: 'all'} | is a snapshot
        metrics.x | {table: 'stock', expression: 'sum(units)', snapshot: 'last'} | "time" is missing
        metrics.x | {formula: 'revenue', format: {currency: '$'}} | three capitals
        tables.film.dimensions | {id: {expression: '1'}} | a column has this name too
        tables.film.dimensions | {a: {expression: 'b'}, b: {expression: 'a'}} | leads in a circle
        tables.film.dimensions | {a: {expression: 'count(*)'}} | not allowed in a dimension
        tables.film.dimensions | {a: {expression: 'generate_series(1, id)'}} | one value for each row
        """)
    void aMistakeInTheModelIsNamed(String place, String json, String words) {
        assertThat(refusal(
                        () -> ModelDraft.of(database.model()).with(place, json).open()))
                .hasMessageContaining(words);
    }
}
