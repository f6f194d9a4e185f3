package dev.ambit.onmysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.FindValuesCases;
import dev.ambit.demo.mysql.Mysql;
import dev.ambit.fixture.ModelDraft;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MysqlFindValuesTest extends FindValuesCases {
    @Override
    protected Ambit open(String script, String keys) {
        return ModelDraft.onMysql(Mysql.shared().create(script), keys).open();
    }

    @Test
    void anEnumShowsValuesFromBeyondTheFirstRows() {
        String script = "CREATE TABLE job (state enum('a', 'b', 'c', 'd', 'e')); INSERT INTO job VALUES "
                + "('a'), ".repeat(200) + "('b'), ('c'), ('d'), ('e')";
        try (Ambit ambit = open(script, "users: {ann: {id: 1, roles: {staff: 'ALL'}}}, tables: {job: {rows: 'all'}}")) {
            assertThat(call(ambit, "ann", "describeTables", Map.of("tables", List.of("job"))))
                    .contains("[a, b, c, d, e]");
        }
    }
}
