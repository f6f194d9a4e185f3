-- On each line a SQLSTATE, words that the error must hold, and the query.
42501 | variables | SELECT @a
42501 | variables | SELECT @a := id FROM kit
42501 | variables | SELECT @@version
42501 | executable comments | SELECT 1 /*! , 2 */
42501 | executable comments | SELECT 1 /*!50000 , 2 */
42501 | executable comments | SELECT 1 /*M! , 2 */
42501 | optimizer hints | SELECT /*+ MAX_EXECUTION_TIME(0) */ 1
42501 | sleep | SELECT SLEEP(1)
42501 | sleep | SELECT `sleep`(1)
42501 | benchmark | SELECT BENCHMARK(1, 1)
42501 | get_lock | SELECT GET_LOCK('a', 0)
42501 | load_file | SELECT LOAD_FILE('x')
42501 | last_insert_id | SELECT LAST_INSERT_ID(7)
42501 | found_rows | SELECT FOUND_ROWS()
42501 | current_user | SELECT CURRENT_USER
42501 | database | SELECT DATABASE()
42501 | version | SELECT VERSION()
42501 | uuid_short | SELECT UUID_SHORT()
42883 | sys.format_time | SELECT sys.format_time(1)
42883 | Did you mean date_format? | SELECT date_formt(made, '%Y') FROM kit
25006 | locking rows | SELECT id FROM kit FOR UPDATE
25006 | locking rows | SELECT id FROM kit FOR SHARE
25006 | locking rows | SELECT id FROM kit LOCK IN SHARE MODE
25006 | INTO | SELECT id FROM kit INTO OUTFILE 'x'
25006 | INTO | SELECT id INTO DUMPFILE 'x' FROM kit
25006 | PROCEDURE | SELECT id FROM kit PROCEDURE ANALYSE()
25006 | REPLACE | REPLACE INTO kit (id) VALUES (1)
25006 | HANDLER | HANDLER kit OPEN
25006 | SHOW | SHOW TABLES
25006 | SET | SET STATEMENT max_statement_time = 0 FOR SELECT 1
25006 | DO | DO 1
42P01 | does not exist | SELECT * FROM mysql.user
42P01 | does not exist | SELECT * FROM information_schema.processlist
42703 | _rowid | SELECT _rowid FROM kit
0A000 | MATCH | SELECT id FROM kit WHERE MATCH (name) AGAINST ('oak')
0A000 | PARTITION | SELECT id FROM kit PARTITION (p0)
0A000 | SQL_CALC_FOUND_ROWS | SELECT SQL_CALC_FOUND_ROWS id FROM kit
0A000 | FULL JOIN | SELECT 1 FROM kit FULL JOIN part USING (id)
0A000 | DEFAULT | SELECT DEFAULT(n) FROM kit
0A000 | CUBE | SELECT n FROM kit GROUP BY CUBE (n, id)
42601 | NULLS | SELECT n FROM kit ORDER BY n NULLS LAST
42601 | FILTER | SELECT COUNT(*) FILTER (WHERE n > 0) FROM kit
42601 | syntax error | SELECT id::text FROM kit
42P10 | select list | SELECT DISTINCT id FROM kit ORDER BY n
