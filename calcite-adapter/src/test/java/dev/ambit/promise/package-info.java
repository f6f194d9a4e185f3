/** The promise on PostgreSQL: the suite that every database must pass, and the cases that need PostgreSQL's own SQL. */
package dev.ambit.promise;
