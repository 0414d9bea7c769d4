/**
 * Who may log in, and what each may do. {@link dev.quern.access.Users} stores them, and a {@link dev.quern.access.User}
 * is one user's rights at one moment.
 */
@NullMarked
package dev.quern.access;

import org.jspecify.annotations.NullMarked;
