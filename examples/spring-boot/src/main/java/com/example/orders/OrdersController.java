package com.example.orders;

import java.sql.SQLInvalidAuthorizationSpecException;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
class OrdersController {
    private final Staff staff;
    private final JdbcTemplate governed;

    OrdersController(Staff staff, JdbcTemplate governed) {
        this.staff = staff;
        this.governed = governed;
    }

    @PostMapping("/login")
    String login(@RequestParam String name, @RequestParam String password) {
        return staff.signIn(name, password).orElseThrow(() -> new ResponseStatusException(HttpStatus.UNAUTHORIZED));
    }

    /** The SQL says nothing of who asks. */
    @GetMapping("/orders")
    List<Map<String, Object>> orders() {
        return governed.queryForList("SELECT id, phone FROM orders ORDER BY id");
    }

    @ExceptionHandler(SQLInvalidAuthorizationSpecException.class)
    @ResponseStatus(HttpStatus.UNAUTHORIZED)
    String notSignedIn() {
        return "Sign in first.";
    }
}
