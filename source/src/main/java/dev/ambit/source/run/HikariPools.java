package dev.ambit.source.run;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import java.util.Properties;

/** The pool that every kind of database uses for the model's own account. */
public final class HikariPools {
    private HikariPools() {}

    /** It opens even while the source is down. */
    public static HikariDataSource open(
            Class<? extends java.sql.Driver> driver,
            String url,
            Properties properties,
            SessionSettings session,
            int size) {
        HikariConfig config = new HikariConfig();
        config.setDriverClassName(driver.getName());
        config.setJdbcUrl(url);
        config.setDataSourceProperties(properties);
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(session.longestWait().toMillis());
        config.setInitializationFailTimeout(-1);
        config.setReadOnly(true);
        return new HikariDataSource(config);
    }

    public static PoolUsage usage(HikariDataSource pool) {
        HikariPoolMXBean now = pool.getHikariPoolMXBean();
        return new PoolUsage(now.getActiveConnections(), now.getIdleConnections(), now.getThreadsAwaitingConnection());
    }
}
