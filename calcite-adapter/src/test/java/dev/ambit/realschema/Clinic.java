package dev.ambit.realschema;

import dev.ambit.Ambit;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import java.util.List;

/** Two clinics in one database, with staff, patients and visits. The tests of a company's policy share it, and never change it. */
final class Clinic {
    private static final CustomSchema SCHEMA = new CustomSchema("""
            CREATE TABLE staff (id int PRIMARY KEY, clinic text, ward int, phone text, badge int, born date, hired timestamp,
              wage numeric(8, 2), profile jsonb, rating text, gone boolean NOT NULL,
              double_wage numeric GENERATED ALWAYS AS (wage * 2) STORED);
            CREATE INDEX ON staff (phone);
            INSERT INTO staff VALUES
              (1, 'north', 1, '5550100001', 11, '1981-07-09', '2011-05-06 07:08', 100, '{"ssn": "s1", "room": 1}', 'r1', false),
              (2, 'north', 1, '5550100002', 12, '1982-07-09', 'infinity',         200, '{"ssn": "s2", "room": 2}', 'r2', false),
              (3, 'north', 2, '5550100003', 13, '5874897-01-02', NULL,            300, '{"ssn": "s3", "room": 3}', 'r3', false),
              (4, 'north', 2, NULL,         14, '4714-12-01 BC', NULL,            400, '{"ssn": "s4", "room": 4}', 'r4', false),
              (5, 'north', 1, '5550100005', 15, NULL, NULL,                       500, '"secret-gone"',            'r5', true),
              (6, 'south', 1, '5550100006', 16, NULL, NULL,                       600, '"secret-south"',           'r6', false);
            CREATE TABLE visit (id int PRIMARY KEY, clinic text, ward int, doctor int, audience text, code text);
            INSERT INTO visit VALUES (1, 'north', 1, 1, 'nurse', '1'), (2, 'north', 2, 1, 'doctor', '2'), (3, 'north', 2, 3, 'nurse', '3'),
              (4, 'north', 3, 3, 'doctor', 'secret-ward'), (5, 'south', 1, 1, 'nurse', 'secret-south'), (6, 'north', 1, 2, 'doctor', '6');
            CREATE TABLE referral (visit int, doctor int, role text);
            INSERT INTO referral VALUES (3, 1, 'doctor'), (5, 1, 'doctor'), (4, 2, 'nurse');
            CREATE TABLE dose (visit int, drug text);
            INSERT INTO dose SELECT id, 'drug ' || id FROM visit;
            CREATE TABLE closure (day int, clinic text);
            INSERT INTO closure VALUES (1, 'north'), (2, 'south');
            """);

    private Clinic() {}

    /** Its user "ann" has the id 1 and these roles, and sits in ward 1 of the clinic "north". */
    static ModelDraft model(String roles) {
        return SCHEMA.model("""
                        staff: {rows: {deptColumn: 'ward', userColumn: 'id'}},
                        visit: {rows: {deptColumn: 'ward', userColumn: 'doctor'}},
                        dose: {rows: {via: {column: 'visit', table: 'visit', key: 'id'}}},
                        closure: {rows: 'all'}""")
                .with("combineRoles", "'union'")
                .with(
                        "always",
                        "{tenant: {column: 'clinic', where: 'clinic = :clinic'}, live: {column: 'gone', where: 'NOT gone'}}")
                .with("users.ann", user(roles));
    }

    static String user(String roles) {
        return "{id: 1, roles: {" + roles + "}, departments: [1], attributes: {clinic: 'north'}}";
    }

    static List<String> ask(ModelDraft model, String sql, Object... parameters) {
        try (Ambit ambit = model.open()) {
            return Answers.rows(ambit, "ann", sql, parameters);
        }
    }
}
