package dev.ambit.algebra;

import static dev.ambit.algebra.SamplePlans.INTEGER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which comparisons and conversions can never fail. To say so wrongly would let one run on a hidden row. */
class SourceTypeTest {
    @ParameterizedTest
    @CsvSource({
        "EXACT, FLOAT, true",
        "EXACT, NUMERIC, true",
        "NUMERIC, FLOAT, false",
        "TEXT, TEXT, true",
        "TEXT, EXACT, false",
        "UNTYPED, DATETIME, true",
        "UNTYPED, NONE, false",
        "NONE, NONE, false"
    })
    void comparesWithoutAnError(Family one, Family other, boolean expected) {
        assertThat(SourceType.of(one).comparesWith(SourceType.of(other))).isEqualTo(expected);
        assertThat(SourceType.of(other).comparesWith(SourceType.of(one))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "EXACT, EXACT, EXACT",
        "EXACT, NUMERIC, NUMERIC",
        "EXACT, FLOAT, NONE",
        "DATETIME, DATETIME, NONE",
        "UNTYPED, UUID, UUID",
        "TEXT, BOOLEAN, NONE"
    })
    void hasACommonTypeOnlyIfConvertingCannotFail(Family one, Family other, Family common) {
        assertThat(SourceType.of(one).commonWith(SourceType.of(other)).family()).isEqualTo(common);
        assertThat(SourceType.of(other).commonWith(SourceType.of(one)).family()).isEqualTo(common);
    }

    @Test
    void aNamedTypeIsCommonWithItself() {
        SourceType date = SourceType.of("date", Family.DATETIME);
        assertThat(date.commonWith(SourceType.of("date", Family.DATETIME))).isEqualTo(date);
        assertThat(date.commonWith(SourceType.of("timestamp", Family.DATETIME))).isEqualTo(SourceType.UNKNOWN);
    }

    @Test
    void eachEnumIsAFamilyOfItsOwn() {
        SourceType mood = SourceType.of("mood", Family.ENUM);
        assertThat(mood.comparesWith(SourceType.of("mood", Family.ENUM))).isTrue();
        assertThat(mood.comparesWith(SourceType.of("size", Family.ENUM))).isFalse();
    }

    @Test
    void aCollationOfItsOwnMakesTextUnsafeAndStaysWithIt() {
        SourceType collated = SourceType.of("varchar", Family.TEXT).collated("C");
        assertThat(collated.comparesWith(SourceType.TEXT)).isFalse();
        assertThat(collated.asText().collation()).isEqualTo("C");
    }

    @Test
    void nothingIsKnownOfCalcitesOwnTypes() {
        assertThat(SourceType.of(Algebra.REX.makeLiteral("a"))).isEqualTo(SourceType.UNKNOWN);
    }

    @Test
    void aUnionMatchesItsBranchesInPairsFromTheLeft() {
        assertThat(union(SourceType.UNTYPED, INTEGER, SourceType.UNTYPED)).isEqualTo(INTEGER);
        assertThat(union(SourceType.UNTYPED, SourceType.UNTYPED)).isEqualTo(SourceType.TEXT);
        assertThat(union(SourceType.UNTYPED, SourceType.UNTYPED, INTEGER)).isEqualTo(SourceType.UNKNOWN);
    }

    private static SourceType union(SourceType... types) {
        RelOptCluster cluster = Algebra.newCluster();
        List<RelNode> branches = Stream.of(types)
                .<RelNode>map(type -> new Rows(cluster, Algebra.rowType(List.of(type)), 1, List.of(Literal.NULL)))
                .toList();
        return Algebra.columnType(LogicalUnion.create(branches, true), 0);
    }
}
