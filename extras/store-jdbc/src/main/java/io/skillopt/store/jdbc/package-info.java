/**
 * State and memory in PostgreSQL or H2, on a {@link javax.sql.DataSource} that you own.
 *
 * <p>The first call creates the tables. To create them by hand, apply {@code postgresql.sql} or
 * {@code h2.sql} from this package's folder in the jar. Each call commits on a connection of its
 * own, so it is no part of a transaction that the caller has open.
 */
@NullMarked
package io.skillopt.store.jdbc;

import org.jspecify.annotations.NullMarked;
