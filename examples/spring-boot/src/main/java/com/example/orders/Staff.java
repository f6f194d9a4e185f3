package com.example.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

import cn.dev33.satoken.stp.StpUtil;
import dev.ambit.AmbitUser;
import dev.ambit.Directory.Account;
import jakarta.servlet.http.HttpServletRequest;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Stands in for an application's own users and passwords. */
@Component
class Staff {
    private static final Map<String, Account> ACCOUNTS = Map.of(
            "ann", new Account("1", Map.of("manager", "DEPT"), List.of("10"), Map.of()),
            "bob", new Account("2", Map.of("clerk", "SELF"), List.of("10"), Map.of()));

    private final HttpServletRequest request;
    private final byte[] password;

    /** Spring gives a {@code request} that always stands for the current thread's. */
    Staff(HttpServletRequest request, @Value("${staff.password}") String password) {
        this.request = request;
        this.password = password.getBytes(UTF_8);
    }

    /** A new token, if the password is right. */
    Optional<String> signIn(String name, String given) {
        return ACCOUNTS.containsKey(name) && MessageDigest.isEqual(password, given.getBytes(UTF_8))
                ? Optional.of(StpUtil.createLoginSession(name))
                : Optional.empty();
    }

    /** With Sa-Token's starter, {@code StpUtil.getLoginIdDefaultNull()} finds the token by itself. */
    Optional<AmbitUser> current() {
        return Optional.ofNullable(request.getHeader(StpUtil.getTokenName()))
                .map(StpUtil::getLoginIdByToken)
                .map(Object::toString)
                .map(name -> AmbitUser.resolved(name, ACCOUNTS.get(name)));
    }
}
