package com.example.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ambit.Ambit;
import java.io.IOException;
import javax.sql.DataSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;

@SpringBootApplication
public class OrdersApplication {
    public static void main(String[] arguments) {
        SpringApplication.run(OrdersApplication.class, arguments);
    }

    /** Ambit borrows its connections from Spring Boot's own pool. */
    @Bean
    Ambit ambit(DataSource pool) throws IOException {
        String model = new ClassPathResource("model.json").getContentAsString(UTF_8);
        return Ambit.builderFromText(model).dataSource(pool).open();
    }

    /** Ambit's DataSource is no bean here, since Spring Boot would then make no pool. */
    @Bean
    JdbcTemplate governed(Ambit ambit, Staff staff) {
        return new JdbcTemplate(ambit.asDataSource(staff::current));
    }
}
