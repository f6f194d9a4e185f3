package dev.ambit.algebra;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.junit.jupiter.api.Test;

/** Literals and policy values have no operands, by which Calcite would tell them apart. */
class LeafTest {
    @Test
    void aLiteralIsItsSpelling() {
        assertThat(literal(Literal.Notation.NUMBER, "1"))
                .isEqualTo(Literal.of(1))
                .hasSameHashCodeAs(Literal.of(1))
                .isNotEqualTo(literal(Literal.Notation.NUMBER, "1.0"))
                .isNotEqualTo(literal(Literal.Notation.STRING, "1"));
        assertThat(literal(Literal.Notation.STRING, "it's")).hasToString("'it''s'");
    }

    @Test
    void onlyAPlainWholeNumberIsACount() {
        assertThat(Literal.count(Literal.of(0))).hasValue(0);
        assertThat(Literal.count(Literal.of(-1))).isEmpty();
        assertThat(Literal.count(literal(Literal.Notation.NUMBER, "1.5"))).isEmpty();
        assertThat(Literal.count(literal(Literal.Notation.STRING, "1"))).isEmpty();
        assertThat(Literal.count(null)).isEmpty();
    }

    @Test
    void noAttributeCanStandForTheHashKey() {
        assertThat(PolicyValue.named("hashKey").source()).isEqualTo(PolicyValue.Source.NAMED);
        assertThat(PolicyValue.named("hashKey")).isNotEqualTo(PolicyValue.hashKey());
    }

    @Test
    void listsOfDepartmentsDifferByScopeAndRoles() {
        assertThat(PolicyValue.departments("DEPT", Set.of()))
                .isEqualTo(PolicyValue.departments("DEPT", Set.of()))
                .isNotEqualTo(PolicyValue.departments("DEPT_AND_SUB", Set.of()))
                .isNotEqualTo(PolicyValue.departments("DEPT", Set.of("audit")));
    }

    private static Literal literal(Literal.Notation notation, String text) {
        return new Literal(notation, text, SourceType.UNTYPED, SqlParserPos.ZERO);
    }
}
