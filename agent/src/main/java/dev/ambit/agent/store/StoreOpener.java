package dev.ambit.agent.store;

import com.google.common.base.Throwables;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.ambit.agent.chat.AgentSettings;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.flywaydb.core.Flyway;

/** Connects to the conversations' database, and makes or migrates its tables. */
final class StoreOpener {
    private StoreOpener() {}

    static HikariDataSource open(AgentSettings.Store store) {
        try {
            return store instanceof AgentSettings.Store.File file ? inTurn(file) : migrated(config(store));
        } catch (IOException | RuntimeException e) {
            throw new AmbitException(
                            SqlState.IO_ERROR,
                            "agent.store: the conversations cannot be opened: "
                                    + Throwables.getRootCause(e).getMessage())
                    .withHint("Name a file in a writable folder, or an empty PostgreSQL database.");
        }
    }

    /**
     * On SQLite, Flyway takes no lock, so two processes would both make the tables. The lock is on a file of its own, since to close
     * any handle of the database's file would drop SQLite's own locks.
     */
    private static synchronized HikariDataSource inTurn(AgentSettings.Store.File store) throws IOException {
        Path turn = store.path().resolveSibling(store.path().getFileName() + ".lock");
        try (FileChannel channel = FileChannel.open(turn, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            channel.lock();
            return migrated(config(store));
        }
    }

    private static HikariDataSource migrated(HikariConfig config) {
        HikariDataSource pool = new HikariDataSource(config);
        try {
            Flyway.configure(StoreOpener.class.getClassLoader())
                    .dataSource(pool)
                    .locations("classpath:dev/ambit/agent/store")
                    .load()
                    .migrate();
            return pool;
        } catch (RuntimeException e) {
            pool.close();
            throw e;
        }
    }

    private static HikariConfig config(AgentSettings.Store store) throws IOException {
        HikariConfig config = new HikariConfig();
        config.setMaximumPoolSize(4);
        config.setMinimumIdle(1);
        if (store instanceof AgentSettings.Store.Postgres postgres) {
            // Behind a pooler, a named statement could run another connection's SQL, and read another user's turns.
            config.setJdbcUrl(postgres.url() + (postgres.url().contains("?") ? "&" : "?") + "prepareThreshold=0");
            config.setUsername(postgres.username());
            config.setPassword(postgres.password());
            return config;
        }
        Path file = ((AgentSettings.Store.File) store).path();
        // It holds every user's results.
        if (Files.notExists(file)
                && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        config.setJdbcUrl("jdbc:sqlite:" + file.toUri());
        Map.of(
                        "foreign_keys",
                        "true",
                        "secure_delete",
                        "true",
                        "busy_timeout",
                        "10000",
                        "transaction_mode",
                        "IMMEDIATE")
                .forEach(config::addDataSourceProperty);
        return config;
    }
}
