package dev.ambit.sql.bind;

import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.SortKey;
import dev.ambit.sql.syntax.Window;
import dev.ambit.sql.template.AggregateTemplate;
import dev.ambit.sql.template.SqlTemplate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Binds what follows {@code OVER}, with any named window spelled out. */
public final class WindowBinder {
    private final ExpressionBinder expressions;
    private final Map<String, Window> named = new HashMap<>();
    private boolean binding;

    WindowBinder(ExpressionBinder expressions, Map<String, Window> definitions) {
        this.expressions = expressions;
        definitions.forEach((name, window) -> named.put(expressions.scope.binder.keyOf(name), resolved(window)));
    }

    /** Returns the window as it was spelled out. */
    public Window append(SqlTemplate.Builder template, Window over) {
        if (binding) {
            throw Binder.error(
                    SqlState.WINDOWING, over.position(), "window functions are not allowed in window definitions");
        }
        binding = true;
        Window window = resolved(over);
        template.text(window.partition().isEmpty() ? " OVER (" : " OVER (PARTITION BY ");
        template.operands(expressions.bindAll(window.partition()));
        appendOrder(template, window.order());
        Window.Frame frame = window.frame();
        if (frame != null) {
            append(template.text(" " + frame.unit() + " BETWEEN "), frame.start());
            append(template.text(" AND "), frame.end());
            template.text(frame.exclusion() == null ? "" : " EXCLUDE " + words(frame.exclusion()));
        }
        template.text(")");
        binding = false;
        return window;
    }

    /** Adds {@code ORDER BY}, unless there are no keys. */
    public void appendOrder(SqlTemplate.Builder template, List<SortKey> keys) {
        for (int i = 0; i < keys.size(); i++) {
            template.text(i == 0 ? " ORDER BY " : ", ")
                    .operand(expressions.bind(keys.get(i).value()))
                    .text(AggregateTemplate.ordering(keys.get(i).on(i)));
        }
    }

    private void append(SqlTemplate.Builder template, Window.Bound bound) {
        if (bound.offset() != null) {
            template.operand(expressions.bindPlain(bound.offset(), "a window's frame"))
                    .text(" ");
        }
        template.text(words(bound.side()));
    }

    private Window resolved(Window window) {
        String name = window.base();
        if (name == null) {
            return window;
        }
        Window base = named.get(expressions.scope.binder.keyOf(name));
        if (base == null) {
            throw Binder.error(SqlState.UNKNOWN_OBJECT, window.position(), "window \"" + name + "\" does not exist");
        } else if (window.bare()) {
            return base;
        } else if (!window.partition().isEmpty()
                || base.frame() != null
                || !(base.order().isEmpty() || window.order().isEmpty())) {
            throw Binder.error(
                    SqlState.WINDOWING,
                    window.position(),
                    "cannot override a clause of window \"" + name + "\", or copy its frame");
        }
        List<SortKey> order = window.order().isEmpty() ? base.order() : window.order();
        return new Window(null, false, base.partition(), order, window.frame(), window.position());
    }

    private static String words(Enum<?> keyword) {
        return keyword.name().replace('_', ' ');
    }
}
