package dev.ambit.rollout;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import dev.ambit.source.catalog.StoredTable;
import java.sql.JDBCType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of data that should not stand clear, and how to tell them by a column's name, comment or values. */
@SuppressWarnings("ImmutableEnumChecker") // The masks hold only text and numbers.
enum Personal {
    SECRET(
            "a password or a secret",
            ImmutableMap.of("mask", "full"),
            "[a-z]*pass(word|wd)[a-z]*|pass(phrase)?|pwd|secret|token|session_?(id|key)|salt|(api|app|access|private|h?mac|secret|sign(ing)?|aes|encrypt(ion)?|master|auth|mch)_?key|(access|auth)_code|t?otp|credentials?|cvv|pin|mima|密码|口令|密钥|秘钥|私钥",
            "\\$(2[aby]|argon2\\w+|[156])\\$.{20,}|\\p{XDigit}{32}|\\p{XDigit}{40}|\\p{XDigit}{64}"),
    ID_NUMBER(
            "an ID number",
            ImmutableMap.of("mask", "partial", "keepFirst", 2, "keepLast", 4),
            "id_?(card|no|num|number)|(national|tax|citizen)_id|identity|passport[a-z]*|ssn|social_security|sfzh?|cert_no|身份证|护照|证件号",
            "\\d{6}(19|20)\\d{2}[01]\\d[0-3]\\d{4}[\\dXx]|\\d{3}-\\d{2}-\\d{4}"),
    CARD(
            "a card or account number",
            ImmutableMap.of("mask", "partial", "keepLast", 4),
            "(card|account|acct)_?(no|num|number)|(bank|credit)_?(card|account)|iban|银行卡|卡号",
            "[3-6]\\d{3}([ -]?\\d{4}){2}[ -]?\\d{3,7}"),
    EMAIL(
            "an email address",
            ImmutableMap.of("mask", "email"),
            "[a-z]*email[a-z]*|mail|邮箱|邮件",
            "[^@\\s]+@[^@\\s]+\\.\\w+"),
    PHONE(
            "a phone number",
            ImmutableMap.of("mask", "phone"),
            "(tele|cell|mobile|home|work)?phone(number|no)?|mobile(number|no)?|tel|fax|sjh|手机|电话",
            "(86)?1[3-9]\\d{9}|\\+\\d[\\d ()-]{7,18}|\\(?\\d{3}\\)?[ .-]\\d{3,4}[ .-]\\d{4}"),
    ADDRESS(
            "an address",
            ImmutableMap.of("mask", "full"),
            "[a-z]*address|addr|street|ip|住址|地址",
            "(\\d{1,3}\\.){3}\\d{1,3}"),
    PAY(
            "a person's pay",
            ImmutableMap.of("mask", "null"),
            "[a-z]*salary|wages?|(net|gross|base)_?pay|bonus|compensation|工资|薪资|薪水",
            "(?!)"),
    BIRTH("a date of birth", ImmutableMap.of("mask", "null"), "birth(day|date)?|dateofbirth|dob|生日|出生", "(?!)"),
    IN_JSON("JSON with personal data or a secret in it", ImmutableMap.of("mask", "null"), "(?!)", "(?!)"),
    IN_TEXT(
            "text with contact details in it",
            ImmutableMap.of("mask", "redact"),
            "(?!)",
            "(?s).*(\\w@\\w+\\.\\w|(?<![\\w-])(1[3-9]\\d{9}|\\d{3}-\\d{3}-\\d{4})(?![\\w-])).*");

    /** What was found, and by which sign. */
    record Finding(Personal kind, String sign) {
        @Override
        public String toString() {
            return "looks like " + kind.what + ", by its " + sign;
        }
    }

    /** These only refer to such data, or count or date it. */
    private static final Pattern ABOUT = Pattern.compile(
            ".*(_(count|type|status|verified|flag|time|at|expires?)|(?<!national|tax|citizen|passport|session)_id)");

    /** Chinese has one word for where somebody lives and for where a page or a file is. */
    private static final Pattern LOCATOR_NAME = Pattern.compile(
            "(?<![a-z])(path|ur[li]|link|href|route|avatar|icon|logo|image|img|pic|endpoint|domain)s?(?![a-z])");

    private static final Pattern LOCATOR_WORDS =
            Pattern.compile("(路由|头像|链接|图片|图标|封面|视频|附件|请求|回调|文件|访问|接口|网站|网页|跳转|组件|下载)地址");

    /** A key that looks like a name, and has a value. A sample's JSON may be cut short, so it is not parsed. */
    private static final Pattern JSON_KEY =
            Pattern.compile("\"([\\p{L}_][\\p{L}\\w-]{0,40})\"\\s*:\\s*+(?!null|true|false|\"\")");

    private static final Set<JDBCType> NEVER =
            Set.of(JDBCType.BOOLEAN, JDBCType.SMALLINT, JDBCType.TIMESTAMP_WITH_TIMEZONE);

    private final String what;
    private final ImmutableMap<String, ?> mask;
    private final Pattern name;
    private final Pattern value;

    Personal(String what, ImmutableMap<String, ?> mask, String name, String value) {
        this.what = what;
        this.mask = mask;
        this.name = Pattern.compile("(?<![a-z])(" + name + ")(?![a-z])");
        this.value = Pattern.compile(value);
    }

    /** The column's entry in a model. */
    Map<String, ?> mask() {
        return mask;
    }

    static Optional<Finding> in(StoredTable.Column column, List<String> sample) {
        String words = DraftTables.snakeCase(column.name());
        JDBCType type = column.type().dataType().standard();
        // English comments mention too many things in passing. Chinese ones are the column's real name.
        String comment = LOCATOR_WORDS
                .matcher(requireNonNullElse(column.comment(), ""))
                .replaceAll(" ")
                .replaceAll("\\p{ASCII}", " ");
        boolean canBeAddress =
                !LOCATOR_NAME.matcher(words).find() && type != JDBCType.INTEGER && type != JDBCType.BIGINT;
        boolean byName = !ABOUT.matcher(words).matches() && !NEVER.contains(type);
        return first("name", kind -> byName && kind.name.matcher(words).find())
                .or(() -> first(
                        "comment",
                        kind -> byName
                                && (kind != ADDRESS || canBeAddress)
                                && kind.name.matcher(comment).find()))
                .or(() -> inJson(sample))
                .or(() -> first("values", kind -> kind.isCommonIn(sample)));
    }

    /** By a key at any depth. Other rows may have other keys, so the whole value is to be masked. */
    private static Optional<Finding> inJson(List<String> sample) {
        return sample.stream()
                .filter(value -> value.startsWith("{") || value.startsWith("["))
                .flatMap(value -> JSON_KEY.matcher(value).results().map(key -> key.group(1)))
                .distinct()
                .filter(key -> isPersonalName(DraftTables.snakeCase(key)))
                .findFirst()
                .map(key -> new Finding(IN_JSON, "key \"" + key + "\""));
    }

    private static boolean isPersonalName(String words) {
        return !ABOUT.matcher(words).matches()
                && Stream.of(values()).anyMatch(kind -> kind.name.matcher(words).find());
    }

    private static Optional<Finding> first(String sign, Predicate<Personal> fits) {
        return Stream.of(values()).filter(fits).findFirst().map(kind -> new Finding(kind, sign));
    }

    /** Half of the values; but in free text, one is enough. */
    private boolean isCommonIn(List<String> sample) {
        long matches = sample.stream().filter(value.asMatchPredicate()).count();
        return matches > 0 && (this == IN_TEXT || 2 * matches >= sample.size());
    }
}
