package dev.ambit.postgres.allow;

import com.google.common.base.Ascii;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceType;
import dev.ambit.sql.TextTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What {@code signatures.txt} knows of a call. */
public final class Signatures {
    /**
     * What a call gives.
     *
     * @param total whether it can never fail
     */
    public record Outcome(SourceType type, boolean total) {
        public static final Outcome UNKNOWN = new Outcome(SourceType.UNKNOWN, false);
    }

    private record Signature(
            List<Predicate<RexNode>> arguments, @Nullable SourceType result, boolean total) {
        boolean fits(List<RexNode> operands) {
            boolean fits = operands.size() == arguments.size();
            for (int i = 0; fits && i < operands.size(); i++) {
                fits = arguments.get(i).test(operands.get(i));
            }
            return fits;
        }
    }

    private static final Pattern LINE = Pattern.compile("(total|typed) +(\\S+) +\\((.*)\\) +(\\S+)");
    private static final String SHORT = "short:";
    private static final Map<String, List<Signature>> BY_NAME = read();

    private Signatures() {}

    /** The outcome of a built-in function, an operator, or {@code ::type} for a cast. */
    public static Outcome of(String name, List<RexNode> operands) {
        for (Signature signature : BY_NAME.getOrDefault(name, List.of())) {
            if (signature.fits(operands)) {
                SourceType result = signature.result() == null ? SourceType.of(operands.get(0)) : signature.result();
                // No total call gives a much longer value than it was given.
                boolean isShort = signature.total() && operands.stream().allMatch(BuiltInTypes::isShort);
                return new Outcome(isShort ? BuiltInTypes.asShort(result) : result, signature.total());
            }
        }
        return Outcome.UNKNOWN;
    }

    /** Whether anything is known of a call with this name whose first operand the source could convert to this type. */
    public static boolean mayTakeFirst(String name, SourceType type) {
        List<Signature> known = BY_NAME.getOrDefault(name, List.of());
        if (!type.isOrdered() && type.name().isEmpty()) {
            return !known.isEmpty();
        }
        List<RexNode> operands = Stream.concat(
                        Stream.of(type), BuiltInTypes.withFamily().filter(type::isAkinTo))
                .<RexNode>map(each -> new RexInputRef(0, BuiltInTypes.asShort(each)))
                .toList();
        return known.stream()
                .anyMatch(signature -> !signature.arguments().isEmpty()
                        && operands.stream().anyMatch(signature.arguments().get(0)));
    }

    private static Map<String, List<Signature>> read() {
        Map<String, List<Signature>> byName = new HashMap<>();
        for (String line : TextTable.lines(Signatures.class, "signatures.txt")) {
            Matcher parts = LINE.matcher(line);
            if (!parts.matches()) {
                throw new IllegalStateException("not a signature: " + line);
            }
            List<Predicate<RexNode>> arguments = TextTable.split(parts.group(3), ' ').stream()
                    .map(argument -> TextTable.split(argument, '|').stream()
                            .map(Signatures::pattern)
                            .reduce(Predicate::or)
                            .orElseThrow())
                    .toList();
            Signature signature = new Signature(
                    arguments, result(parts.group(4)), parts.group(1).equals("total"));
            for (String name : TextTable.split(parts.group(2), ',')) {
                byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(signature);
            }
        }
        return byName;
    }

    private static @Nullable SourceType result(String word) {
        if (word.equals("SAME")) {
            return null;
        }
        return Character.isUpperCase(word.charAt(0)) ? SourceType.of(Family.valueOf(word)) : BuiltInTypes.named(word);
    }

    private static Predicate<RexNode> pattern(String word) {
        if (word.startsWith(SHORT)) {
            return pattern(word.substring(SHORT.length())).and(BuiltInTypes::isShort);
        } else if (word.startsWith("'")) {
            String text = word.replace("'", "");
            return operand -> operand instanceof Literal literal && Ascii.equalsIgnoreCase(literal.text(), text);
        } else if (Character.isLowerCase(word.charAt(0))) {
            SourceType type = BuiltInTypes.named(word);
            return operand -> SourceType.of(operand).isSameAs(type);
        }
        return switch (word) {
            case "ANY" -> operand -> true;
            case "ORDERED" -> operand -> SourceType.of(operand).isOrdered();
            case "DECIMAL" -> operand -> SourceType.of(operand).isSameAs(BuiltInTypes.numeric(1, 0));
            case "POSITIVE" -> operand -> Literal.count(operand).orElse(0) > 0;
            case "TEXT" ->
                operand -> SourceType.of(operand).family() == Family.TEXT
                        || (operand instanceof Literal literal && literal.notation() == Literal.Notation.STRING);
            default -> {
                Family family = Family.valueOf(word);
                yield operand -> SourceType.of(operand).family() == family;
            }
        };
    }
}
